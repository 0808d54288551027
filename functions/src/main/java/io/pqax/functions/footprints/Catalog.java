package io.pqax.functions.footprints;

import com.microsoft.azure.functions.ExecutionContext;
import io.pqax.advice.AdviceSettings;
import io.pqax.format.FootprintReader;
import io.pqax.functions.App;
import io.pqax.functions.Container;
import io.pqax.functions.Events;
import io.pqax.functions.OwnFiles;
import io.pqax.functions.runs.RunRequest;
import io.pqax.internal.Json;
import io.pqax.storage.WritableStore;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The footprints of one target. A footprint counts as landed once it has a summary, which is written last. A summary's
 * name holds its time, so that one listing gives the order.
 */
public record Catalog(App app, String target, Container container, String folder) {
    static final String SUMMARIES = "summaries";
    static final Comparator<Landed> BY_TIME =
            Comparator.comparingLong(Landed::collectedAt).thenComparing(Landed::id);
    private static final long CLOCK_SKEW_MILLIS = 300_000;
    private static final Pattern SUMMARY_NAME = Pattern.compile("(\\d{1,18})_(.+)\\.json");

    public static Catalog of(App app, String target) {
        return new Catalog(app, target, Container.FOOTPRINTS, target);
    }

    /** A narrowed run has a catalog of its own, which no export and no {@code latest} looks at. */
    public static Catalog of(App app, RunRequest run) {
        return run.narrowed() ? new Catalog(app, run.target(), Container.RUNS, run.id()) : of(app, run.target());
    }

    public List<Landed> newestFirst() {
        return OwnFiles.list(store(), SUMMARIES).stream()
                .map(entry -> SUMMARY_NAME.matcher(entry.name()))
                .filter(Matcher::matches)
                .map(name -> new Landed(this, name.group(2), Long.parseLong(name.group(1))))
                .sorted(BY_TIME.reversed())
                .toList();
    }

    public Optional<Landed> find(String id) {
        return newestFirst().stream().filter(landed -> landed.id().equals(id)).findFirst();
    }

    /** Stores a valid footprint. If an earlier delivery of the same step has stored one, that one stands. */
    public void land(String id, Path file) {
        if (!store().uploadIfAbsent(Landed.fileOf(id), file)) {
            store().download(Landed.fileOf(id), file);
        }
        describe(id, file);
    }

    /** A step of its own, so that a page that cannot be made costs no footprint. */
    public void writeReport(String id) {
        find(id).ifPresent(ReportPage::write);
    }

    /** Publishes a footprint's summary as the landed event; false if that failed. */
    public boolean announce(String id, ExecutionContext context) {
        return find(id).map(Landed::summary)
                .map(summary -> app.events()
                        .publish(
                                Events.Type.FOOTPRINT_LANDED,
                                target,
                                summary.path("footprintId").asText(),
                                summary,
                                context))
                .orElse(true);
    }

    /** Writes the summary of a valid footprint that is stored, given its local copy. */
    void describe(String id, Path copy) {
        try (FootprintReader footprint = FootprintReader.open(copy)) {
            Landed landed = place(id, footprint);
            Review review = new Review(landed, footprint);
            store().put(landed.summaryFile(), Json.bytes(review.summary()));
            forget(id, landed);
        }
    }

    /** Without a believable time of its own, a footprint is placed at its arrival, or it would stay the latest. */
    Landed place(String id, FootprintReader footprint) {
        Long collectedAt = footprint.manifest().collection().collectedAt();
        if (collectedAt != null
                && collectedAt >= 0
                && collectedAt <= app.clock().millis() + CLOCK_SKEW_MILLIS) {
            return new Landed(this, id, collectedAt);
        }
        return new Landed(this, id, store().describe(Landed.fileOf(id)).modifiedAt());
    }

    /** Drops the summaries of files that had this id before, except {@code keep}. */
    void forget(String id, @Nullable Landed keep) {
        newestFirst().stream()
                .filter(landed -> landed.id().equals(id) && !landed.equals(keep))
                .forEach(landed -> store().delete(landed.summaryFile()));
    }

    AdviceSettings adviceSettings() {
        return app.settings().adviceFor(target);
    }

    String pathOf(String name) {
        return folder.isEmpty() ? name : folder + "/" + name;
    }

    WritableStore store() {
        return app.store(container).at(folder);
    }
}
