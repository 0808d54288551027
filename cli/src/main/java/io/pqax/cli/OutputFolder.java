package io.pqax.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pqax.collect.Selection;
import io.pqax.collect.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Where {@code pqax run} keeps its outputs. Sources may share the folder, each with a history of its own.
 *
 * @param target names the source and the tables selected from it
 */
record OutputFolder(Path root, String target) {
    private static final DateTimeFormatter FILE_TIME =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmssSSS'Z.pqax'").withZone(ZoneOffset.UTC);
    private static final Pattern FILE_NAME = Pattern.compile("\\d{8}T\\d{9}Z\\.pqax");

    static OutputFolder of(Path root, Source source, Selection selection) {
        String identity = source.address() + source.items() + selection.include() + selection.exclude();
        String hash =
                UUID.nameUUIDFromBytes(identity.getBytes(UTF_8)).toString().substring(0, 6);
        return new OutputFolder(root, source.name().replaceAll("[^\\w.-]+", "_") + "-" + hash);
    }

    Path latest() {
        return root.resolve("footprint.pqax");
    }

    Path cache() {
        return root.resolve("cache");
    }

    Path export() {
        return root.resolve("export");
    }

    Path report() {
        return root.resolve("report.html");
    }

    Path footprintAt(Instant time) {
        return history().resolve(FILE_TIME.format(time));
    }

    /** Replaces the latest footprint in one step, so that no reader and no other run meets half of it. */
    void publish(Path footprint) throws IOException {
        Path draft = root.resolve("." + UUID.randomUUID() + ".tmp");
        try {
            Files.move(Files.copy(footprint, draft), latest(), StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** Up to {@code count} of the files that earlier runs left, newest first. A run beside this one may have a later. */
    List<Path> before(Path footprint, int count) throws IOException {
        try (Stream<Path> files = Files.list(history())) {
            return files.filter(file ->
                            FILE_NAME.matcher(file.getFileName().toString()).matches())
                    .filter(file -> file.compareTo(footprint) < 0)
                    .sorted(Comparator.reverseOrder())
                    .limit(count)
                    .toList();
        }
    }

    Path history() {
        return root.resolve("footprints").resolve(target);
    }
}
