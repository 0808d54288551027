package io.pqax.measure;

import io.pqax.format.Field;
import io.pqax.format.TableSchema;
import java.util.Map;

/** Counts, and sums over the tables that have the value. {@code depths} counts the tables at each depth. */
public final class CollectionMeasureFields {
    public static final TableSchema SCHEMA = new TableSchema("collectionMeasures");

    public static final Field<Long> SOURCES = SCHEMA.integer("sources");
    public static final Field<Long> TABLES = SCHEMA.integer("tables");
    public static final Field<Long> COLUMNS = SCHEMA.integer("columns");
    public static final Field<Long> FILES = SCHEMA.integer("files");
    public static final Field<Long> FILE_SIZE = SCHEMA.integer("fileSize");
    public static final Field<Long> ROW_COUNT = SCHEMA.integer("rowCount");
    public static final Field<Double> FOOTPRINT = SCHEMA.number("footprint");
    public static final Field<Double> WASTE = SCHEMA.number("waste");
    public static final Field<Double> OVERHEAD = SCHEMA.number("overhead");
    public static final Field<Map<String, Object>> DEPTHS = SCHEMA.object("depths", new TableSchema("depths"));

    private CollectionMeasureFields() {}
}
