package io.pqax.export.internal.delta;

import io.delta.kernel.Snapshot;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.engine.Engine;
import io.pqax.export.internal.delta.KernelInternals.AppTransaction;
import io.pqax.export.internal.delta.KernelInternals.FileKey;
import io.pqax.export.internal.delta.KernelInternals.LiveFile;
import io.pqax.export.internal.delta.KernelInternals.LogAction;
import io.pqax.export.internal.delta.KernelInternals.Tombstone;
import java.net.URI;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a checkpoint of one version would hold: the live files, the tombstones within retention, the transactions. */
final class DeltaState {
    /** Rows of the log, and by their position those that still hold. */
    private record ActionBatch(ColumnarBatch rows, Map<Integer, LogAction> current) {}

    private final Engine engine;
    private final long removedBefore;
    private final List<ActionBatch> batches = new ArrayList<>();
    private final Set<FileKey> seenFiles = new HashSet<>();
    private final List<LiveFile> liveFiles = new ArrayList<>();
    private final Set<String> neededNames = new HashSet<>();
    private final List<AppTransaction> transactions = new ArrayList<>();

    DeltaState(Engine engine, Snapshot snapshot, Clock clock) {
        this.engine = engine;
        removedBefore = clock.millis() - KernelInternals.settings(snapshot).fileRetention();
        for (FilteredColumnarBatch batch : KernelInternals.checkpointActions(engine, snapshot, removedBefore)) {
            ColumnVector selected = batch.getSelectionVector().orElseThrow();
            List<Row> rows = batch.getData().getRows().toInMemoryList();
            Map<Integer, LogAction> current = new HashMap<>();
            for (int row = 0; row < rows.size(); row++) {
                LogAction action = KernelInternals.read(rows.get(row));
                if (action instanceof Tombstone tombstone ? isCurrent(tombstone) : selected.getBoolean(row)) {
                    current.put(row, action);
                    note(action);
                }
            }
            batches.add(new ActionBatch(batch.getData(), current));
        }
    }

    List<LiveFile> liveFiles() {
        return liveFiles;
    }

    List<AppTransaction> transactions() {
        return transactions;
    }

    /** The start of the table's retention of removed files. */
    long removedBefore() {
        return removedBefore;
    }

    /** Whether a version within retention has a file of this name, in whatever folder. */
    boolean needs(String fileName) {
        return neededNames.contains(fileName);
    }

    long countWithout(Set<String> transactionIds) {
        return batches.stream()
                .flatMap(batch -> batch.current().values().stream())
                .filter(action -> !isOneOf(transactionIds, action))
                .count();
    }

    List<FilteredColumnarBatch> actionsWithout(Set<String> transactionIds) {
        List<FilteredColumnarBatch> kept = new ArrayList<>();
        for (ActionBatch batch : batches) {
            boolean[] keep = new boolean[batch.rows().getSize()];
            batch.current().forEach((row, action) -> keep[row] = !isOneOf(transactionIds, action));
            kept.add(new FilteredColumnarBatch(
                    batch.rows(),
                    Optional.of(engine.getExpressionHandler().createSelectionVector(keep, 0, keep.length))));
        }
        return kept;
    }

    private static boolean isOneOf(Set<String> transactionIds, LogAction action) {
        return action instanceof AppTransaction transaction && transactionIds.contains(transaction.id());
    }

    /**
     * Kernel selects no tombstone that comes from the previous checkpoint, which would end its file's retention early.
     * Actions arrive newest first, so the first one for a file decides.
     */
    private boolean isCurrent(Tombstone tombstone) {
        return seenFiles.add(tombstone.key()) && tombstone.removedAt() > removedBefore;
    }

    private void note(LogAction action) {
        if (action instanceof LiveFile file) {
            liveFiles.add(file);
            seenFiles.add(file.key());
            need(file.key());
        } else if (action instanceof Tombstone tombstone) {
            need(tombstone.key());
        } else if (action instanceof AppTransaction transaction) {
            transactions.add(transaction);
        }
    }

    private void need(FileKey file) {
        String path = URI.create(file.path()).getPath();
        neededNames.add(path.substring(path.lastIndexOf('/') + 1));
    }
}
