package io.pqax.table.internal.parquet;

import static io.pqax.format.Unknown.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.table.internal.parquet.thrift.Bounds;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BoundsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    BOOLEAN              |                         | 01               | true
                    INT32                |                         | 2efbffff         | -1234
                    INT32                | UINT_32                 | 2efbffff         | 4294966062
                    INT32                | DATE                    | 2efbffff         | 1966-08-16
                    INT32                | DATE                    | ffffff7f         |
                    INT32                | DECIMAL(9,2)            | 2efbffff         | -12.34
                    INT32                | DECIMAL(9,2000000000)   | 05000000         |
                    INT64                |                         | 2efbffff         |
                    INT64                | INTEGER(64, UNSIGNED)   | 7929edffffffffff | 18446744073708317049
                    INT64                | TIMESTAMP_MILLIS        | 7929edffffffffff | 1969-12-31T23:39:25.433000
                    INT64                | TIMESTAMP(MICROS, UTC)  | 7929edffffffffff | 1969-12-31T23:59:58.765433
                    INT64                | TIMESTAMP(MICROS, UTC)  | ffffffffffffff7f |
                    INT64                | TIMESTAMP(NANOS, LOCAL) | d302964900000000 | 1970-01-01T00:00:01.2345678
                    FLOAT                |                         | cdcc8c3f         | 1.1
                    FLOAT                |                         | f9021550         | 1E+10
                    FLOAT                |                         | 00000080         | -0
                    DOUBLE               |                         | 000000205fa00242 | 10000000000
                    DOUBLE               |                         | 691d554d1075ef3e | 1.5E-05
                    DOUBLE               |                         | 000000000000f0ff | -Infinity
                    BYTE_ARRAY           |                         | 6162             | ab
                    BYTE_ARRAY           |                         | fffe61           | 0xfffe61
                    BYTE_ARRAY           | DECIMAL(9,2)            | 6162             | 249.30
                    FIXED_LEN_BYTE_ARRAY |                         | 6162             | 0x6162
                    """)
    void boundIsSpelledAsTheReferenceDoesOrIsNull(String type, String annotation, String hex, String expected) {
        Leaf leaf = new Leaf(List.of("a"), type, UNKNOWN, annotation, null, UNKNOWN, UNKNOWN);

        assertThat(Bounds.spell(leaf, HexFormat.of().parseHex(hex))).isEqualTo(expected);
    }
}
