package io.pqax.table.internal.parquet;

import java.util.Arrays;
import java.util.stream.Collectors;

/** A Parquet file of INT64 columns, written by parquet-java. */
public final class LongColumns {
    private LongColumns() {}

    public static byte[] file(int rows, String... columns) {
        String fields = Arrays.stream(columns)
                .map(name -> "optional int64 " + name + ";")
                .collect(Collectors.joining());
        return TestFiles.write(
                fields,
                rows,
                (row, number) -> Arrays.stream(columns).forEach(name -> row.add(name, (long) number)),
                writer -> writer);
    }
}
