package io.pqax.cli;

import io.pqax.PqaxException;
import io.pqax.advice.AdviceSettings;
import io.pqax.collect.CollectOptions;
import io.pqax.collect.Source;
import io.pqax.internal.FileFailures;
import io.pqax.job.FolderJob;
import io.pqax.job.Target;
import io.pqax.storage.Entry;
import io.pqax.storage.LocalStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;

/**
 * A made-up estate, replayed day by day with the real job run on each of its last nights. Git and zip files keep no
 * file times, so it ships as a folder for each day with the files that were written then.
 *
 * @param days the folder of those folders
 * @param folder where the lake is laid out and the results go, apart from the user's own
 */
record SampleEstate(Path days, Path folder) {
    static final String NOTICE = "This is a sample, with made-up data, in which a megabyte is priced as a terabyte.";

    /** The launcher sets this system property to the folder of the days. */
    static final String PROPERTY = "pqax.sample";

    private static final int NIGHTS = 7;
    private static final Duration NIGHT_BEGINS = Duration.ofHours(2);
    private static final String REMOVED = "removed.txt";
    private static final String SETTINGS = "settings.json";
    private static final String MARK = "SAMPLE.txt";

    static SampleEstate in(Path folder) {
        String days = System.getProperty(PROPERTY);
        if (days == null) {
            throw new PqaxException("Name a source, or start pqax through its launcher.");
        }
        return new SampleEstate(Path.of(days), folder.toAbsolutePath().normalize());
    }

    Path settings() {
        return days.resolve(SETTINGS);
    }

    /** Replaces an earlier sample, and gives the last night's result. */
    FolderJob.Result run(FolderJob job, AdviceSettings settings) {
        List<String> dates = subfolders(days);
        FolderJob.Result result = null;
        try {
            startAfresh();
            for (int day = 0; day < dates.size(); day++) {
                Instant midnight = LocalDate.parse(dates.get(day))
                        .atStartOfDay(ZoneOffset.UTC)
                        .toInstant();
                replay(days.resolve(dates.get(day)), midnight);
                if (day >= dates.size() - NIGHTS) {
                    result = job.withNotice(NOTICE)
                            .withClock(Clock.fixed(midnight.plus(NIGHT_BEGINS), ZoneOffset.UTC))
                            .runEstate(targets(settings));
                }
            }
        } catch (IOException failure) {
            throw FileFailures.cannotWrite(folder, failure);
        }
        return Objects.requireNonNull(result, "The sample has no days.");
    }

    private void startAfresh() throws IOException {
        if (Files.exists(folder) && !Files.exists(folder.resolve(MARK))) {
            throw new PqaxException(folder + " is in the way of the sample. Give another --to.");
        }
        new LocalStore(folder).deleteFolder("");
        Files.writeString(
                Files.createDirectories(folder).resolve(MARK),
                NOTICE + "\nEach pqax run without a source deletes this folder and writes it again.\n");
        Files.copy(settings(), folder.resolve(SETTINGS));
    }

    private void replay(Path day, Instant time) throws IOException {
        List<Path> files;
        try (var all = Files.walk(day)) {
            files = all.filter(Files::isRegularFile).toList();
        }
        for (Path file : files) {
            if (file.endsWith(REMOVED)) {
                Files.readAllLines(file).forEach(new LocalStore(lake())::delete);
            } else {
                Path copy = lake().resolve(day.relativize(file));
                Files.createDirectories(copy.resolveSibling("."));
                Files.setLastModifiedTime(Files.copy(file, copy), FileTime.from(time));
            }
        }
    }

    private List<Target> targets(AdviceSettings settings) {
        return subfolders(lake()).stream()
                .map(name -> new Source.Local(lake().resolve(name), List.of()))
                .map(source -> Target.of(source, CollectOptions.DEFAULT, settings))
                .toList();
    }

    private Path lake() {
        return folder.resolve("lake");
    }

    private static List<String> subfolders(Path parent) {
        return new LocalStore(parent)
                .children("").stream()
                        .filter(entry -> !entry.isFile())
                        .map(Entry::path)
                        .toList();
    }
}
