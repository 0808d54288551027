package io.pqax.table.internal.iceberg;

import static org.apache.iceberg.PartitionSpec.unpartitioned;
import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.format.fields.TableFields;
import io.pqax.storage.LocalStore;
import io.pqax.storage.Traffic;
import io.pqax.table.internal.MapCache;
import io.pqax.table.internal.ParseCache;
import io.pqax.table.internal.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.iceberg.DataFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ManifestListsTest {
    @TempDir
    Path folder;

    private final MapCache cache = new MapCache();

    private Snapshot read(ParseCache parsed) {
        return WrittenTable.read(new LocalStore(folder), Duration.ofDays(6), parsed);
    }

    private static List<Object> facts(Snapshot snapshot) {
        return Arrays.asList(
                snapshot.files(),
                snapshot.issues(),
                snapshot.timeTravel(),
                snapshot.reclaimable(),
                snapshot.table().get(TableFields.NON_LIVE_NEWEST_REMOVED_AT),
                snapshot.table().get(TableFields.EXPIRED_SNAPSHOT_SIZE));
    }

    private long cachedBytesAfterAppends(WrittenTable written, int count) {
        for (int number = 0; number < count; number++) {
            written.append(written.current().snapshots().size() + ".parquet", 1);
        }
        read(cache.nextNight());
        return cache.entries().stream().mapToLong(entry -> entry.length).sum();
    }

    @Test
    void theCacheGrowsWithTheSnapshotsAndNotWithTheirSquare() {
        WrittenTable written = new WrittenTable(folder, 2, unpartitioned());

        long ofThirty = cachedBytesAfterAppends(written, 30);
        long ofSixty = cachedBytesAfterAppends(written, 30);

        assertThat((double) ofSixty / ofThirty).isLessThan(2.3);
        Traffic traffic = new Traffic(4);
        WrittenTable.read(new LocalStore(folder, traffic), Duration.ZERO, cache.nextNight());
        assertThat(traffic.bytesRead()).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void everyNightOfARandomHistoryIsTheSameWithTheCache(int seed) throws IOException {
        WrittenTable written = new WrittenTable(folder, 2, unpartitioned());
        Random random = new Random(seed);
        List<DataFile> live = new ArrayList<>();
        for (int night = 0; night < 14; night++) {
            var snapshots = written.current().snapshots();
            switch (live.size() < 3 ? 0 : random.nextInt(5)) {
                case 0, 1 -> live.add(written.append(night + ".parquet", 1 + night));
                case 2 -> written.table.newDelete().deleteFile(live.remove(0)).commit();
                case 3 ->
                    written.table
                            .newAppend()
                            .appendFile(written.data(night + ".parquet", 5).build())
                            .toBranch("side")
                            .commit();
                default ->
                    written.table
                            .expireSnapshots()
                            .expireOlderThan(snapshots.get(1).timestampMillis())
                            .commit();
            }
            assertThat(facts(read(cache.nextNight()))).isEqualTo(facts(read(ParseCache.OFF)));
        }

        Files.write(Path.of(written.current().snapshots().get(0).manifestListLocation()), new byte[9]);
        assertThat(read(ParseCache.OFF).issues()).hasSize(1);
        assertThat(facts(read(cache.nextNight()))).isEqualTo(facts(read(ParseCache.OFF)));
    }
}
