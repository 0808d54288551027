package io.pqax.estate;

import io.pqax.advice.AdviceSettings;
import io.pqax.format.FootprintReader;
import io.pqax.internal.Json;
import io.pqax.report.EstatePage;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The steps of a run that conformance/benchmark/pages.py needs without the collections before them. */
public final class EstateBenchmark {
    private EstateBenchmark() {}

    /** Either {@code summarise SETTINGS FOLDER...}, each folder holding one source, or {@code estate FOLDER OUTPUT}. */
    public static void main(String[] arguments) throws IOException {
        if (arguments[0].equals("estate")) {
            writeEstate(filesIn(Path.of(arguments[1]), ".gz"), Path.of(arguments[2]));
            return;
        }
        AdviceSettings settings = AdviceSettings.read(Path.of(arguments[1]));
        for (int folder = 2; folder < arguments.length; folder++) {
            summarise(filesIn(Path.of(arguments[folder]), ".pqax"), settings);
        }
    }

    private static void summarise(List<Path> oldestFirst, AdviceSettings settings) throws IOException {
        NightSummary summary = null;
        for (Path file : oldestFirst) {
            Path stored = file.resolveSibling(
                    NightSummary.fileNameFor(file.getFileName().toString()));
            try (FootprintReader footprint = FootprintReader.open(file);
                    OutputStream out = Files.newOutputStream(stored)) {
                summary = NightSummary.after(summary, footprint, settings);
                summary.write(out);
            }
        }
    }

    private static void writeEstate(List<Path> summaries, Path folder) throws IOException {
        Estate estate =
                Estate.of(() -> summaries.stream().map(EstateBenchmark::source).iterator());
        EstatePage.of(estate).write(folder.resolve("estate.html"));
        Files.write(folder.resolve("estate.json"), Json.bytes(estate.json()));
        Files.writeString(folder.resolve("findings.json"), estate.findingsJson().toText());
        for (String team : estate.teams()) {
            EstatePage.of(estate.ofTeam(team)).write(folder.resolve(EstatePage.fileNameOf(team)));
        }
    }

    private static EstateSource source(Path file) {
        try {
            NightSummary summary = NightSummary.read(Files.newInputStream(file)).orElseThrow();
            String target = summary.workspace();
            return new EstateSource(target, target, "", summary, null, "reports/" + target + ".html");
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static List<Path> filesIn(Path folder, String suffix) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(suffix))
                    .sorted()
                    .toList();
        }
    }
}
