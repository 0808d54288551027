package io.pqax.measure;

import io.pqax.format.Field;
import io.pqax.format.TableSchema;

/** The measures of a column, whose {@code id} the row has. */
public final class ColumnMeasureFields {
    public static final TableSchema SCHEMA = new TableSchema("columnMeasures");

    public static final Field<Long> ID = SCHEMA.integer("id");
    public static final Field<Long> TABLE = SCHEMA.integer("table");
    public static final Field<String> TABLE_LABEL = SCHEMA.text("tableLabel");
    public static final Field<String> NAME = SCHEMA.text("name");
    public static final Field<String> LABEL = SCHEMA.text("label");
    public static final Field<Double> NULL_SHARE = SCHEMA.number("nullShare");
    public static final Field<Double> COMPRESSION_RATIO = SCHEMA.number("compressionRatio");
    public static final Field<Double> DICTIONARY_SHARE = SCHEMA.number("dictionaryShare");
    public static final Field<Double> DICTIONARY_FALLBACK_SHARE = SCHEMA.number("dictionaryFallbackShare");
    public static final Field<Double> AVERAGE_VALUE_LENGTH = SCHEMA.number("averageValueLength");
    public static final Field<Double> FILES_WITHOUT_COLUMN_SHARE = SCHEMA.number("filesWithoutColumnShare");

    private ColumnMeasureFields() {}
}
