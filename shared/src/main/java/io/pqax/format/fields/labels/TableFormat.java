package io.pqax.format.fields.labels;

import io.pqax.format.Row;
import io.pqax.format.fields.TableFields;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The formats that {@code tables.format} can name. Another collector may write one that is not here. */
public enum TableFormat {
    DELTA("Delta"),
    ICEBERG("Iceberg"),
    /** A folder of Parquet files, with or without the commit files of Spark or Databricks. */
    PARQUET("Parquet"),
    VORTEX("Vortex"),
    HUDI("Hudi"),
    PAIMON("Paimon"),
    DUCKLAKE("DuckLake");

    private final String label;

    TableFormat(String label) {
        this.label = label;
    }

    /** The format of a table's row; empty if we do not know it. */
    public static Optional<TableFormat> of(Row table) {
        return ofLabel(table.get(TableFields.FORMAT));
    }

    public static Optional<TableFormat> ofLabel(@Nullable String label) {
        return Arrays.stream(values())
                .filter(format -> format.label.equals(label))
                .findFirst();
    }

    /** Its text in a footprint. */
    public String label() {
        return label;
    }

    /** Whether a table's row has this format. */
    public boolean isFormatOf(Row table) {
        return label.equals(table.get(TableFields.FORMAT));
    }
}
