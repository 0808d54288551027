package io.pqax.export.internal.delta;

import io.pqax.export.internal.Destination;
import io.pqax.export.internal.ExportFolders;
import io.pqax.export.internal.ExportTable;
import io.pqax.export.internal.FootprintsTable;
import io.pqax.export.internal.StagedFootprint;
import io.pqax.export.internal.TableWriter;
import io.pqax.export.internal.delta.KernelInternals.LiveFile;
import io.pqax.export.internal.parquet.ParquetTableReader;
import io.pqax.export.internal.parquet.ParquetTableWriter;
import io.pqax.format.Field;
import io.pqax.format.TableSchema;
import io.pqax.internal.Workers;
import io.pqax.storage.WritableStore;
import io.pqax.storage.internal.TemporaryFolder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** One Delta table a table. An append carries a {@code txn} for each of its footprints, so each commits once. */
public final class DeltaDestination implements Destination {
    /** How long after a footprint's export another one that began before it could still be appending. */
    private static final Duration LONGEST_EXPORT = Duration.ofDays(7);

    /** Each compaction holds a row group. */
    private static final int UPKEEP_THREADS = 2;

    private static final TableSchema IDS = new TableSchema(FootprintsTable.NAME);
    private static final Field<String> ID = IDS.text(ExportTable.FOOTPRINT_ID);

    private final WritableStore store;
    private final TemporaryFolder scratch;
    private final UpkeepPolicy policy;
    private final Map<String, DeltaLogWriter> tables = new ConcurrentHashMap<>();
    private final Set<String> exportedIds = ConcurrentHashMap.newKeySet();
    private boolean areIdsRead;

    public DeltaDestination(WritableStore store, TemporaryFolder scratch, UpkeepPolicy policy) {
        this.store = store;
        this.scratch = scratch;
        this.policy = policy;
    }

    /** Reads the rows, since the reference writes no {@code txn} and checkpoints drop our old ones. */
    @Override
    public synchronized Set<String> footprintIds() {
        try {
            DeltaLogWriter footprints = open(new ExportTable(FootprintsTable.SCHEMA).schema());
            if (!areIdsRead && footprints.exists()) {
                footprints.checkLayout();
                List<LiveFile> files = footprints.state().liveFiles();
                new Workers(ExportFolders.THREADS)
                        .forEach(files.size(), index -> readIds(footprints, files.get(index)));
            }
            areIdsRead = true;
            return Collections.unmodifiableSet(exportedIds);
        } catch (RuntimeException failure) {
            throw StoreFileIO.unwrap(failure);
        }
    }

    @Override
    public TableWriter newWriter(TableSchema schema, Path file) {
        return new ParquetTableWriter(schema, file, DeltaLogWriter.MAX_TEXT_LENGTH);
    }

    @Override
    public Set<String> add(List<StagedFootprint> footprints) {
        try {
            return ExportFolders.add(
                    footprints,
                    schema -> open(schema).checkLayout(),
                    (schema, rowsById) -> open(schema).append(rowsById));
        } catch (RuntimeException failure) {
            throw StoreFileIO.unwrap(failure);
        }
    }

    @Override
    public List<String> tidy() {
        List<String> warnings = Collections.synchronizedList(new ArrayList<>());
        List<DeltaLogWriter> due = tables.values().stream()
                .filter(table -> DeltaUpkeep.isDue(table.snapshot()))
                .toList();
        if (!due.isEmpty()) {
            Set<String> settled = new HashSet<>();
            attempt("The old transactions were not found", warnings, () -> settled.addAll(settledTransactions()));
            new Workers(UPKEEP_THREADS).forEach(due.size(), index -> {
                DeltaLogWriter table = due.get(index);
                String subject = "The table " + table.schema().name();
                attempt(subject + " was not compacted", warnings, new Compaction(table, policy)::run);
                attempt(
                        subject + " was not cleaned up",
                        warnings,
                        () -> new DeltaUpkeep(table, scratch, policy.clock()).run(settled));
            });
        }
        return warnings;
    }

    private DeltaLogWriter open(TableSchema schema) {
        // Not computeIfAbsent, which would hold other tables up. One thread at a time asks for a table.
        DeltaLogWriter table = tables.get(schema.name());
        if (table == null) {
            table = new DeltaLogWriter(store, schema, scratch, policy.clock());
            tables.put(schema.name(), table);
        }
        return table;
    }

    private void readIds(DeltaLogWriter footprints, LiveFile file) {
        ParquetTableReader.read(
                footprints.folder(),
                file.path(),
                file.size(),
                IDS,
                batch -> batch.forEach(row -> exportedIds.add(row.getOr(ID, ""))));
    }

    /** Those of footprints that were completed long ago. A half-exported footprint keeps its own for good. */
    private Set<String> settledTransactions() {
        Set<String> settled = new HashSet<>();
        exportedIds.forEach(id -> settled.add(DeltaLogWriter.transactionOf(id)));
        long completedBefore = policy.clock().millis() - LONGEST_EXPORT.toMillis();
        for (KernelInternals.AppTransaction txn :
                Objects.requireNonNull(tables.get(FootprintsTable.NAME)).state().transactions()) {
            if (txn.updatedAt().orElse(Long.MAX_VALUE) >= completedBefore) {
                settled.remove(txn.id());
            }
        }
        return settled;
    }

    private static void attempt(String warning, List<String> warnings, Runnable step) {
        try {
            step.run();
        } catch (RuntimeException failure) {
            warnings.add(warning + ": " + StoreFileIO.unwrap(failure).getMessage());
        }
    }
}
