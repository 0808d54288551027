package io.pqax.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pqax.format.FootprintReader;
import io.pqax.internal.Workers;
import io.pqax.storage.LocalStore;
import io.pqax.storage.StorageException;
import io.pqax.storage.WritableStore;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExportBatchTest {
    /** A data file and a commit for each table. */
    private static final int WRITES = 2 * SmallFootprint.ROW_COUNTS.size();

    @TempDir
    Path temp;

    @Test
    void thirtyFootprintsCostADeltaExportNoMoreWritesThanOne() {
        List<SmallFootprint> footprints = footprints(30);
        AtomicInteger writes = new AtomicInteger();
        WritableStore store = WatchedStore.of(new LocalStore(temp.resolve("out")), (arguments, write) -> {
            writes.incrementAndGet();
            return write.call();
        });

        assertThat(export(footprints, store, ExportFormat.DELTA))
                .hasSize(30)
                .allMatch(each -> each.rowCounts().equals(SmallFootprint.ROW_COUNTS));
        assertThat(export(footprints, store, ExportFormat.DELTA)).allMatch(Exported::wasAlreadyThere);

        assertThat(writes).hasValue(WRITES);
        new ReadBack(temp.resolve("out"), ExportFormat.DELTA).assertEachOnce(footprints);
    }

    @ParameterizedTest
    @EnumSource
    void batchesThatOverlapAndRunAtOnceAddEachFootprintOnce(ExportFormat format) {
        List<SmallFootprint> footprints = footprints(8);
        Random random = new Random(14);
        // Drawn with repeats, so a batch may hold a footprint twice.
        List<List<SmallFootprint>> batches = IntStream.range(0, 6)
                .mapToObj(batch -> random.ints(1 + batch, 0, footprints.size())
                        .mapToObj(footprints::get)
                        .toList())
                .toList();
        List<SmallFootprint> drawn =
                batches.stream().flatMap(List::stream).distinct().toList();

        List<List<Exported>> results =
                new Workers(6).map(batches, batch -> export(batch, new LocalStore(temp.resolve("out")), format));

        assertThat(results.stream().flatMap(List::stream))
                .filteredOn(result -> !result.wasAlreadyThere())
                .hasSameSizeAs(drawn);
        new ReadBack(temp.resolve("out"), format).assertEachOnce(drawn);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCrashAtEachWriteThenOneFootprintAloneThenALargerBatchLeavesEveryRowOnce(boolean writeLands) {
        List<SmallFootprint> footprints = footprints(5);
        for (int fatal = 1; fatal <= WRITES; fatal++) {
            LocalStore store = new LocalStore(temp.resolve("out" + fatal));
            AtomicInteger writesLeft = new AtomicInteger(fatal);
            WritableStore doomed = WatchedStore.of(store, (arguments, write) -> {
                int left = writesLeft.decrementAndGet();
                if (left > 0) {
                    return write.call();
                }
                if (left == 0 && writeLands) {
                    write.call();
                }
                throw new StorageException(StorageException.Reason.FAILED, "Gone.");
            });

            assertThatThrownBy(() -> export(footprints.subList(0, 3), doomed, ExportFormat.DELTA))
                    .hasMessage("Gone.");
            export(footprints.subList(1, 2), store, ExportFormat.DELTA);
            export(footprints, store, ExportFormat.DELTA);

            new ReadBack(store.path(""), ExportFormat.DELTA).assertEachOnce(footprints);
        }
    }

    private List<SmallFootprint> footprints(int count) {
        return IntStream.range(0, count)
                .mapToObj(number -> SmallFootprint.named("table" + number, temp))
                .toList();
    }

    private static List<Exported> export(List<SmallFootprint> footprints, WritableStore store, ExportFormat format) {
        try (ExportBatch batch = new ExportBatch(store, format)) {
            for (SmallFootprint footprint : footprints) {
                try (FootprintReader reader = FootprintReader.open(footprint.file())) {
                    batch.add(reader, "night.pqax", ExportOptions.of(format));
                }
            }
            return batch.commit();
        }
    }
}
