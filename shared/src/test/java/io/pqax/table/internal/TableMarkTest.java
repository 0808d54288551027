package io.pqax.table.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.format.fields.labels.TableFormat;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableMarkTest {
    @ParameterizedTest
    @CsvSource({
        "_delta_log/00000000000000000000.json, '', DELTA",
        "a/b/_delta_log/_sidecars/s.parquet, a/b, DELTA",
        "t/metadata/v1.metadata.json, t, ICEBERG",
        "t/.hoodie/metadata/.hoodie/hoodie.properties, t, HUDI",
        "shop.db/t/schema/schema-12, shop.db/t, PAIMON",
        "t/_spark_metadata/9.compact, t, PARQUET",
        "main/t/day=1/ducklake-0198f0a1-7c3b-7d12-8a55-3f2e1d0c9b8a.parquet, main/t, DUCKLAKE"
    })
    void aFileMarksTheFolderOfItsTable(String path, String folder, TableFormat format) {
        assertThat(TableMark.of(path)).isEqualTo(new TableMark(folder, format));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "t/part-0.parquet",
                "t/my_delta_log/0.json",
                "t/_delta_log",
                "t/v1.metadata.json",
                "t/schema/schema-v2.json",
                "t/day/.hoodie_partition_metadata",
                "t/ducklake-notes.parquet"
            })
    void aSimilarNameMarksNothing(String path) {
        assertThat(TableMark.of(path)).isNull();
    }
}
