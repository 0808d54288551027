package io.pqax.diff;

import io.pqax.format.Depth;
import io.pqax.format.FootprintException;
import io.pqax.format.FootprintReader;
import io.pqax.format.Rows;
import io.pqax.format.fields.CommitFields;
import io.pqax.format.fields.FileFields;
import io.pqax.format.fields.PartitionFields;
import io.pqax.format.fields.TableFields;
import io.pqax.measure.MeasuredTable;
import io.pqax.measure.Measures;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One of the two footprints of a comparison: its measures, and its files, partitions and commits by table. */
final class Side {
    private final Map<Long, List<Detail>> files = new HashMap<>();
    private final Map<Long, List<Detail>> partitions = new HashMap<>();
    private final Map<Long, List<Detail>> commits = new HashMap<>();
    private final Measures measures;

    Side(FootprintReader footprint) {
        measures = Measures.of(footprint, this::add);
        try {
            footprint.forEachPart(CommitFields.SCHEMA, this::add);
        } catch (FootprintException broken) {
            // No measure depends on commits, so they are only left out of the comparison.
            commits.clear();
        }
    }

    Measures measures() {
        return measures;
    }

    @Nullable
    List<Detail> files(MeasuredTable table) {
        boolean areKept =
                Depth.ofLabel(table.row().get(TableFields.DETAIL_DEPTH)).keeps(Depth.FILES);
        return areKept && !measures.isBroken(FileFields.SCHEMA) ? of(table, files) : null;
    }

    @Nullable
    List<Detail> partitions(MeasuredTable table) {
        return partitions.isEmpty() || measures.isBroken(PartitionFields.SCHEMA) ? null : of(table, partitions);
    }

    @Nullable
    List<Detail> commits(MeasuredTable table) {
        return commits.isEmpty() ? null : of(table, commits);
    }

    private static List<Detail> of(MeasuredTable table, Map<Long, List<Detail>> details) {
        return details.getOrDefault(table.row().id(), List.of());
    }

    private void add(Rows part) {
        for (int row = 0; row < part.size(); row++) {
            if (part.schema().equals(FileFields.SCHEMA)) {
                add(files, part.getLong(row, FileFields.TABLE), Detail.ofFile(part, row));
            } else if (part.schema().equals(PartitionFields.SCHEMA)) {
                add(partitions, part.getLong(row, PartitionFields.TABLE), Detail.ofPartition(part, row));
            } else {
                add(commits, part.getLong(row, CommitFields.TABLE), Detail.ofCommit(part, row));
            }
        }
    }

    private static void add(Map<Long, List<Detail>> details, long table, Detail detail) {
        details.computeIfAbsent(table, id -> new ArrayList<>()).add(detail);
    }
}
