package io.pqax.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pqax.collect.Selection;
import io.pqax.collect.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Where {@code pqax run} keeps its outputs. Sources may share the folder, each with a history of its own.
 *
 * @param target names the source and the tables selected from it
 */
record OutputFolder(Path root, String target) {
    private static final DateTimeFormatter FILE_TIME =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmssSSS'Z.pqax'").withZone(ZoneOffset.UTC);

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

    /** The target's newest footprints, oldest first. */
    List<Path> newest(int count) throws IOException {
        try (Stream<Path> files = Files.list(history())) {
            List<Path> all = files.filter(file -> file.toString().endsWith(".pqax"))
                    .sorted()
                    .toList();
            return all.subList(Math.max(0, all.size() - count), all.size());
        }
    }

    private Path history() {
        return root.resolve("footprints").resolve(target);
    }
}
