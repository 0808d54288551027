package io.pqax.export.internal.delta;

import io.delta.kernel.Snapshot;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.internal.TableConfig;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.actions.RemoveFile;
import io.delta.kernel.internal.actions.SetTransaction;
import io.delta.kernel.internal.actions.SingleAction;
import io.delta.kernel.internal.replay.CreateCheckpointIterator;
import java.net.URI;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What a checkpoint of one version would hold: the live files, the tombstones within retention, the transactions. */
final class DeltaState {
    private static final int ADD = SingleAction.CHECKPOINT_SCHEMA.indexOf("add");
    private static final int REMOVE = SingleAction.CHECKPOINT_SCHEMA.indexOf("remove");
    private static final int TXN = SingleAction.CHECKPOINT_SCHEMA.indexOf("txn");

    private final Engine engine;
    private final long removedBefore;
    private final List<Batch> batches = new ArrayList<>();
    private final Set<FileKey> seenFiles = new HashSet<>();
    private final List<AddFile> liveFiles = new ArrayList<>();
    private final Set<String> neededNames = new HashSet<>();
    private final List<SetTransaction> transactions = new ArrayList<>();
    private int actionCount;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Batch(ColumnarBatch actions, boolean[] current) {}

    private record FileKey(String path, Optional<String> deletionVector) {
        static FileKey of(String path, Optional<DeletionVectorDescriptor> deletionVector) {
            return new FileKey(path, deletionVector.map(DeletionVectorDescriptor::getUniqueId));
        }
    }

    DeltaState(Engine engine, Snapshot snapshot, Clock clock) {
        this.engine = engine;
        removedBefore = clock.millis() - TableConfig.TOMBSTONE_RETENTION.fromMetadata(snapshot.getMetadata());
        for (FilteredColumnarBatch batch :
                new CreateCheckpointIterator(engine, snapshot.getLogSegment(), removedBefore).toInMemoryList()) {
            ColumnVector selected = batch.getSelectionVector().orElseThrow();
            List<Row> actions = batch.getData().getRows().toInMemoryList();
            boolean[] current = new boolean[actions.size()];
            for (int row = 0; row < current.length; row++) {
                Row action = actions.get(row);
                current[row] = action.isNullAt(REMOVE) ? selected.getBoolean(row) : isCurrentTombstone(action);
                if (current[row]) {
                    note(action);
                }
            }
            batches.add(new Batch(batch.getData(), current));
        }
    }

    /** Where a file is, relative to the table unless another writer made it absolute. */
    static String pathOf(AddFile file) {
        return URI.create(file.getPath()).getPath();
    }

    List<AddFile> liveFiles() {
        return liveFiles;
    }

    List<SetTransaction> transactions() {
        return transactions;
    }

    int actionCount() {
        return actionCount;
    }

    /** The start of the table's retention of removed files. */
    long removedBefore() {
        return removedBefore;
    }

    /** Whether a version within retention has a file of this name, in whatever folder. */
    boolean needs(String fileName) {
        return neededNames.contains(fileName);
    }

    List<FilteredColumnarBatch> actionsWithout(Set<String> transactionIds) {
        List<FilteredColumnarBatch> kept = new ArrayList<>();
        for (Batch batch : batches) {
            ColumnarBatch data = batch.actions();
            ColumnVector txn = data.getColumnVector(TXN);
            boolean[] keep = new boolean[data.getSize()];
            for (int row = 0; row < keep.length; row++) {
                keep[row] = batch.current()[row]
                        && (txn.isNullAt(row)
                                || !transactionIds.contains(SetTransaction.fromColumnVector(txn, row)
                                        .getAppId()));
            }
            kept.add(new FilteredColumnarBatch(
                    data, Optional.of(engine.getExpressionHandler().createSelectionVector(keep, 0, keep.length))));
        }
        return kept;
    }

    /**
     * Kernel selects no tombstone that comes from the previous checkpoint, which would end its file's retention early.
     * Actions arrive newest first, so the first one for a file decides.
     */
    private boolean isCurrentTombstone(Row action) {
        RemoveFile file = new RemoveFile(action.getStruct(REMOVE));
        return seenFiles.add(FileKey.of(file.getPath(), file.getDeletionVector()))
                && file.getDeletionTimestamp().orElse(0L) > removedBefore;
    }

    private void note(Row action) {
        actionCount++;
        if (!action.isNullAt(ADD)) {
            AddFile file = new AddFile(action.getStruct(ADD));
            liveFiles.add(file);
            seenFiles.add(FileKey.of(file.getPath(), file.getDeletionVector()));
            need(file.getPath());
        } else if (!action.isNullAt(REMOVE)) {
            need(new RemoveFile(action.getStruct(REMOVE)).getPath());
        } else if (!action.isNullAt(TXN)) {
            transactions.add(SetTransaction.fromRow(action.getStruct(TXN)));
        }
    }

    private void need(String uri) {
        String path = URI.create(uri).getPath();
        neededNames.add(path.substring(path.lastIndexOf('/') + 1));
    }
}
