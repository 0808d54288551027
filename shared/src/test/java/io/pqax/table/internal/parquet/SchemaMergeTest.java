package io.pqax.table.internal.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.format.RowSet;
import io.pqax.format.fields.ColumnFields;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.table.internal.Issue;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaMergeTest {
    private final RowSet rows = new RowSet();
    private final List<Issue> issues = new ArrayList<>();

    /** The columns afterwards, a nullable one with a question mark. */
    private List<String> merge(String... newestFirst) {
        List<FileSchema> schemas = Stream.of(newestFirst)
                .map(fields -> TestFiles.ours(TestFiles.withFields(fields)).schema())
                .toList();
        SchemaMerge.addColumns(rows, schemas, issues::add);
        return rows.rows(ColumnFields.SCHEMA).stream()
                .map(row -> row.get(ColumnFields.NAME) + " " + row.get(ColumnFields.DATA_TYPE)
                        + (row.getOr(ColumnFields.IS_NULLABLE, false) ? "?" : ""))
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    required int32 a (INTEGER(8,true));                                          | byte
                    required int32 a (INTEGER(16,false));                                        | integer
                    required int64 a (INTEGER(64,false));                                        | decimal(20,0)
                    optional int96 a;                                                            | timestamp?
                    required int64 a (TIMESTAMP(MILLIS,false));                                  | timestamp_ntz
                    required binary a (ENUM);                                                    | string
                    required fixed_len_byte_array(9) a (DECIMAL(18,2));                          | decimal(18,2)
                    repeated int32 a;                                                            | array<integer>
                    required group a (LIST) { repeated int64 item; }                             | array<long>
                    required group a (LIST) { repeated group bag { optional float x; } }         | array<float>
                    required group a (LIST) { repeated group array { optional float x; } }       | array<struct<x:float>>
                    required group a (LIST) { repeated group a_tuple { optional float x; } }     | array<struct<x:float>>
                    required group a (LIST) { repeated group b (LIST) { repeated float x; } }    | array<array<float>>
                    required group a (MAP) { repeated group m { required int32 k; optional double v; } } | map<integer,double>
                    required group a (MAP_KEY_VALUE) { repeated group m { required int32 k; required binary v; } } | map<integer,binary>
                    required group a { optional boolean b; repeated int32 c; }                   | struct<b:boolean,c:array<integer>>
                    """)
    void fieldHasSparksTypeName(String field, String type) {
        assertThat(merge(field)).containsExactly("a " + type);
    }

    @Test
    void columnThatOnlySomeFilesHaveIsNullable() {
        assertThat(merge("required int32 a; required int32 b;", "required int32 c; required int32 a;"))
                .containsExactly("a integer", "b integer?", "c integer?");
        assertThat(issues).isEmpty();
    }

    @Test
    void structsGainFieldsAndDecimalsWiden() {
        assertThat(merge(
                        "repeated group s { required int32 d (DECIMAL(9,2)); }",
                        "repeated group s { required int32 x; required int64 d (DECIMAL(18,2)); }"))
                .containsExactly("s array<struct<d:decimal(18,2),x:integer>>");
    }

    @Test
    void typesThatCannotMergeAreOneIssueAndTheNewestStands() {
        assertThat(merge("required int32 a;", "required binary a;", "required float a;"))
                .containsExactly("a integer");
        assertThat(issues).extracting(Issue::code).containsExactly(IssueCode.SCHEMAS_CONFLICT);
    }

    @Test
    void existingRowsKeepTheirPlaceAndPartitionColumnsTheirType() {
        merge("required int32 a;");
        rows.add(ColumnFields.SCHEMA)
                .set(ColumnFields.NAME, "p")
                .set(ColumnFields.DATA_TYPE, "date")
                .set(ColumnFields.IS_PARTITION_COLUMN, true);

        assertThat(merge("required int32 a;", "required int32 b; required binary p; required int32 a;"))
                .containsExactly("a integer", "p date", "b integer?");
    }
}
