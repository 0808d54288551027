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
import io.pqax.internal.facts.DeltaFeatures;
import java.util.List;

/** An exported table's schema in Delta's types. */
public final class DeltaSchemas {
    private DeltaSchemas() {}

    public static StructType of(TableSchema schema) {
        return new StructType(schema.fields().stream()
                .map(field -> new StructField(field.name(), typeOf(field), true))
                .toList());
    }

    /** The columns of {@code schema} that the table lacks. */
    static List<StructField> missingColumns(TableSchema schema, Snapshot table) {
        return of(schema).fields().stream()
                .filter(column -> table.getSchema().indexOf(column.getName()) < 0)
                .toList();
    }

    /**
     * Refuses a table whose protocol forbids us to write or to delete, and one in which our files would not read back
     * as written. Columns that others added stay null.
     */
    static void checkAppendable(TableSchema schema, Snapshot table) {
        String forbidden = DeltaFeatures.whyNotMaintainable(
                KernelInternals.writerVersion(table), KernelInternals.writerFeatures(table));
        if (forbidden != null) {
            throw new LayoutException(
                    schema.name(), "cannot be written. " + forbidden + " Export into another folder.");
        }
        String mapping = table.getTableProperties().getOrDefault("delta.columnMapping.mode", "none");
        if (!table.getPartitionColumnNames().isEmpty() || !mapping.equalsIgnoreCase("none")) {
            throw new LayoutException(
                    schema.name(), "is a Delta table with partitions or column mapping. Export into another folder.");
        }
        StructType existing = table.getSchema();
        for (Field<?> field : schema.fields()) {
            int index = existing.indexOf(field.name());
            boolean canBeAdded =
                    schema.isExtension() && existing.fieldNames().stream().noneMatch(field.name()::equalsIgnoreCase);
            if (index < 0 ? !canBeAdded : !existing.at(index).getDataType().equivalent(typeOf(field))) {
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
