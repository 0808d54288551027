package io.pqax.export.internal.delta;

import io.delta.kernel.Operation;
import io.delta.kernel.Snapshot;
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
import io.pqax.export.internal.TableWriter;
import io.pqax.export.internal.delta.KernelInternals.LiveFile;
import io.pqax.export.internal.parquet.ParquetTableReader;
import io.pqax.export.internal.parquet.ParquetTableWriter;
import io.pqax.format.TableSchema;
import io.pqax.storage.StorageException;
import io.pqax.storage.Store;
import io.pqax.storage.WritableStore;
import io.pqax.storage.internal.TemporaryFolder;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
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
    private final TemporaryFolder scratch;
    private final Clock clock;
    private final Engine engine;
    private final String path;
    private @Nullable Snapshot snapshot;

    /** A data file that is in the table's folder, but not yet in its log. */
    record Upload(String name, long size, long rowCount) {}

    DeltaLogWriter(WritableStore export, TableSchema schema, TemporaryFolder scratch, Clock clock) {
        this.scratch = scratch;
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

    /** Appends, in one file and one commit, the footprints whose transactions the table lacks. Returns their ids. */
    Set<String> append(Map<String, StagedTable> rowsById) {
        Map<List<String>, Upload> uploads = new HashMap<>();
        for (List<String> ids = lacking(rowsById.keySet()); !ids.isEmpty(); ids = lacking(rowsById.keySet())) {
            // After a lost race the file is still good, unless the other writer brought some of these footprints.
            Upload upload = uploads.computeIfAbsent(
                    ids, some -> upload(join(some.stream().map(rowsById::get).toList())));
            if (exists() && !DeltaSchemas.missingColumns(schema, snapshot()).isEmpty()) {
                tryAddColumns();
            } else if (tryAppend(ids, upload)) {
                return Set.copyOf(ids);
            }
            checkLayout();
        }
        return Set.of();
    }

    /** Writes the rows of these data files to one scratch file. */
    <T> StagedTable merge(Store store, List<T> files, Function<T, String> path, ToLongFunction<T> size) {
        Path merged = scratch.newFile();
        try (TableWriter writer = new ParquetTableWriter(schema, merged, MAX_TEXT_LENGTH)) {
            for (T file : files) {
                ParquetTableReader.read(store, path.apply(file), size.applyAsLong(file), schema, writer::write);
            }
            return new StagedTable(schema, merged, writer.rowCount());
        }
    }

    /** Swaps files for one with the same rows. If another writer was first, it only reads the latest version. */
    void tryReplace(List<LiveFile> files, Upload merged) {
        List<Row> actions = new ArrayList<>();
        files.forEach(file -> actions.add(KernelInternals.remove(file, clock.millis())));
        actions.add(KernelInternals.add(DeltaSchemas.of(schema), merged, clock.millis(), false));
        tryCommit(() -> begin(Operation.MANUAL_UPDATE), actions);
    }

    /** Each attempt has a name of its own, so that no file that a log may name is ever replaced. */
    Upload upload(StagedTable rows) {
        String name = ExportFolders.DELTA_FILE_PREFIX + UUID.randomUUID() + ".snappy.parquet";
        folder.uploadIfAbsent(name, rows.file());
        return new Upload(name, rows.size(), rows.rowCount());
    }

    private List<String> lacking(Set<String> footprintIds) {
        Set<String> committed = new HashSet<>();
        if (exists()) {
            state().transactions().forEach(transaction -> committed.add(transaction.id()));
        }
        return footprintIds.stream()
                .filter(id -> !committed.contains(transactionOf(id)))
                .toList();
    }

    private StagedTable join(List<StagedTable> parts) {
        return parts.size() == 1
                ? parts.get(0)
                : merge(
                        scratch.store(),
                        parts,
                        part -> part.file().getFileName().toString(),
                        StagedTable::size);
    }

    private boolean tryAppend(List<String> footprintIds, Upload rows) {
        List<Row> actions = new ArrayList<>();
        footprintIds.forEach(id -> actions.add(KernelInternals.transaction(transactionOf(id), clock.millis())));
        actions.add(KernelInternals.add(DeltaSchemas.of(schema), rows, clock.millis(), true));
        return tryCommit(() -> exists() ? begin(Operation.WRITE) : beginTable(), actions);
    }

    private void tryAddColumns() {
        StructType wider = snapshot().getSchema();
        for (StructField column : DeltaSchemas.missingColumns(schema, snapshot())) {
            wider = wider.add(column);
        }
        tryCommit(() -> begin(Operation.MANUAL_UPDATE), List.of(KernelInternals.changeSchema(snapshot(), wider)));
        // The snapshot that Kernel returns from the commit still has the old schema.
        refresh();
    }

    private Transaction begin(Operation operation) {
        return snapshot()
                .buildUpdateTableTransaction(ENGINE_INFO, operation)
                .withMaxRetries(0)
                .build(engine);
    }

    private Transaction beginTable() {
        return TableManager.buildCreateTableTransaction(path, DeltaSchemas.of(schema), ENGINE_INFO)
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
