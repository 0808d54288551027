package io.pqax.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pqax.advice.Advice;
import io.pqax.advice.AdviceMemory;
import io.pqax.advice.AdviceSettings;
import io.pqax.advice.Advisor;
import io.pqax.advice.SourceLinks;
import io.pqax.estate.NightSummary;
import io.pqax.export.ExportOptions;
import io.pqax.format.FootprintException;
import io.pqax.format.FootprintReader;
import io.pqax.internal.Failures;
import io.pqax.internal.Json;
import io.pqax.measure.Measures;
import io.pqax.report.Report;
import io.pqax.storage.StorageException;
import io.pqax.storage.WritableStore;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What is made of one target's footprints. Each step is safe to repeat and keeps its results in the history, so a host
 * may run the steps in different processes.
 *
 * @param target the name under which the footprints are announced
 */
public record TargetJob(History history, String target, AdviceSettings settings, Clock clock, JobLog log) {
    /** How many footprints are opened to rebuild summaries that are lost, or that an older version never wrote. */
    static final int NIGHTS_REBUILT = 30;

    private static final long CLOCK_SKEW_MILLIS = 300_000;

    /** What a night is judged against. */
    private record Past(
            @Nullable StoredNight night, @Nullable NightSummary summary) {
        static final Past NONE = new Past(null, null);
    }

    /** What is known of a footprint before it is judged. */
    private record Placed(StoredNight night, @Nullable String workspaceId) {}

    public static TargetJob of(Target target, WritableStore footprints, Clock clock, JobLog log) {
        return new TargetJob(new History(footprints, target.name()), target.name(), target.advice(), clock, log);
    }

    /** Stores a footprint that was accepted, in {@code file}. If this id has one already, that one stands. */
    public void store(String id, Path file) {
        if (!history.store().uploadIfAbsent(StoredNight.fileOf(id), file)) {
            history.store().download(StoredNight.fileOf(id), file);
        }
    }

    /** Continues the history that the footprint's workspace had under another name. */
    public void followRename(Target collected, Path file) {
        try (FootprintReader footprint = FootprintReader.open(file)) {
            Lineage.follow(history, collected, footprint, former -> {});
        }
    }

    /** Lands a stored footprint: compares it with the night before, advises on it, and stores the results. */
    public StoredNight land(String id) {
        return landPlaced(history.withFile(id, file -> place(id, file)), null);
    }

    /** The same, given a local copy. */
    public StoredNight land(String id, Path copy) {
        return landPlaced(place(id, copy), copy);
    }

    /** Under today's settings, and with what is known of other sources today. */
    public Advice advice(StoredNight night) {
        Past past = pastOf(night);
        return night.read(
                footprint -> advise(footprint, past, history.linksOfOthers().sources()));
    }

    public Report report(StoredNight night) {
        NightSummary summary = summaryOf(night);
        return night.read(footprint -> Report.of(footprint, summary));
    }

    /** Keeps the night's report beside its footprint. */
    public void storeReport(StoredNight night) {
        StringWriter page = new StringWriter();
        report(night).write(page);
        night.history().store().put(night.reportFile(), page.toString().getBytes(UTF_8));
    }

    /** Adds the night's target, owners and findings to what is exported of its footprint. */
    ExportOptions exportOptions(StoredNight night, ExportOptions options) {
        NightSummary summary = summaryOf(night);
        return options.withTarget(history.folder().equals(target) ? history.lastingName() : target)
                .withOwners(settings.prices(), settings.teams())
                .withExtraTables(footprint -> List.of(summary.advice().rows()));
    }

    /** The summary of the latest night that has or can be given one. */
    public Optional<NightSummary> latestSummary() {
        return Optional.ofNullable(recall(history.newestFirst()).summary);
    }

    /**
     * Takes in what other sources hold that concerns this one. If that is news, the latest night is judged again.
     *
     * @param run the links of all of a run's targets by their names, {@code own} among them
     */
    void learn(Map<String, SourceLinks> run, SourceLinks own) {
        OthersLinks before = history.linksOfOthers();
        OthersLinks others = before.after(run, own, clock.millis());
        if (!others.sources().equals(before.sources())) {
            judgeAgain(others.sources());
        }
        if (!others.equals(before)) {
            // Stored last, so that after a crash it is still news.
            history.storeLinksOfOthers(others);
        }
    }

    private void judgeAgain(List<SourceLinks> others) {
        history.latest().ifPresent(night -> {
            try {
                publish(night, pastOf(night), null, others);
            } catch (FootprintException | StorageException failure) {
                if (failure instanceof StorageException refusal && !refusal.isMissing()) {
                    throw refusal;
                }
                // Its old advice must not stand, and the other targets must not fail with it.
                night.history().store().delete(NightSummary.fileNameFor(night.file()));
                log.warning(
                        history.folder() + "/" + night.file() + " was not advised on again. " + failure.getMessage());
            }
            night.history().store().delete(night.reportFile());
        });
    }

    private StoredNight landPlaced(Placed placed, @Nullable Path copy) {
        StoredNight night = placed.night;
        List<StoredNight> known = history.newestFirst();
        publish(
                night,
                pastAmong(History.before(night, known), placed.workspaceId),
                copy,
                history.linksOfOthers().sources());
        if (known.stream().anyMatch(other -> other.id().equals(night.id()))) {
            history.forget(night.id(), night);
        }
        return night;
    }

    private void publish(StoredNight night, Past past, @Nullable Path copy, List<SourceLinks> others) {
        Function<FootprintReader, ObjectNode> judging = footprint -> {
            NightSummary summary = summarise(footprint, past, others);
            night.storeSummary(summary, settings);
            if (history.latest()
                    .filter(last -> last.collectedAt() > night.collectedAt())
                    .isEmpty()) {
                history.storeLinks(linksOf(footprint, summary, past));
            }
            return Headline.of(night, target, footprint, summary, past.night);
        };
        ObjectNode headline = copy == null ? night.read(judging) : StoredNight.open(copy, judging);
        night.history().store().put(night.headlineFile(), Json.bytes(headline));
    }

    private static SourceLinks linksOf(FootprintReader footprint, NightSummary summary, Past past) {
        SourceLinks tonight = SourceLinks.of(footprint).withUnseenClones(summary.memory());
        Set<String> unread = summary.unreadLocations();
        return past.night == null || unread.isEmpty()
                ? tonight
                : past.night
                        .history()
                        .links()
                        .map(earlier -> tonight.withUnreadTables(earlier, unread))
                        .orElse(tonight);
    }

    /** Without a believable time of its own, a footprint is placed at its arrival, or it could stay the latest. */
    private Placed place(String id, Path file) {
        return StoredNight.open(file, footprint -> {
            Long time = footprint.manifest().collection().collectedAt();
            if (time == null || time < 0 || time > clock.millis() + CLOCK_SKEW_MILLIS) {
                time = history.store().describe(StoredNight.fileOf(id)).modifiedAt();
            }
            return new Placed(new StoredNight(history, id, time), Lineage.workspaceId(footprint));
        });
    }

    private NightSummary summaryOf(StoredNight night) {
        return night.findSummary().orElseGet(() -> {
            Past past = pastOf(night);
            List<SourceLinks> others = history.linksOfOthers().sources();
            return night.read(footprint -> summarise(footprint, past, others));
        });
    }

    private NightSummary summarise(FootprintReader footprint, Past past, List<SourceLinks> others) {
        return NightSummary.of(Measures.ofSummary(footprint), settings, advise(footprint, past, others), past.summary);
    }

    private Advice advise(FootprintReader footprint, Past past, List<SourceLinks> others) {
        return Advisor.advise(
                footprint, settings, past.summary == null ? AdviceMemory.NONE : past.summary.memory(), others);
    }

    private Past pastOf(StoredNight night) {
        return pastAmong(history.before(night), night.workspaceId());
    }

    /** A workspace that has taken over the name of another does not take over its past. */
    private Past pastAmong(List<StoredNight> earlierNights, @Nullable String workspaceId) {
        List<StoredNight> recent = earlierNights.subList(0, Math.min(NIGHTS_REBUILT, earlierNights.size()));
        if (workspaceId == null || recent.isEmpty() || !recent.get(0).isOfAnotherWorkspace(workspaceId)) {
            return recall(recent);
        }
        // The nights before the other's that name no workspace are the other's too.
        return recall(recent.stream()
                .dropWhile(earlier -> !workspaceId.equals(earlier.workspaceId()))
                .toList());
    }

    /** Each summary builds on the one before, so those that are missing are rebuilt from the oldest on. */
    private Past recall(List<StoredNight> newestFirst) {
        Deque<StoredNight> missing = new ArrayDeque<>();
        Past past = Past.NONE;
        for (StoredNight night : newestFirst.subList(0, Math.min(NIGHTS_REBUILT, newestFirst.size()))) {
            Optional<NightSummary> summary = night.findSummary();
            if (summary.isPresent()) {
                past = new Past(night, summary.get());
                break;
            }
            missing.push(night);
        }
        List<SourceLinks> others =
                missing.isEmpty() ? List.of() : history.linksOfOthers().sources();
        for (StoredNight night : missing) {
            Past before = past;
            past = unlessUnusable(night.file(), () -> {
                        NightSummary summary = night.read(old -> summarise(old, before, others));
                        night.storeSummary(summary, settings);
                        return new Past(night, summary);
                    })
                    .orElse(before);
        }
        return past;
    }

    /** An earlier footprint that is gone, damaged or too large costs its place in the trends, and not tonight's run. */
    <T> Optional<T> unlessUnusable(String file, Supplier<T> work) {
        try {
            return Optional.of(Failures.withinHeap(work));
        } catch (RuntimeException unusable) {
            if (unusable instanceof StorageException refusal && !refusal.isMissing()) {
                throw refusal;
            }
            log.warning("The report leaves out " + history.folder() + "/" + file + ". " + Failures.describe(unusable));
            return Optional.empty();
        }
    }
}
