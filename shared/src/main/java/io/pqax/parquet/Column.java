package io.pqax.parquet;

/** A top-level column or a struct's field, as a data file declares it. */
public record Column(String name, ColumnType type, boolean isNullable) {}
