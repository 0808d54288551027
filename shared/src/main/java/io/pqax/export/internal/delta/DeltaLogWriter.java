package io.pqax.export.internal.delta;

import io.delta.kernel.Operation;
import io.delta.kernel.Snapshot;
import io.delta.kernel.Table;
import io.delta.kernel.TableManager;
import io.delta.kernel.Transaction;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.exceptions.KernelException;
import io.delta.kernel.exceptions.TableNotFoundException;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterable;
import io.pqax.export.LayoutException;
import io.pqax.export.internal.ExportFolders;
import io.pqax.export.internal.StagedTable;
import io.pqax.export.internal.delta.KernelInternals.LiveFile;
import io.pqax.format.TableSchema;
import io.pqax.storage.StorageException;
import io.pqax.storage.WritableStore;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One Delta table of an export, at the version last read. Kernel's own conflict check knows only blind appends, so a
 * commit here goes onto exactly that version, and its caller decides anew if another writer was first.
 */
final class DeltaLogWriter {
    /** The longest text that Direct Lake loads. */
    static final int MAX_TEXT_LENGTH = 32_764;

    private static final String ENGINE_INFO = "pqax-azure";
    private static final String TRANSACTION_PREFIX = "pqax:";

    private final WritableStore folder;
    private final TableSchema schema;
    private final Clock clock;
    private final Engine engine;
    private final String path;
    private @Nullable Snapshot snapshot;

    /** A data file that is in the table's folder, but not yet in its log. */
    record Upload(String name, long size, long rowCount) {}

    DeltaLogWriter(WritableStore export, TableSchema schema, Clock clock) {
        this.folder = export.at(schema.name());
        this.schema = schema;
        this.clock = clock;
        this.engine = DefaultEngine.create(new StoreFileIO(export));
        this.path = "/" + schema.name();
        refresh();
    }

    static String transactionOf(String footprintId) {
        return TRANSACTION_PREFIX + footprintId;
    }

    WritableStore folder() {
        return folder;
    }

    TableSchema schema() {
        return schema;
    }

    boolean exists() {
        return snapshot != null;
    }

    Snapshot snapshot() {
        return Objects.requireNonNull(snapshot, "the table is gone");
    }

    DeltaState state() {
        return new DeltaState(engine, snapshot(), clock);
    }

    void refresh() {
        try {
            snapshot = TableManager.loadSnapshot(path).build(engine);
        } catch (TableNotFoundException absent) {
            snapshot = null;
        } catch (KernelException | IllegalArgumentException refused) {
            if (StoreFileIO.unwrap(refused) instanceof StorageException storage) {
                throw storage;
            }
            throw new LayoutException(
                    schema.name(),
                    "is a Delta table that cannot be opened by its path, as when a catalog manages it or it has a"
                            + " feature that pqax does not know. Export into another folder.");
        }
    }

    void checkLayout() {
        if (exists()) {
            DeltaSchemas.checkAppendable(schema, snapshot());
        } else if (ExportFolders.children(folder, "").stream()
                .anyMatch(file ->
                        ExportFolders.isDataFile(file) && !file.name().startsWith(ExportFolders.DELTA_FILE_PREFIX))) {
            throw new LayoutException(
                    schema.name(),
                    "holds Parquet files and is not a Delta table: export with --format parquet, or into another folder.");
        }
    }

    /** Returns false if the table has the footprint's transaction already. */
    boolean append(String footprintId, StagedTable rows) {
        String transaction = transactionOf(footprintId);
        Upload upload = null;
        while (!exists()
                || snapshot().getLatestTransactionVersion(engine, transaction).isEmpty()) {
            upload = upload == null ? upload(rows) : upload;
            if (exists() && !DeltaSchemas.missingColumns(schema, snapshot()).isEmpty()) {
                tryAddColumns();
            } else if (tryCommit(
                    () -> beginAppend(transaction),
                    List.of(KernelInternals.add(DeltaSchemas.of(schema), upload, clock.millis(), true)))) {
                return true;
            }
            checkLayout();
        }
        return false;
    }

    /** Swaps files for one with the same rows. If another writer was first, it only reads the latest version. */
    void tryReplace(List<LiveFile> files, Upload merged) {
        List<Row> actions = new ArrayList<>();
        files.forEach(file -> actions.add(KernelInternals.remove(file, clock.millis())));
        actions.add(KernelInternals.add(DeltaSchemas.of(schema), merged, clock.millis(), false));
        tryCommit(this::beginUpdate, actions);
    }

    /** Each attempt has a name of its own, so that no file that a log may name is ever replaced. */
    Upload upload(StagedTable rows) {
        String name = ExportFolders.DELTA_FILE_PREFIX + UUID.randomUUID() + ".snappy.parquet";
        folder.uploadIfAbsent(name, rows.file());
        return new Upload(name, rows.size(), rows.rowCount());
    }

    private void tryAddColumns() {
        StructType wider = snapshot().getSchema();
        for (StructField column : DeltaSchemas.missingColumns(schema, snapshot())) {
            wider = wider.add(column);
        }
        tryCommit(this::beginUpdate, List.of(KernelInternals.changeSchema(snapshot(), wider)));
        // The snapshot that Kernel returns from the commit still has the old schema.
        refresh();
    }

    private Transaction beginUpdate() {
        return snapshot()
                .buildUpdateTableTransaction(ENGINE_INFO, Operation.MANUAL_UPDATE)
                .withMaxRetries(0)
                .build(engine);
    }

    private Transaction beginAppend(String transaction) {
        if (exists()) {
            return snapshot()
                    .buildUpdateTableTransaction(ENGINE_INFO, Operation.WRITE)
                    .withTransactionId(transaction, 1)
                    .withMaxRetries(0)
                    .build(engine);
        }
        // Only this older builder gives a table's first commit a transaction id.
        return Table.forPath(engine, path)
                .createTransactionBuilder(engine, ENGINE_INFO, Operation.CREATE_TABLE)
                .withSchema(engine, DeltaSchemas.of(schema))
                .withTransactionId(engine, transaction, 1)
                .withMaxRetries(0)
                .build(engine);
    }

    private boolean tryCommit(Supplier<Transaction> begin, List<Row> actions) {
        long version = version();
        try {
            snapshot = begin.get()
                    .commit(engine, CloseableIterable.inMemoryIterable(KernelInternals.closeable(actions.iterator())))
                    .getPostCommitSnapshot()
                    .orElseThrow();
            return true;
        } catch (RuntimeException failure) {
            // Kernel reports a lost race in several ways. What they share is that the table has moved on.
            if (StoreFileIO.unwrap(failure) instanceof StorageException) {
                throw failure;
            }
            refresh();
            if (version() == version) {
                throw failure;
            }
            return false;
        }
    }

    private long version() {
        return snapshot == null ? -1 : snapshot.getVersion();
    }
}
