package io.pqax.table.internal.delta;

import static io.pqax.table.internal.delta.MemoryTable.issues;
import static io.pqax.table.internal.delta.MemoryTable.livePaths;
import static io.pqax.table.internal.delta.TestLog.METADATA;
import static io.pqax.table.internal.delta.TestLog.add;
import static io.pqax.table.internal.delta.TestLog.features;
import static io.pqax.table.internal.delta.TestLog.field;
import static io.pqax.table.internal.delta.TestLog.metadata;
import static io.pqax.table.internal.delta.TestLog.struct;
import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.format.Row;
import io.pqax.format.fields.ColumnFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.table.internal.DataFile;
import io.pqax.table.internal.Partition;
import io.pqax.table.internal.Snapshot;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MetadataTest {
    private static final String MAPPED = field(
            "Day", "`date`", "`delta.columnMapping.id`:7,`delta.columnMapping.physicalName`:`col-7`,`comment`:`When`");

    private final MemoryTable table = new MemoryTable();

    private static Row firstColumn(Snapshot snapshot) {
        return snapshot.rows().rows(ColumnFields.SCHEMA).row(0);
    }

    @Test
    void nestedTypesKeepTheSchemasOwnNames() {
        String map = "{`type`:`map`,`keyType`:`string`,`valueType`:{`type`:`array`,`elementType`:`decimal(12,2)`}}";
        String type = struct(field("v", "{`type`:`udt`,`sqlType`:`variant`}", ""), field("m", map, ""));

        Snapshot snapshot = table.create(metadata("", "", field("s", type, ""))).snapshot();

        assertThat(firstColumn(snapshot).get(ColumnFields.DATA_TYPE))
                .isEqualTo("struct<v:variant,m:map<string,array<decimal(12,2)>>>");
    }

    @Test
    void columnMappingKeysPartitionsAndClusteringByPhysicalName() {
        Snapshot snapshot = table.create(
                        metadata("'day'", "'delta.columnMapping.mode':'id'", MAPPED),
                        "{'domainMetadata':{'domain':'delta.clustering','configuration':'{`clusteringColumns`:[[`col-7`]]}'}}",
                        "{'domainMetadata':{'domain':'gone','removed':false}}",
                        add("a", "'partitionValues':{'col-7':'monday'}"))
                .commit(1, "{'domainMetadata':{'domain':'gone','removed':true}}")
                .snapshot();

        assertThat(firstColumn(snapshot))
                .returns(7L, column -> column.get(ColumnFields.FIELD_ID))
                .returns("col-7", column -> column.get(ColumnFields.PHYSICAL_NAME))
                .returns("When", column -> column.get(ColumnFields.DESCRIPTION))
                .returns(true, column -> column.get(ColumnFields.IS_PARTITION_COLUMN));
        assertThat(snapshot.files()).extracting(DataFile::partition).containsOnly(new Partition(1, List.of("monday")));
        assertThat(snapshot.table().get(TableFields.CLUSTERING_COLUMNS)).containsExactly(1L);
        assertThat(snapshot.table().get(TableFields.DELTA)).containsEntry("domains", List.of("delta.clustering"));
    }

    @Test
    void physicalNamesLeftAfterMappingWasTurnedOffAreIgnored() {
        Row column = firstColumn(table.create(metadata("", "'delta.columnMapping.mode':'none'", MAPPED))
                .snapshot());

        assertThat(column.get(ColumnFields.PHYSICAL_NAME)).isNull();
        assertThat(column.get(ColumnFields.FIELD_ID)).isNull();
    }

    @Test
    void rowTrackingColumnsAreNeeded() {
        String properties = "'delta.rowTracking.materializedRowIdColumnName':'_id',"
                + "'delta.rowTracking.materializedRowCommitVersionColumnName':'_version'";

        assertThat(table.create(metadata("", properties, field("id")))
                        .snapshot()
                        .hiddenColumns())
                .containsExactly("_id", "_version");
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "'secret'", "'{}'", "'{`fields`:[{`name`:`secret`}]}'", "'{`fields`:[1]}'"})
    void aSchemaThatIsAbsentOrDamagedLeavesTheColumnsUnknownAndTheFilesKnown(String schema) {
        Snapshot snapshot = table.create("{'metaData':{'schemaString':" + schema + "}}", add("a"))
                .snapshot();

        assertThat(snapshot.columns()).isEqualTo(Snapshot.Columns.UNKNOWN);
        assertThat(issues(snapshot)).containsExactly(IssueCode.DELTA_SCHEMA_NOT_PARSED);
        assertThat(snapshot.issues().toString()).doesNotContain("secret");
        assertThat(livePaths(snapshot)).containsExactly("a");
    }

    @Test
    void aTimeInMicrosecondsIsUnknownAndALoneSurrogateIsReplaced() {
        Row row = table.create(METADATA.replace("'id':'t'", "'createdTime':1700000000000000,'description':'a\\ud800'"))
                .snapshot()
                .table();

        assertThat(row.get(TableFields.CREATED_AT)).isNull();
        assertThat(row.get(TableFields.DESCRIPTION)).isEqualTo("a?");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "{'protocol':{'minReaderVersion':4,'minWriterVersion':7}}",
                "{'protocol':{'minReaderVersion':3,'minWriterVersion':7,'readerFeatures':['future']}}"
            })
    void anAbsentOrUnknownProtocolIsAnIssueAndFreesNothing(String protocol) {
        Snapshot snapshot =
                table.commit(0, protocol, METADATA).store("f.parquet").snapshot();

        assertThat(issues(snapshot)).containsExactly(IssueCode.DELTA_PROTOCOL_UNKNOWN);
        assertThat(snapshot.table().get(TableFields.RECLAIMABLE_SIZE)).isNull();
    }

    @Test
    void unpublishedCommitsMakeTheTableBehindAndNoFileDead() {
        table.create(features("'catalogManaged'"))
                .text("_delta_log/_staged_commits/00000000000000000001.4cb9708e.json", add("f.parquet"))
                .store("f.parquet");

        Snapshot snapshot = table.snapshot();

        assertThat(issues(snapshot)).containsExactly(IssueCode.DELTA_LOG_MAY_BE_BEHIND);
        assertThat(snapshot.table().get(TableFields.UNREFERENCED_FILE_SIZE)).isNull();
        assertThat(snapshot.table().get(TableFields.RECLAIMABLE_SIZE)).isNull();
        assertThat(table.requests()).containsExactly("0.json");
        assertThat(table.commit(1, add("f.parquet")).snapshot().issues()).isEmpty();
    }
}
