package io.pqax.export.internal.delta;

import io.delta.kernel.Snapshot;
import io.delta.kernel.types.BooleanType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DateType;
import io.delta.kernel.types.DoubleType;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import io.delta.kernel.types.TimestampType;
import io.pqax.export.LayoutException;
import io.pqax.format.Field;
import io.pqax.format.TableSchema;

/** An exported table's schema in Delta's types. */
public final class DeltaSchemas {
    private DeltaSchemas() {}

    public static StructType of(TableSchema schema) {
        return new StructType(schema.fields().stream()
                .map(field -> new StructField(field.name(), typeOf(field), true))
                .toList());
    }

    /** Refuses a table in which our files would not read back as written. Columns that others added stay null. */
    static void checkAppendable(TableSchema schema, Snapshot table) {
        String mapping = table.getTableProperties().getOrDefault("delta.columnMapping.mode", "none");
        if (!table.getPartitionColumnNames().isEmpty() || !mapping.equalsIgnoreCase("none")) {
            throw new LayoutException(
                    schema.name(), "is a Delta table with partitions or column mapping. Export into another folder.");
        }
        StructType existing = table.getSchema();
        for (Field<?> field : schema.fields()) {
            int index = existing.indexOf(field.name());
            if (index < 0 || !existing.at(index).getDataType().equivalent(typeOf(field))) {
                throw new LayoutException(
                        schema.name(),
                        "is a Delta table without the " + typeOf(field) + " column " + field.name()
                                + ". Add the column, or export into another folder.");
            }
        }
    }

    private static DataType typeOf(Field<?> field) {
        return switch (field.type()) {
            case INTEGER -> LongType.LONG;
            case TIMESTAMP -> TimestampType.TIMESTAMP;
            case DATE -> DateType.DATE;
            case NUMBER -> DoubleType.DOUBLE;
            case BOOLEAN -> BooleanType.BOOLEAN;
            default -> StringType.STRING;
        };
    }
}
