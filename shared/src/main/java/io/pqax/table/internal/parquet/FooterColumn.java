package io.pqax.table.internal.parquet;

/** A top-level column or a struct's field, as a data file declares it. */
public record FooterColumn(String name, ColumnType type, boolean isNullable) {}
