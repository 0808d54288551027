package io.pqax.job;

import io.pqax.PqaxException;
import io.pqax.export.ExportBatch;
import io.pqax.export.ExportOptions;
import io.pqax.internal.Workers;
import io.pqax.storage.WritableStore;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Adds stored nights with their findings to an export, many at a time. Safe to repeat. */
public record ExportJob(WritableStore destination, ExportOptions options, JobLog log) {
    private static final int FOOTPRINTS_A_BATCH = 200;
    /** So that a batch needs no more disk and heap than one footprint of this size. */
    private static final long BYTES_A_BATCH = 8L << 20;

    private static final int NIGHTS_AT_A_TIME = 4;

    /**
     * A night to export.
     *
     * @param footprintId if given, a file with another id is refused
     */
    public record Due(
            TargetJob job, StoredNight night, @Nullable String footprintId) {}

    /** Cuts footprints, in their order, into groups for {@link #export}. A large one is a group of its own. */
    public static <T> List<List<T>> batches(List<T> footprints, ToLongFunction<T> fileSize) {
        List<List<T>> batches = new ArrayList<>();
        List<T> batch = List.of();
        long bytes = 0;
        for (T footprint : footprints) {
            long size = fileSize.applyAsLong(footprint);
            if (batch.isEmpty() || batch.size() == FOOTPRINTS_A_BATCH || bytes + size > BYTES_A_BATCH) {
                batch = new ArrayList<>();
                batches.add(batch);
                bytes = 0;
            }
            batch.add(footprint);
            bytes += size;
        }
        return batches;
    }

    /**
     * Exports the nights together, marks them, and returns their footprints' ids in the same order. One night can fail
     * them all, so after a failure the caller tries each by itself.
     */
    public List<String> export(List<Due> nights) {
        Workers workers = new Workers(NIGHTS_AT_A_TIME);
        try (ExportBatch batch = new ExportBatch(destination, options.format())) {
            List<String> ids = workers.map(nights, due -> add(due, batch));
            batch.commit().stream()
                    .flatMap(exported -> exported.warnings().stream())
                    .distinct()
                    .forEach(log::warning);
            workers.forEach(nights.size(), index -> nights.get(index).night.markExported());
            return ids;
        }
    }

    private String add(Due due, ExportBatch batch) {
        ExportOptions own = due.job.exportOptions(due.night, options);
        return due.night.read(footprint -> {
            if (due.footprintId != null && !due.footprintId.equals(footprint.footprintId())) {
                throw new PqaxException(due.night.file() + " was replaced after it had landed.");
            }
            batch.add(footprint, due.night.file(), own);
            return footprint.footprintId();
        });
    }
}
