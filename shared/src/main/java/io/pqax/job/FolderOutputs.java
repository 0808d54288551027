package io.pqax.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pqax.PqaxException;
import io.pqax.advice.Advice;
import io.pqax.estate.Estate;
import io.pqax.export.ExportOptions;
import io.pqax.export.LayoutException;
import io.pqax.internal.Failures;
import io.pqax.internal.Json;
import io.pqax.internal.Workers;
import io.pqax.report.EstatePage;
import io.pqax.report.Report;
import io.pqax.storage.Entry;
import io.pqax.storage.LocalStore;
import io.pqax.storage.WritableStore;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The pages and the export of one run of a {@link FolderJob}. Each is tried whatever became of the others. */
final class FolderOutputs {
    private final OutputFolder folder;
    private final JobLog log;
    private final Function<Target, TargetJob> jobs;
    private final @Nullable String notice;
    private final Set<FolderJob.Output> written = EnumSet.noneOf(FolderJob.Output.class);
    private final Queue<List<String>> unusedPatterns = new ConcurrentLinkedQueue<>();
    private volatile boolean isWhole = true;

    FolderOutputs(OutputFolder folder, JobLog log, Function<Target, TargetJob> jobs, @Nullable String notice) {
        this.folder = folder;
        this.log = log;
        this.jobs = jobs;
        this.notice = notice;
    }

    Set<FolderJob.Output> written() {
        return written;
    }

    boolean isWhole() {
        return isWhole;
    }

    /** Of the only source. If it failed, those of its last night stay. */
    void writeReport(SourceResult source) {
        if (source.night() != null && publish(source.target(), source.night(), folder.footprint(), folder.report())) {
            written.add(FolderJob.Output.REPORT);
            Advice.warningsOfPatterns(unusedPatterns).forEach(log::warning);
        }
    }

    /** Of each target's latest night. Returns the link to each target's report from the estate's page. */
    Map<String, String> writeReports(List<Target> targets) {
        Map<String, String> links = new ConcurrentHashMap<>();
        new Workers(2).forEach(targets.size(), index -> {
            Target target = targets.get(index);
            Path footprint = folder.latestFootprints().resolve(target.name() + ".pqax");
            Path report = folder.reports().resolve(target.name() + ".html");
            jobs.apply(target)
                    .history()
                    .latest()
                    .filter(night -> publish(target, night, footprint, report))
                    .ifPresent(night -> links.put(target.name(), linkTo(report)));
        });
        Advice.warningsOfPatterns(unusedPatterns).forEach(log::warning);
        attempt("The files of earlier runs' sources were not removed.", () -> {
            OutputFolder.keepOnly(folder.latestFootprints(), ".pqax", fileNames(targets, ".pqax"));
            OutputFolder.keepOnly(folder.reports(), ".html", fileNames(targets, ".html"));
        });
        return links;
    }

    void writeEstate(Estate estate) {
        boolean isWritten = attempt("No estate was written.", () -> {
            Set<String> names = new HashSet<>();
            for (String team : estate.teams()) {
                Estate own = estate.ofTeam(team);
                String page = EstatePage.fileNameOf(team);
                String list = page.replaceFirst("\\.html$", ".json");
                EstatePage.of(own).write(folder.teams().resolve(page));
                new LocalStore(folder.teams())
                        .put(list, own.findingsJson().toText().getBytes(UTF_8));
                names.addAll(List.of(page, list));
            }
            OutputFolder.keepOnly(folder.teams(), ".html", names);
            OutputFolder.keepOnly(folder.teams(), ".json", names);
            new LocalStore(folder.root()).put("estate.json", Json.bytes(estate.json()));
            new LocalStore(folder.root())
                    .put("findings.json", estate.findingsJson().toText().getBytes(UTF_8));
            EstatePage.of(estate)
                    .withTeamLinks(team -> linkTo(folder.teams().resolve(EstatePage.fileNameOf(team))))
                    .write(folder.estatePage());
        });
        if (isWritten) {
            written.add(FolderJob.Output.ESTATE);
        }
    }

    /** Exports every night that is not yet exported. Only a failure with tonight's fails the run. */
    void export(List<SourceResult> sources, WritableStore destination, ExportOptions options) {
        List<ExportJob.Due> due = new ArrayList<>();
        for (SourceResult source : sources) {
            TargetJob job = jobs.apply(source.target());
            unexported(job.history()).forEach(night -> due.add(new ExportJob.Due(job, night, null)));
        }
        ExportJob export = new ExportJob(destination, options, log);
        Map<StoredNight, RuntimeException> failures = new LinkedHashMap<>();
        ExportJob.batches(due, each -> fileOf(each.night()).toFile().length())
                .forEach(batch -> exportOrNote(export, batch, failures));
        logEachCause(failures, destination.location());
        List<StoredNight> tonight = sources.stream()
                .map(SourceResult::night)
                .filter(Objects::nonNull)
                .toList();
        if (tonight.stream().anyMatch(failures::containsKey)) {
            isWhole = false;
        } else if (!tonight.isEmpty()) {
            written.add(FolderJob.Output.EXPORT);
        }
    }

    void clearDrafts(Instant before) {
        try {
            folder.clearDrafts(before);
        } catch (IOException failure) {
            log.warning("An unfinished file of an earlier run was not removed. " + Failures.describe(failure));
        }
    }

    private static void exportOrNote(
            ExportJob export, List<ExportJob.Due> batch, Map<StoredNight, RuntimeException> failures) {
        try {
            Failures.withinHeap(() -> export.export(batch));
        } catch (RuntimeException failure) {
            if (batch.size() == 1) {
                failures.put(batch.get(0).night(), failure);
            } else {
                batch.forEach(alone -> exportOrNote(export, List.of(alone), failures));
            }
        }
    }

    private void logEachCause(Map<StoredNight, RuntimeException> failures, String destination) {
        Set<String> causes = new HashSet<>();
        failures.forEach((night, failure) -> {
            RuntimeException cause = failure instanceof LayoutException refusal
                    ? new PqaxException(refusal.describeIn(destination), refusal)
                    : failure;
            if (causes.add(Failures.describe(cause))) {
                log.failure(
                        night.history().folder() + "/" + night.file() + " was not exported to " + destination
                                + "; the next run tries again.",
                        cause);
            }
        });
    }

    private Path fileOf(StoredNight night) {
        return folder.histories().resolve(night.history().folder()).resolve(night.file());
    }

    /** Oldest first. */
    private static List<StoredNight> unexported(History history) {
        Map<History, Set<String>> files = new HashMap<>();
        return history.newestFirst().stream()
                .filter(night -> files.computeIfAbsent(
                                night.history(),
                                own -> own.unexported().stream()
                                        .map(Entry::path)
                                        .collect(Collectors.toSet()))
                        .contains(night.file()))
                .sorted(StoredNight.BY_TIME)
                .toList();
    }

    private boolean publish(Target target, StoredNight night, Path footprint, Path report) {
        return attempt("No report was written for " + target.source().name() + ".", () -> {
            OutputFolder.copy(fileOf(night), footprint);
            Report page = jobs.apply(target).report(night);
            page.advice().warnings().forEach(log::warning);
            unusedPatterns.add(page.advice().unusedPatterns());
            (notice == null ? page : page.withNotice(notice)).write(report);
        });
    }

    /** Nothing if it failed, which is logged. */
    <T> Optional<T> make(String whatFailed, Supplier<T> work) {
        try {
            return Optional.of(Failures.withinHeap(work));
        } catch (RuntimeException failure) {
            log.failure(whatFailed, failure);
            isWhole = false;
            return Optional.empty();
        }
    }

    private boolean attempt(String whatFailed, Runnable work) {
        return make(whatFailed, () -> {
                    work.run();
                    return true;
                })
                .isPresent();
    }

    private String linkTo(Path file) {
        return folder.root().toUri().relativize(file.toUri()).toASCIIString();
    }

    private static List<String> fileNames(List<Target> targets, String suffix) {
        return targets.stream().map(target -> target.name() + suffix).toList();
    }
}
