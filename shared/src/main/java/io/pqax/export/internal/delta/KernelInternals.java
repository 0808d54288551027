package io.pqax.export.internal.delta;

import io.delta.kernel.Snapshot;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.internal.TableConfig;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.actions.Metadata;
import io.delta.kernel.internal.actions.RemoveFile;
import io.delta.kernel.internal.actions.SetTransaction;
import io.delta.kernel.internal.actions.SingleAction;
import io.delta.kernel.internal.replay.CreateCheckpointIterator;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.statistics.DataFileStatistics;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterator;
import java.net.URI;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * All that the export needs of Delta Kernel's internal classes. Kernel's API has no compaction, vacuum or new column,
 * and does not promise these classes, so an upgrade of Kernel can break this file and no other.
 */
final class KernelInternals {
    /** A file's identity in the log. */
    record FileKey(String path, Optional<String> deletionVector) {}

    /** One action of a checkpoint. */
    sealed interface LogAction {}

    /** @param row what {@link #remove} needs of it */
    record LiveFile(FileKey key, long size, long modifiedAt, Optional<Long> rowCount, boolean hasRowIds, Row row)
            implements LogAction {
        /** Relative to the table, unless another writer made it absolute. */
        String path() {
            return URI.create(key.path()).getPath();
        }
    }

    record Tombstone(FileKey key, long removedAt) implements LogAction {}

    record AppTransaction(String id, Optional<Long> updatedAt) implements LogAction {}

    record OtherAction() implements LogAction {}

    /** A table's own settings for its upkeep, with Kernel's defaults. Retentions are in milliseconds. */
    record UpkeepSettings(int checkpointInterval, long fileRetention, long logRetention, boolean cleansLog) {}

    private static final int ADD = SingleAction.CHECKPOINT_SCHEMA.indexOf("add");
    private static final int REMOVE = SingleAction.CHECKPOINT_SCHEMA.indexOf("remove");
    private static final int TXN = SingleAction.CHECKPOINT_SCHEMA.indexOf("txn");

    private KernelInternals() {}

    static <T> CloseableIterator<T> closeable(Iterator<T> iterator) {
        return Utils.toCloseableIterator(iterator);
    }

    static UpkeepSettings settings(Snapshot snapshot) {
        Metadata metadata = snapshot.getMetadata();
        return new UpkeepSettings(
                TableConfig.CHECKPOINT_INTERVAL.fromMetadata(metadata),
                TableConfig.TOMBSTONE_RETENTION.fromMetadata(metadata),
                TableConfig.LOG_RETENTION.fromMetadata(metadata),
                TableConfig.EXPIRED_LOG_CLEANUP_ENABLED.fromMetadata(metadata));
    }

    static long commitsSinceCheckpoint(Snapshot snapshot) {
        return snapshot.getVersion()
                - snapshot.getLogSegment().getCheckpointVersionOpt().orElse(0L);
    }

    static int writerVersion(Snapshot snapshot) {
        return snapshot.getProtocol().getMinWriterVersion();
    }

    static List<String> writerFeatures(Snapshot snapshot) {
        return List.copyOf(snapshot.getProtocol().getWriterFeatures());
    }

    /** All actions since the last checkpoint and in it, newest first, with those selected that Kernel would keep. */
    static List<FilteredColumnarBatch> checkpointActions(Engine engine, Snapshot snapshot, long removedBefore) {
        return new CreateCheckpointIterator(engine, snapshot.getLogSegment(), removedBefore).toInMemoryList();
    }

    /** Reads a row of {@link #checkpointActions}. */
    static LogAction read(Row action) {
        if (!action.isNullAt(ADD)) {
            AddFile file = new AddFile(action.getStruct(ADD));
            return new LiveFile(
                    key(file.getPath(), file.getDeletionVector()),
                    file.getSize(),
                    file.getModificationTime(),
                    file.getNumRecords(),
                    file.getBaseRowId().isPresent(),
                    action.getStruct(ADD));
        }
        if (!action.isNullAt(REMOVE)) {
            RemoveFile file = new RemoveFile(action.getStruct(REMOVE));
            return new Tombstone(
                    key(file.getPath(), file.getDeletionVector()),
                    file.getDeletionTimestamp().orElse(0L));
        }
        if (!action.isNullAt(TXN)) {
            SetTransaction transaction = SetTransaction.fromRow(action.getStruct(TXN));
            return new AppTransaction(transaction.getAppId(), transaction.getLastUpdated());
        }
        return new OtherAction();
    }

    static Row add(StructType schema, DeltaLogWriter.Upload file, long now, boolean changesData) {
        DataFileStatistics rowCount =
                new DataFileStatistics(file.rowCount(), Map.of(), Map.of(), Map.of(), Optional.empty());
        return SingleAction.createAddFileSingleAction(AddFile.createAddFileRow(
                schema,
                file.name(),
                VectorUtils.stringStringMapValue(Map.of()),
                file.size(),
                now,
                changesData,
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.of(rowCount)));
    }

    /** Kernel's builders take one transaction id, while the protocol allows a commit any number. */
    static Row transaction(String id, long now) {
        return SingleAction.createTxnSingleAction(new SetTransaction(id, 1L, Optional.of(now)).toRow());
    }

    /** Removes a file whose rows another file takes over. */
    static Row remove(LiveFile file, long now) {
        return SingleAction.createRemoveFileSingleAction(
                new AddFile(file.row()).toRemoveFileRow(false, Optional.of(now)));
    }

    /** Kernel's own change of schema needs column mapping, which the protocol does not ask for to add a column. */
    static Row changeSchema(Snapshot snapshot, StructType schema) {
        return SingleAction.createMetadataSingleAction(
                snapshot.getMetadata().withNewSchema(schema).toRow());
    }

    private static FileKey key(String path, Optional<DeletionVectorDescriptor> deletionVector) {
        return new FileKey(path, deletionVector.map(DeletionVectorDescriptor::getUniqueId));
    }
}
