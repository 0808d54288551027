package io.pqax.cli;

import io.pqax.advice.Advice;
import io.pqax.advice.AdviceSettings;
import io.pqax.estate.NightSummary;
import io.pqax.format.FootprintException;
import io.pqax.format.FootprintReader;
import io.pqax.job.KeptFootprints;
import io.pqax.job.StoredNight;
import io.pqax.measure.Measures;
import io.pqax.report.Report;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "report",
        customSynopsis = "pqax report FILE... --output=PAGE [OPTIONS]",
        description = "Write one self-contained HTML page about the newest of some footprints.")
@SuppressWarnings("NullAway.Init")
final class ReportCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description = "Footprints, in any order. The earlier ones of a source give its change and trends. Those of"
                    + " several sources give the page of an estate.")
    private List<Path> files;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "PAGE",
            description = "The HTML file to write or replace.")
    private Path page;

    @Option(names = "--part", paramLabel = "PART", description = "The embedded part of each package.")
    private @Nullable String part;

    @Mixin
    private AdviceOptions options;

    @Override
    public Integer call() {
        // "--output *.pqax" would otherwise replace the first footprint.
        String name = page.toString().toLowerCase(Locale.ROOT);
        if (Files.isDirectory(page) || files.contains(page) || name.endsWith(".pqax") || name.endsWith(".vpax")) {
            throw new ParameterException(
                    spec.commandLine(), page + " is a footprint or a folder. Name a page, such as report.html.");
        }
        PrintWriter err = spec.commandLine().getErr();
        try {
            AdviceSettings settings = options.settings();
            Report report = withHistoryOfRun(settings).orElseGet(() -> Report.of(files, part, settings));
            report.advice().warnings().forEach(warning -> err.println("pqax report: " + warning));
            report.write(page);
        } catch (FootprintException refused) {
            err.println("pqax: " + refused.getMessage());
            return Commands.INVALID;
        }
        spec.commandLine().getOut().println("Wrote " + page);
        return Commands.FINE;
    }

    /** One footprint of each source, as a run left them, brings the history that the run kept. */
    private Optional<Report> withHistoryOfRun(AdviceSettings settings) {
        List<StoredNight> nights = new ArrayList<>();
        for (Path file : files) {
            Optional<StoredNight> night = keptNight(file);
            if (night.isEmpty() || nights.stream().anyMatch(other -> isOfSameSource(other, night.get()))) {
                return Optional.empty();
            }
            nights.add(night.get());
        }
        if (nights.size() == 1) {
            StoredNight night = nights.get(0);
            return Optional.of(night.read(footprint -> Report.of(footprint, summary(night, footprint, settings))));
        }
        return Optional.of(Report.ofSources(nights.stream()
                .map(night -> night.read(footprint -> summary(night, footprint, settings)))
                .toList()));
    }

    private Optional<StoredNight> keptNight(Path file) {
        try (FootprintReader footprint = FootprintReader.open(file, part)) {
            return KeptFootprints.find(file, footprint);
        } catch (FootprintException refused) {
            throw new FootprintException(refused.code(), file.getFileName() + ": " + refused.getMessage());
        }
    }

    private static boolean isOfSameSource(StoredNight one, StoredNight other) {
        return one.history().folder().equals(other.history().folder());
    }

    /** As the run made it, unless other settings were given. */
    private NightSummary summary(StoredNight night, FootprintReader footprint, AdviceSettings settings) {
        return night.findSummary().filter(own -> !options.areGiven()).orElseGet(() -> {
            NightSummary before = night.history().before(night).stream()
                    .flatMap(earlier -> earlier.findSummary().stream())
                    .findFirst()
                    .orElse(null);
            Advice advice = KeptFootprints.advice(night, footprint, settings);
            return NightSummary.of(Measures.ofSummary(footprint), settings, advice, before);
        });
    }
}
