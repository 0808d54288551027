package io.pqax.report.internal;

import io.pqax.format.Depth;
import io.pqax.format.Field;
import io.pqax.format.FootprintException;
import io.pqax.format.FootprintReader;
import io.pqax.format.Row;
import io.pqax.format.Rows;
import io.pqax.format.fields.DistributionFields;
import io.pqax.format.fields.FileFields;
import io.pqax.format.fields.RowGroupFields;
import io.pqax.format.fields.TableFields;
import io.pqax.measure.MeasuredTable;
import io.pqax.measure.Measures;
import io.pqax.measure.internal.NanMath;
import java.util.Map;

/** The sizes of all files and row groups of a footprint, and the measures that the same pass over its files gives. */
public record FootprintDetails(Measures measures, Histogram files, Histogram rowGroups) {
    private static final long MIB = 1L << 20;

    public static FootprintDetails read(FootprintReader footprint) {
        Histogram files = new Histogram(MIB, 8 * MIB, 32 * MIB, 128 * MIB, 512 * MIB, 1024 * MIB);
        Histogram rowGroups = new Histogram(1_000, 10_000, 100_000, 1_000_000, 4_000_000, 16_000_000);
        Measures measures = Measures.of(footprint, part -> {
            if (part.schema().equals(FileFields.SCHEMA)) {
                count(part, FileFields.FILE_SIZE, files);
            }
        });
        boolean areFilesBroken = measures.isBroken(FileFields.SCHEMA);
        if (areFilesBroken) {
            files.clear();
        }
        boolean areRowGroupsBroken = !countRowGroups(footprint, rowGroups);
        for (MeasuredTable table : measures.tables()) {
            Row row = table.row();
            if (row.getLong(TableFields.FILE_COUNT) == 0) {
                continue;
            }
            Depth depth = Depth.ofLabel(row.get(TableFields.DETAIL_DEPTH));
            if (areFilesBroken || !depth.keeps(Depth.FILES)) {
                estimate(row, TableFields.FILE_SIZES, files);
            }
            if (areRowGroupsBroken || !depth.keeps(Depth.ROW_GROUPS)) {
                estimate(row, TableFields.ROW_GROUP_ROW_COUNTS, rowGroups);
            }
        }
        return new FootprintDetails(measures, files, rowGroups);
    }

    /** False if a part is broken, in which case none is counted. */
    private static boolean countRowGroups(FootprintReader footprint, Histogram histogram) {
        try {
            footprint.forEachPart(RowGroupFields.SCHEMA, part -> count(part, RowGroupFields.ROW_COUNT, histogram));
            return true;
        } catch (FootprintException broken) {
            histogram.clear();
            return false;
        }
    }

    private static void count(Rows part, Field<Long> field, Histogram histogram) {
        for (int row = 0; row < part.size(); row++) {
            histogram.add(part.getLong(row, field));
        }
    }

    private static void estimate(Row table, Field<Map<String, Object>> distribution, Histogram histogram) {
        histogram.addAtMedian(
                NanMath.member(table, distribution, DistributionFields.MEDIAN),
                NanMath.member(table, distribution, DistributionFields.COUNT),
                NanMath.member(table, distribution, DistributionFields.SUM));
    }
}
