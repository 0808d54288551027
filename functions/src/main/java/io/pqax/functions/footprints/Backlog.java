package io.pqax.functions.footprints;

import io.pqax.PqaxException;
import io.pqax.export.Exporter;
import io.pqax.functions.App;
import io.pqax.functions.Container;
import io.pqax.functions.runs.RunRequest;
import io.pqax.internal.Workers;
import io.pqax.job.ExportJob;
import io.pqax.job.History;
import io.pqax.storage.Entry;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The footprints that are not exported: their event was lost or never sent, or their export failed. */
public final class Backlog {
    /** Bounds an orchestration's history. The next search finds the rest. */
    private static final int MOST = 1000;

    static final int CHECKS_AT_A_TIME = 16;

    /**
     * A footprint that is due.
     *
     * @param run null for a dropped file
     */
    public record Pending(
            Arrival arrival, Entry blob, @Nullable RunRequest run) {}

    /** How a night exports: the footprints of runs in batches, and dropped files alone, as each has to be admitted. */
    public record Plan(List<List<Arrival>> batches, List<Arrival> alone) {
        public static final Plan NOTHING = new Plan(List.of(), List.of());

        public static Plan of(List<Pending> due) {
            Map<Boolean, List<Pending>> byDropped =
                    due.stream().collect(Collectors.partitioningBy(each -> each.run == null));
            return new Plan(
                    ExportJob.batches(byDropped.getOrDefault(false, List.of()), each -> each.blob.size()).stream()
                            .map(Plan::arrivals)
                            .toList(),
                    arrivals(byDropped.getOrDefault(true, List.of())));
        }

        private static List<Arrival> arrivals(List<Pending> some) {
            return some.stream().map(Pending::arrival).toList();
        }
    }

    private Backlog() {}

    /**
     * Oldest first.
     *
     * @param folder empty for the whole container
     * @param since the footprint of a run that was requested since then has a mark if it is exported
     * @param isRunDue says of a run's own footprint that nothing else is about to export it; a dropped file always is
     */
    public static List<Pending> find(App app, String folder, long since, BiPredicate<RunRequest, Entry> isRunDue) {
        Workers workers = new Workers(CHECKS_AT_A_TIME);
        List<Entry> blobs = new History(app.store(Container.FOOTPRINTS), folder).unexported();
        List<Pending> due = workers
                .map(
                        blobs,
                        blob -> Arrival.of(folder.isEmpty() ? blob.path() : folder + "/" + blob.path())
                                .map(arrival -> new Pending(arrival, blob, arrival.run(app))))
                .stream()
                .flatMap(Optional::stream)
                .filter(each -> each.run == null || isRunDue.test(each.run, each.blob))
                .toList();
        return withoutExported(app, due, since, workers).stream().limit(MOST).toList();
    }

    /** Whether the blob trigger is called for such a blob at all. It reads the name as a URL, and so stops at a hash. */
    public static boolean triggers(App app, RunRequest run, Entry blob) {
        return app.settings().hasBlobEvents()
                && blob.size() <= ExportFunctions.LARGEST_TRIGGER_BYTES
                && !run.target().contains("#");
    }

    /** Marks those that the export holds already, as it does a whole history that was exported before marks were kept. */
    private static List<Pending> withoutExported(App app, List<Pending> due, long since, Workers workers) {
        Map<String, List<Pending>> byFolder = due.stream()
                .filter(each -> each.run != null && each.run.requestedAt() < since)
                .collect(Collectors.groupingBy(each -> each.arrival.folder()));
        Set<String> exported = byFolder.isEmpty() ? Set.of() : exportedIds(app);
        if (exported.isEmpty()) {
            return due;
        }
        Set<Arrival> marked = ConcurrentHashMap.newKeySet();
        workers.map(List.copyOf(byFolder.keySet()), folder -> {
            Set<String> ids = byFolder.getOrDefault(folder, List.of()).stream()
                    .map(each -> each.arrival.id())
                    .collect(Collectors.toSet());
            new History(app.store(Container.FOOTPRINTS), folder)
                    .markIfAmong(ids, exported)
                    .forEach(id -> marked.add(new Arrival(folder, id)));
            return folder;
        });
        return due.stream().filter(each -> !marked.contains(each.arrival)).toList();
    }

    /** If the export cannot be read, each delivery will say so. */
    private static Set<String> exportedIds(App app) {
        try {
            return new Exporter(app.store(Container.EXPORT), app.settings().exportOptions()).footprintIds();
        } catch (PqaxException unreadable) {
            return Set.of();
        }
    }
}
