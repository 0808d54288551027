package io.pqax.export.internal.delta;

import io.pqax.export.internal.StagedTable;
import io.pqax.export.internal.delta.KernelInternals.LiveFile;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Merges a table's small files, in commits that change no data. */
final class Compaction {
    private final DeltaLogWriter table;
    private final UpkeepPolicy policy;

    Compaction(DeltaLogWriter table, UpkeepPolicy policy) {
        this.table = table;
        this.policy = policy;
    }

    void run() {
        // After a lost race the plan is often the same, and the merged file still good.
        Map<List<String>, DeltaLogWriter.Upload> merged = new HashMap<>();
        for (List<LiveFile> files = plan(); !files.isEmpty(); files = plan()) {
            List<LiveFile> group = files;
            List<String> paths = group.stream().map(LiveFile::path).toList();
            table.tryReplace(group, merged.computeIfAbsent(paths, unused -> table.upload(merge(group))));
        }
    }

    /** The files to merge next, at the version last read; none if the table is tidy. */
    private List<LiveFile> plan() {
        table.checkLayout();
        // A rewrite would lose the values of columns that somebody else added.
        if (table.snapshot().getSchema().length() > table.schema().fields().size()) {
            return List.of();
        }
        List<LiveFile> oldestFirst = table.state().liveFiles().stream()
                .filter(Compaction::isMergeable)
                .sorted(Comparator.comparingLong(LiveFile::modifiedAt).thenComparing(LiveFile::path))
                .toList();
        return policy.nextMerge(oldestFirst, file -> file.rowCount().orElse(Long.MAX_VALUE));
    }

    /** Deleted rows, row ids and files elsewhere come from other engines, and are theirs to optimize. */
    private static boolean isMergeable(LiveFile file) {
        return file.key().deletionVector().isEmpty()
                && !file.hasRowIds()
                && !file.path().startsWith("/");
    }

    private StagedTable merge(List<LiveFile> files) {
        return table.merge(table.folder(), files, LiveFile::path, LiveFile::size);
    }
}
