package io.pqax.table.internal.folder;

import static io.pqax.format.Unknown.plus;

import io.pqax.format.Row;
import io.pqax.format.fields.ColumnFields;
import io.pqax.format.fields.TableFields;
import io.pqax.table.internal.Snapshot;
import io.pqax.table.internal.parquet.FooterColumn;
import io.pqax.table.internal.vortex.VortexFooter;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Adds up Vortex footers as they arrive, from any thread and in any order, so that none has to be kept. */
final class VortexTotals {
    private static final class SchemaTotals {
        private final List<FooterColumn> columns;
        private final long[] sizes;
        private long fileCount;
        private int newestFile;

        SchemaTotals(List<FooterColumn> columns) {
            this.columns = columns;
            this.sizes = new long[columns.size()];
        }
    }

    private final IdentityHashMap<List<FooterColumn>, SchemaTotals> bySchema = new IdentityHashMap<>();
    private long footerCount;
    private long footerSize;
    private long dataSize;

    /** A file with a higher position is newer. */
    synchronized void add(int position, VortexFooter footer) {
        footerCount++;
        footerSize += footer.size();
        dataSize += footer.dataSize();
        SchemaTotals totals = bySchema.computeIfAbsent(footer.columns(), SchemaTotals::new);
        totals.fileCount++;
        totals.newestFile = Math.max(totals.newestFile, position);
        for (int column = 0; column < totals.sizes.length; column++) {
            totals.sizes[column] =
                    plus(totals.sizes[column], footer.columnSizes().get(column));
        }
    }

    synchronized long footerCount() {
        return footerCount;
    }

    synchronized List<List<FooterColumn>> schemasNewestFirst() {
        return bySchema.values().stream()
                .sorted(Comparator.comparingInt(totals -> -totals.newestFile))
                .map(totals -> totals.columns)
                .toList();
    }

    /** Every column that the snapshot has so far must be one of these schemas'. */
    synchronized void writeTo(Snapshot snapshot) {
        snapshot.table()
                .set(TableFields.COLLECTED_LEVEL, 2)
                .set(TableFields.FOOTER_COUNT, footerCount)
                .set(TableFields.FOOTER_SIZE, footerSize)
                .set(TableFields.COMPRESSED_SIZE, dataSize)
                .set(TableFields.STALE_COLUMN_SIZE, 0)
                .set(TableFields.COLUMN_TOTALS_SOURCE, "Footers");
        Map<String, Long> sizes = new HashMap<>();
        Map<String, Long> fileCounts = new HashMap<>();
        for (SchemaTotals totals : bySchema.values()) {
            for (int column = 0; column < totals.sizes.length; column++) {
                sizes.merge(totals.columns.get(column).name(), totals.sizes[column], (one, other) -> plus(one, other));
            }
            totals.columns.stream()
                    .map(FooterColumn::name)
                    .distinct()
                    .forEach(name -> fileCounts.merge(name, totals.fileCount, Long::sum));
        }
        for (Row row : snapshot.rows().rows(ColumnFields.SCHEMA)) {
            String name = row.getOr(ColumnFields.NAME, "");
            row.set(ColumnFields.COMPRESSED_SIZE, sizes.get(name));
            row.set(ColumnFields.FILE_COUNT_WITHOUT_COLUMN, footerCount - fileCounts.getOrDefault(name, 0L));
        }
    }
}
