package io.pqax.cli;

import io.pqax.advice.Advice;
import io.pqax.advice.AdviceSettings;
import io.pqax.advice.Advisor;
import io.pqax.export.ExportOptions;
import io.pqax.export.Exporter;
import io.pqax.export.LayoutException;
import io.pqax.format.FootprintException;
import io.pqax.format.FootprintReader;
import io.pqax.format.fields.SourceFields;
import io.pqax.internal.Failures;
import io.pqax.measure.internal.Figures;
import io.pqax.report.Report;
import io.pqax.storage.LocalStore;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What {@code pqax run} makes of tonight's footprint. Each is tried whatever became of the other. */
record Outputs(OutputFolder folder, Path file, FootprintReader footprint, PrintWriter out, PrintWriter err) {
    private static final int EARLIER_REPORTED = 29;

    /** False if one of them failed. */
    boolean write(AdviceSettings settings, ExportOptions options) {
        Advice reported = report(settings);
        boolean isExported = export(options.withExtraTables(
                reader -> List.of((reported != null ? reported : Advisor.advise(reader, settings)).rows())));
        return reported != null && isExported;
    }

    private @Nullable Advice report(AdviceSettings settings) {
        try {
            List<Path> nights = new ArrayList<>(folder.before(file, EARLIER_REPORTED));
            nights.removeIf(earlier -> !isEarlierNight(earlier));
            nights.add(file);
            Report report = Report.of(nights, settings);
            report.advice().warnings().forEach(this::warn);
            report.write(folder.report());
            out.println("Report     " + folder.report() + " ("
                    + Figures.count(report.advice().findings().size(), "finding") + ")");
            return report.advice();
        } catch (IOException | RuntimeException failure) {
            warn("No report was written. " + Failures.describe(failure));
            return null;
        }
    }

    private boolean export(ExportOptions options) {
        try {
            new Exporter(new LocalStore(folder.export()), options)
                    .export(footprint, file.getFileName().toString())
                    .warnings()
                    .forEach(this::warn);
            out.println(
                    "Export     " + folder.export() + " (" + options.format().label() + ")");
            return true;
        } catch (RuntimeException failure) {
            String cause = failure instanceof LayoutException refusal
                    ? refusal.describeIn(folder.export().toString())
                    : Failures.describe(failure);
            warn("The export to " + folder.export() + " failed. " + cause);
            warn("To catch up, give " + file + " to pqax export with --to " + folder.export() + " --format "
                    + options.format().label() + (options.details() ? "" : " --no-details") + " --target "
                    + folder.target() + " --findings.");
            return false;
        }
    }

    private boolean isEarlierNight(Path earlier) {
        try (FootprintReader other = FootprintReader.open(earlier)) {
            if (!Collections.disjoint(sources(other), sources(footprint))) {
                // A run beside this one may have begun before it and ended after it.
                return collectedAt(other) <= collectedAt(footprint);
            }
            warn("The report leaves out " + earlier + ". It is a footprint of another source.");
        } catch (FootprintException | UncheckedIOException damaged) {
            warn("The report leaves out " + earlier + ". " + damaged.getMessage());
        }
        return false;
    }

    private static long collectedAt(FootprintReader reader) {
        return Objects.requireNonNullElse(reader.manifest().collection().collectedAt(), Long.MAX_VALUE);
    }

    private static Set<String> sources(FootprintReader reader) {
        return reader.summary().rows(SourceFields.SCHEMA).stream()
                .map(source -> source.getOr(SourceFields.LOCATION, ""))
                .collect(Collectors.toSet());
    }

    private void warn(String message) {
        out.flush();
        err.println("pqax run: " + message);
    }
}
