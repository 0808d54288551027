package io.pqax.table.internal.iceberg;

import static io.pqax.format.Unknown.UNKNOWN;
import static io.pqax.table.internal.iceberg.WrittenTable.BY_REGION;
import static org.apache.iceberg.PartitionSpec.unpartitioned;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.pqax.format.Field;
import io.pqax.format.TableSchema;
import io.pqax.format.fields.ColumnFields;
import io.pqax.format.fields.CommitFields;
import io.pqax.format.fields.PartitionFieldFields;
import io.pqax.format.fields.PartitionSpecFields;
import io.pqax.format.fields.SortFieldFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.table.internal.DataFile;
import io.pqax.table.internal.DeleteFile;
import io.pqax.table.internal.Issue;
import io.pqax.table.internal.Snapshot;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.GenericBlobMetadata;
import org.apache.iceberg.GenericStatisticsFile;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IcebergTableTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void everyFormatVersionGivesItsLiveFilesAndHistory(int version) {
        WrittenTable written = new WrittenTable(folder, version, BY_REGION);
        var gone = written.append("region=north/a.parquet", 100);
        written.append("region=north/b.orc", 200);
        written.append("region=south/c.avro", 300);
        written.table.newDelete().deleteFile(gone).commit();

        Snapshot snapshot = written.read();

        assertThat(snapshot.issues()).isEmpty();
        assertThat(snapshot.files())
                .extracting(
                        DataFile::path,
                        DataFile::format,
                        DataFile::size,
                        file -> file.partition().values())
                .containsExactlyInAnyOrder(
                        tuple("data/region=north/b.orc", "ORC", 200L, List.of("north")),
                        tuple("data/region=south/c.avro", "Avro", 300L, List.of("south")));
        assertThat(values(snapshot, CommitFields.SCHEMA, CommitFields.OPERATION))
                .containsExactly("append", "append", "append", "delete");
        assertThat(snapshot.table().get(TableFields.SNAPSHOT_ID))
                .isEqualTo("" + written.table.currentSnapshot().snapshotId());
        assertThat(snapshot.table().get(TableFields.ICEBERG)).containsEntry("formatVersion", (long) version);
        assertThat(snapshot.table().get(TableFields.NON_LIVE_FILE_SIZE)).isEqualTo(100);
        assertThat(snapshot.table().get(TableFields.NON_LIVE_NEWEST_REMOVED_AT))
                .isEqualTo(written.table.currentSnapshot().timestampMillis());
    }

    @Test
    void tableWithoutSnapshotHasNoFilesRatherThanUnknownOnes() {
        Snapshot snapshot = new WrittenTable(folder, 2, unpartitioned()).read();

        assertThat(snapshot.files()).isEmpty();
        assertThat(snapshot.table().get(TableFields.SNAPSHOT_ID)).isNull();
        assertThat(snapshot.table().get(TableFields.COMMIT_COUNT)).isZero();
    }

    @Test
    void nestedTypesKeepIcebergsNamesWithoutSpaces() {
        Schema schema = new Schema(
                optional(1, "tags", Types.ListType.ofOptional(3, Types.StringType.get())),
                optional(
                        2,
                        "prices",
                        Types.MapType.ofOptional(
                                4,
                                5,
                                Types.IntegerType.get(),
                                Types.StructType.of(optional(6, "net", Types.DecimalType.of(9, 2))))));

        Snapshot snapshot = new WrittenTable(folder, 2, schema, unpartitioned()).read();

        assertThat(values(snapshot, ColumnFields.SCHEMA, ColumnFields.DATA_TYPE))
                .containsExactly("list<string>", "map<int,struct<net:decimal(9,2)>>");
    }

    @Test
    void filesFromBeforePartitioningAreOnePartitionWithoutValues() {
        WrittenTable written = new WrittenTable(folder, 2, unpartitioned());
        written.append("a.parquet", 100);
        written.append("b.parquet", 100);
        assertThat(written.read().files()).allMatch(file -> file.partition() == null);

        written.table.updateSpec().addField("region").commit();
        written.append("region=north/c.parquet", 100);

        assertThat(written.read().files().stream().map(file -> file.partition()).distinct())
                .extracting(partition -> partition.values())
                .containsExactlyInAnyOrder(List.of(), List.of("north"));
    }

    @Test
    void evolvedSpecsAndSortOrdersAreAllDescribed() {
        WrittenTable written = new WrittenTable(folder, 2, BY_REGION);
        written.append("region=north/a.parquet", 100);
        written.table
                .updateSpec()
                .removeField("region")
                .addField("shard", Expressions.bucket("id", 8))
                .commit();
        written.table.replaceSortOrder().desc("amount").commit();
        var sorted = written.data("shard=3/b.parquet", 100).withSortOrder(written.table.sortOrder());
        written.table.newAppend().appendFile(sorted.build()).commit();
        written.table.updateSchema().deleteColumn("region").commit();

        Snapshot snapshot = written.read();

        assertThat(snapshot.issues()).isEmpty();
        assertThat(values(snapshot, PartitionSpecFields.SCHEMA, PartitionSpecFields.IS_DEFAULT))
                .containsExactly(false, true);
        assertThat(values(snapshot, PartitionFieldFields.SCHEMA, PartitionFieldFields.TRANSFORM))
                .containsExactly("identity", "bucket[8]");
        assertThat(values(snapshot, SortFieldFields.SCHEMA, SortFieldFields.DIRECTION))
                .containsExactly("desc");
        assertThat(snapshot.files())
                .extracting(
                        file -> file.partition().spec(),
                        file -> file.partition().values(),
                        DataFile::sortOrder)
                .containsExactlyInAnyOrder(tuple(1L, List.of("north"), 1L), tuple(2L, List.of("3"), 2L));
    }

    @Test
    void columnTotalsSkipFilesOlderThanTheColumnAndAreUnknownWithoutMetrics() {
        WrittenTable written = new WrittenTable(folder, 2, unpartitioned());
        appendWithSizes(written, "a.parquet", Map.of(1, 10L, 2, 20L));
        written.table.updateSchema().addColumn("note", Types.StringType.get()).commit();
        appendWithSizes(written, "b.parquet", Map.of(1, 1L, 2, 2L, 3, 3L, 4, 4L));

        Snapshot snapshot = written.read();

        assertThat(values(snapshot, ColumnFields.SCHEMA, ColumnFields.COMPRESSED_SIZE))
                .containsExactly(11L, 22L, null, 4L);
        assertThat(snapshot.table().get(TableFields.COLUMN_TOTALS_SOURCE)).isEqualTo("Table format");
    }

    @Test
    void statisticsGiveDistinctCountsOnlyWhileTheirSnapshotIsCurrent() {
        WrittenTable written = new WrittenTable(folder, 2, unpartitioned());
        written.append("a.parquet", 100);
        long id = written.table.currentSnapshot().snapshotId();
        var blob = new GenericBlobMetadata("apache-datasketches-theta-v1", id, 1, List.of(2), Map.of("ndv", "7"));
        var file = new GenericStatisticsFile(id, written.put("stats/a.stats", 50), 50, 40, List.of(blob));
        written.table.updateStatistics().setStatistics(file).commit();

        Snapshot snapshot = written.readAfterDays(10);
        written.append("b.parquet", 100);

        assertThat(values(snapshot, ColumnFields.SCHEMA, ColumnFields.DISTINCT_COUNT))
                .containsExactly(null, 7L, null);
        assertThat(snapshot.table().get(TableFields.RECLAIMABLE_FILE_COUNT)).isZero();
        assertThat(values(written.read(), ColumnFields.SCHEMA, ColumnFields.DISTINCT_COUNT))
                .containsOnlyNulls();
    }

    @Test
    void deletedRowsAreKnownOnlyWhereNoDeleteFileMustBeOpened() {
        WrittenTable written = new WrittenTable(folder, 2, BY_REGION);
        String single = written.append("region=a/single.parquet", 100).location();
        written.append("region=b/shared.parquet", 100);
        written.append("region=c/equal.parquet", 100);
        written.delete("region=a/d.parquet", 3, file -> file.ofPositionDeletes().withReferencedDataFile(single));
        written.delete("region=b/d.parquet", 4, FileMetadata.Builder::ofPositionDeletes);
        written.delete("region=c/d.parquet", 5, file -> file.ofEqualityDeletes(1));
        written.append("region=c/later.parquet", 100);

        Snapshot snapshot = written.read();

        assertThat(snapshot.files())
                .extracting(DataFile::path, DataFile::deletedRowCount)
                .containsExactlyInAnyOrder(
                        tuple("data/region=a/single.parquet", 3L),
                        tuple("data/region=b/shared.parquet", UNKNOWN),
                        tuple("data/region=c/equal.parquet", UNKNOWN),
                        tuple("data/region=c/later.parquet", 0L));
        assertThat(snapshot.deleteFiles())
                .extracting(
                        DeleteFile::kind,
                        DeleteFile::recordCount,
                        DeleteFile::referencedPath,
                        DeleteFile::equalityColumns)
                .containsExactlyInAnyOrder(
                        tuple("Position deletes", 3L, "data/region=a/single.parquet", null),
                        tuple("Position deletes", 4L, null, null),
                        tuple("Equality deletes", 5L, null, List.of(1L)));
        assertThat(snapshot.table().get(TableFields.UNREFERENCED_FILE_COUNT)).isZero();
    }

    @Test
    void vectorsInOnePuffinFileEachCountTheirOwnBytes() {
        WrittenTable written = new WrittenTable(folder, 3, unpartitioned());
        for (int size : List.of(20, 30)) {
            String data = written.append(size + ".parquet", 100).location();
            written.delete(
                    "v.puffin",
                    size / 10,
                    file -> file.ofPositionDeletes()
                            .withReferencedDataFile(data)
                            .withContentOffset(size - 16)
                            .withContentSizeInBytes(size));
        }

        Snapshot snapshot = written.read();

        assertThat(snapshot.files())
                .extracting(DataFile::deletedRowCount, DataFile::deletionVectorSize)
                .containsExactlyInAnyOrder(tuple(2L, 20L), tuple(3L, 30L));
        assertThat(snapshot.deleteFiles())
                .extracting(DeleteFile::kind, DeleteFile::size)
                .containsExactlyInAnyOrder(tuple("Deletion vector", 20L), tuple("Deletion vector", 30L));
        assertThat(snapshot.table().get(TableFields.STORED_LIVE_SIZE)).isEqualTo(270);
    }

    @Test
    void fileAppendedTwiceCountsOnceWithAnIssue() {
        WrittenTable written = new WrittenTable(folder, 2, unpartitioned());
        written.append("a.parquet", 100);
        written.append("a.parquet", 100);

        Snapshot snapshot = written.read();

        assertThat(snapshot.files()).hasSize(1);
        assertThat(snapshot.issues()).extracting(Issue::code).containsExactly(IssueCode.ICEBERG_FILE_REPEATED);
    }

    private static void appendWithSizes(WrittenTable written, String name, Map<Integer, Long> sizes) {
        Metrics metrics = new Metrics(10L, sizes, Map.of(), Map.of(), Map.of());
        written.table
                .newFastAppend()
                .appendFile(written.data(name, 100).withMetrics(metrics).build())
                .commit();
    }

    private static <T> List<T> values(Snapshot snapshot, TableSchema schema, Field<T> field) {
        return snapshot.rows().rows(schema).stream().map(row -> row.get(field)).toList();
    }
}
