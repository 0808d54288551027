package io.pqax.collect.internal.totals;

import static io.pqax.format.Unknown.UNKNOWN;

import io.pqax.collect.CollectOptions;
import io.pqax.collect.internal.work.Slice;
import io.pqax.collect.internal.work.TableDraft;
import io.pqax.format.Row;
import io.pqax.format.Unknown;
import io.pqax.format.fields.ColumnFields;
import io.pqax.format.fields.CommitFields;
import io.pqax.format.fields.DeleteFileFields;
import io.pqax.format.fields.FileFields;
import io.pqax.format.fields.OperationFields;
import io.pqax.format.fields.PartitionFields;
import io.pqax.format.fields.TableFields;
import io.pqax.internal.facts.MaintenanceFacts;
import io.pqax.storage.Entry;
import io.pqax.table.Level;
import io.pqax.table.ReadOptions;
import io.pqax.table.internal.DataFile;
import io.pqax.table.internal.DeleteFile;
import io.pqax.table.internal.Partition;
import io.pqax.table.internal.Snapshot;
import io.pqax.table.internal.TableScan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Turns a snapshot into slices, one at a time, and then a draft. This is where paths are masked. */
public final class Drafter {
    /** The footers of a slice are in memory together, so a wide table gets smaller slices. */
    private static final int CHUNKS_PER_SLICE = 1_000_000;

    private static final Comparator<DataFile> OLDEST_FIRST =
            Comparator.comparingLong(DataFile::modifiedAt).thenComparing(DataFile::loggedPath);

    private final Snapshot snapshot;
    private final CollectOptions options;
    private final Function<DataFile, @Nullable Entry> stored;
    private final PathMasks masks;
    private final List<List<DataFile>> slices = new ArrayList<>();
    private final Predicate<DataFile> isSampled;
    private final Map<Partition, Long> partitionIds = new HashMap<>();
    private final Map<String, Long> referencedFileIds = new HashMap<>();
    private int slicesMade;
    private long lastFileId;

    /**
     * @param stored the entry under which a live file is listed; null keeps its footer out of the cache
     * @param footerSample the most footers to read, whatever the options allow; 0 for no such limit
     */
    public Drafter(
            Snapshot snapshot, CollectOptions options, Function<DataFile, @Nullable Entry> stored, int footerSample) {
        this.snapshot = snapshot;
        this.options = options;
        this.stored = stored;
        this.masks = new PathMasks(options.partitionValues());
        List<DataFile> files = new ArrayList<>(Objects.requireNonNullElse(snapshot.files(), List.of()));
        files.sort(OLDEST_FIRST);
        this.isSampled = sample(files, limited(options.read(), footerSample));
        if (snapshot.files() != null) {
            recordMaintenanceFacts(files);
            split(files);
        }
        for (DeleteFile deletes : snapshot.deleteFiles()) {
            if (deletes.referencedPath() != null) {
                referencedFileIds.put(deletes.referencedPath(), UNKNOWN);
            }
        }
    }

    public int sliceCount() {
        return slices.size();
    }

    /** The most files that a slice has. Call before the first slice. */
    public int largestSlice() {
        return slices.stream().mapToInt(List::size).max().orElse(0);
    }

    public boolean hasMoreSlices() {
        return slicesMade < slices.size();
    }

    public Slice nextSlice() {
        Slice slice = Slice.empty();
        List<DataFile> files = slices.set(slicesMade++, List.of());
        slice.files().grow(files.size());
        for (int index = 0; index < files.size(); index++) {
            DataFile file = files.get(index);
            describe(file, slice.files().row(index));
            if (isSampled.test(file)) {
                Entry listed = stored.apply(file);
                if (mayOpen(listed)) {
                    slice.want(index, file, listed == null ? UNKNOWN : listed.version());
                }
            }
        }
        return slice;
    }

    /** Call after the last slice. */
    public TableDraft draft(@Nullable String fingerprint) {
        addDeleteFiles();
        addOperations();
        IssueLog issues = new IssueLog();
        issues.addMasked(snapshot.issues(), masks);
        return new TableDraft(
                snapshot.rows(), fingerprint, issues, snapshot.columns(), snapshot.hiddenColumns(), sliceCount());
    }

    private void recordMaintenanceFacts(List<DataFile> files) {
        long size = files.stream().mapToLong(file -> Math.max(0, file.size())).sum();
        MaintenanceFacts facts = new MaintenanceFacts(snapshot.table(), size);
        for (DataFile file : files) {
            facts.add(file.partition(), file.size(), file.rowCount(), file.deletedRowCount(), file.isVOrdered());
        }
        facts.write();
    }

    private boolean mayOpen(@Nullable Entry listed) {
        return listed == null || TableScan.mayOpen(listed, options.coolFooters());
    }

    private static ReadOptions limited(ReadOptions read, int footerSample) {
        boolean isWithin = footerSample == 0 || (read.maxFooters() > 0 && read.maxFooters() <= footerSample);
        return isWithin ? read : new ReadOptions(read.level(), footerSample, read.maxCommits(), read.dataValues());
    }

    private Predicate<DataFile> sample(List<DataFile> oldestFirst, ReadOptions read) {
        if (!read.level().includes(Level.FOOTERS)) {
            return file -> false;
        }
        if (read.maxFooters() == 0) {
            return DataFile::hasParquetFooter;
        }
        List<DataFile> candidates = oldestFirst.stream()
                .filter(file -> file.hasParquetFooter() && mayOpen(stored.apply(file)))
                .toList();
        Set<DataFile> sampled = Collections.newSetFromMap(new IdentityHashMap<>());
        // The newest file gives such a table its columns, so even a sample of one holds it.
        boolean onlyNewest = read.maxFooters() == 1 && snapshot.columns() == Snapshot.Columns.FROM_FILES;
        sampled.addAll(
                onlyNewest
                        ? candidates.subList(Math.max(0, candidates.size() - 1), candidates.size())
                        : read.sample(candidates));
        return sampled::contains;
    }

    /** By a hash of the path into a power of two, so that a file stays in its slice, and its cache entry, for long. */
    private void split(List<DataFile> files) {
        int columns = Math.max(1, snapshot.rows().rows(ColumnFields.SCHEMA).size());
        long filesPerSlice = Math.max(1, Math.min(options.filesPerSlice(), CHUNKS_PER_SLICE / columns));
        int count = 1;
        while (count * filesPerSlice < files.size()) {
            count *= 2;
        }
        while (slices.size() < count) {
            slices.add(new ArrayList<>());
        }
        for (DataFile file : files) {
            int mixed = (file.path().hashCode() * 0x9E3779B9) >>> 12;
            slices.get(mixed % count).add(file);
        }
    }

    private void describe(DataFile file, Row row) {
        row.set(FileFields.ID, ++lastFileId)
                .set(FileFields.TABLE, Snapshot.TABLE_ID)
                .set(FileFields.PATH, masks.mask(file.loggedPath(), file.partition()))
                .set(FileFields.FORMAT, file.format())
                .set(FileFields.FILE_SIZE, file.size())
                .set(FileFields.MODIFIED_AT, file.modifiedAt())
                .set(FileFields.ROW_COUNT, file.rowCount())
                .set(FileFields.DELETED_ROW_COUNT, file.deletedRowCount())
                .set(FileFields.DELETION_VECTOR_SIZE, file.deletionVectorSize())
                .set(FileFields.PARTITION, partitionId(file.partition()))
                .set(FileFields.SORT_ORDER, file.sortOrder())
                .set(FileFields.CLUSTERING_PROVIDER, file.clusteringProvider())
                .set(FileFields.IS_V_ORDERED, file.isVOrdered());
        if (!referencedFileIds.isEmpty()) {
            referencedFileIds.replace(file.path(), lastFileId);
        }
    }

    private long partitionId(@Nullable Partition partition) {
        if (partition == null) {
            return UNKNOWN;
        }
        return partitionIds.computeIfAbsent(
                partition,
                unused -> snapshot.addChild(PartitionFields.SCHEMA)
                        .set(PartitionFields.PARTITION_SPEC, partition.spec())
                        .set(PartitionFields.VALUES, options.partitionValues() ? partition.values() : null)
                        .id());
    }

    private void addDeleteFiles() {
        for (DeleteFile deletes : snapshot.deleteFiles()) {
            snapshot.addChild(DeleteFileFields.SCHEMA)
                    .set(DeleteFileFields.KIND, deletes.kind())
                    .set(DeleteFileFields.PATH, masks.mask(deletes.path(), deletes.partition()))
                    .set(DeleteFileFields.FORMAT, deletes.format())
                    .set(DeleteFileFields.FILE_SIZE, deletes.size())
                    .set(DeleteFileFields.RECORD_COUNT, deletes.recordCount())
                    .set(DeleteFileFields.REFERENCED_FILE, referencedFileIds.get(deletes.referencedPath()))
                    .set(DeleteFileFields.EQUALITY_COLUMNS, deletes.equalityColumns())
                    .set(DeleteFileFields.PARTITION, partitionIds.get(deletes.partition()));
        }
        boolean canHaveDeleteFiles = snapshot.table().get(TableFields.ICEBERG) != null;
        if (canHaveDeleteFiles && snapshot.files() != null) {
            long size =
                    snapshot.deleteFiles().stream().mapToLong(DeleteFile::size).reduce(0, Unknown::plus);
            snapshot.table()
                    .set(TableFields.DELETE_FILE_COUNT, snapshot.deleteFiles().size())
                    .set(TableFields.DELETE_FILE_SIZE, size);
        }
    }

    private void addOperations() {
        Map<String, List<Row>> commitsByName = new TreeMap<>();
        for (Row commit : snapshot.rows().rows(CommitFields.SCHEMA)) {
            String name = commit.get(CommitFields.OPERATION);
            if (name != null && !name.isEmpty()) {
                commitsByName.computeIfAbsent(name, unused -> new ArrayList<>()).add(commit);
            }
        }
        commitsByName.forEach((name, commits) -> snapshot.addChild(OperationFields.SCHEMA)
                .set(OperationFields.NAME, name)
                .set(OperationFields.COMMIT_COUNT, commits.size())
                .set(
                        OperationFields.LAST_AT,
                        commits.stream()
                                .mapToLong(commit -> commit.getLong(CommitFields.TIMESTAMP))
                                .reduce(UNKNOWN, Unknown::greatest)));
    }
}
