package io.pqax.collect.internal.totals;

import static io.pqax.format.Unknown.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.collect.CollectOptions;
import io.pqax.collect.internal.work.Slice;
import io.pqax.format.fields.FileFields;
import io.pqax.format.fields.labels.TableFormat;
import io.pqax.storage.Entry;
import io.pqax.storage.Tier;
import io.pqax.table.internal.DataFile;
import io.pqax.table.internal.Snapshot;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DrafterTest {
    @ParameterizedTest
    @CsvSource({"false,0,UNKNOWN HOT", "true,0,UNKNOWN HOT COOL COLD", "false,2,UNKNOWN HOT", "true,2,UNKNOWN COLD"})
    void footersInCoolerTiersAreReadOnlyIfAskedForAndNeverTakeASamplesPlace(
            boolean coolFooters, int sample, String read) {
        Snapshot snapshot = new Snapshot(TableFormat.PARQUET);
        snapshot.setFiles(Arrays.stream(Tier.values()).map(DrafterTest::fileIn).toList());

        Slice slice = new Drafter(
                        snapshot, CollectOptions.DEFAULT.withCoolFooters(coolFooters), DataFile::stored, sample)
                .nextSlice();

        assertThat(slice.files().size()).isEqualTo(Tier.values().length);
        assertThat(IntStream.range(0, slice.wanted().size())
                        .mapToObj(index -> slice.files().get(slice.rowOf(index), FileFields.PATH)))
                .containsExactly(read.split(" "));
    }

    private static DataFile fileIn(Tier tier) {
        Entry stored = new Entry(tier.name(), Entry.Kind.FILE, 100, tier.ordinal(), 1, tier);
        return new DataFile(
                tier.name(),
                tier.name(),
                false,
                null,
                100,
                stored,
                tier.ordinal(),
                UNKNOWN,
                0,
                0,
                null,
                UNKNOWN,
                null,
                null);
    }
}
