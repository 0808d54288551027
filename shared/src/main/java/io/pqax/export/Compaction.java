package io.pqax.export;

import io.delta.kernel.internal.actions.AddFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Merges a table's small files. Only files of about one size are merged, like carrying in a sum, so the large ones are
 * not rewritten every night for the sake of a few new rows.
 */
final class Compaction {
    private final DeltaLog table;
    private final Scratch scratch;
    private final UpkeepPolicy policy;

    Compaction(DeltaLog table, Scratch scratch, UpkeepPolicy policy) {
        this.table = table;
        this.scratch = scratch;
        this.policy = policy;
    }

    void run() {
        // After a lost race the plan is often the same, and the merged file still good.
        Map<List<String>, DeltaLog.Upload> merged = new HashMap<>();
        for (List<AddFile> files = plan(); !files.isEmpty(); files = plan()) {
            List<AddFile> group = files;
            List<String> paths = group.stream().map(AddFile::getPath).toList();
            table.tryReplace(group, merged.computeIfAbsent(paths, unused -> table.upload(merge(group))));
        }
    }

    /** The oldest files of the smallest size that has enough of them; none if the table is tidy. */
    private List<AddFile> plan() {
        table.checkLayout();
        // A rewrite would lose the values of columns that somebody else added.
        if (table.snapshot().getSchema().length() > table.schema().fields().size()) {
            return List.of();
        }
        Map<Integer, List<AddFile>> bySize = new TreeMap<>();
        table.state().liveFiles().stream()
                .filter(this::isMergeable)
                .sorted(Comparator.comparingLong(AddFile::getModificationTime).thenComparing(AddFile::getPath))
                .forEach(file -> bySize.computeIfAbsent(sizeClass(rowsOf(file)), size -> new ArrayList<>())
                        .add(file));
        for (List<AddFile> files : bySize.values()) {
            long rows = 0;
            for (int count = 1; count <= files.size(); count++) {
                rows += rowsOf(files.get(count - 1));
                if (count == policy.filesPerMerge() || rows >= policy.fullFileRows()) {
                    return files.subList(0, count);
                }
            }
        }
        return List.of();
    }

    /** Deleted rows, row ids and files elsewhere come from other engines, and are theirs to optimize. */
    private boolean isMergeable(AddFile file) {
        return rowsOf(file) < policy.fullFileRows()
                && file.getDeletionVector().isEmpty()
                && file.getBaseRowId().isEmpty()
                && !DeltaState.pathOf(file).startsWith("/");
    }

    private int sizeClass(long rows) {
        return rows < policy.filesPerMerge() ? 0 : 1 + sizeClass(rows / policy.filesPerMerge());
    }

    private static long rowsOf(AddFile file) {
        return file.getNumRecords().orElse(Long.MAX_VALUE);
    }

    private StagedTable merge(List<AddFile> files) {
        Path merged = scratch.newFile();
        try (TableWriter writer = new ParquetTableWriter(table.schema(), merged, DeltaLog.MAX_TEXT_LENGTH)) {
            for (AddFile file : files) {
                ParquetTableReader.read(
                        table.folder(), DeltaState.pathOf(file), file.getSize(), table.schema(), writer::write);
            }
            return new StagedTable(table.schema(), merged, writer.rowCount());
        }
    }
}
