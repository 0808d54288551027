package io.pqax.measure.internal;

import static io.pqax.format.Unknown.UNKNOWN;

import io.pqax.format.Row;
import io.pqax.format.Rows;
import io.pqax.format.Unknown;
import io.pqax.format.fields.PartitionFields;
import io.pqax.format.fields.TableFields;
import io.pqax.measure.TableMeasureFields;

/** What the measures need of one table's rows in {@code partitions}. */
public final class KeptPartitions {
    private long count;
    private long oldest = UNKNOWN;
    private long newest = UNKNOWN;

    void add(Rows partitions, int row) {
        long modifiedAt = partitions.getLong(row, PartitionFields.LAST_MODIFIED_AT);
        count++;
        oldest = Unknown.least(oldest, modifiedAt);
        newest = Unknown.greatest(newest, modifiedAt);
    }

    public void measure(Row table, Row measures) {
        double stated = NanMath.of(table, TableFields.PARTITION_COUNT);
        measures.set(
                        TableMeasureFields.PARTITIONS,
                        NanMath.integer(count > 0 ? NanMath.orElse(stated, NanMath.of(count)) : stated))
                .set(TableMeasureFields.PARTITIONS_KEPT, count)
                .set(TableMeasureFields.PARTITIONS_OLDEST_MODIFIED_AT, oldest)
                .set(TableMeasureFields.PARTITIONS_NEWEST_MODIFIED_AT, newest);
    }
}
