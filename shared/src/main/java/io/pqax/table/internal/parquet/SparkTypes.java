package io.pqax.table.internal.parquet;

import io.pqax.table.internal.parquet.ColumnType.ArrayOf;
import io.pqax.table.internal.parquet.ColumnType.Decimal;
import io.pqax.table.internal.parquet.ColumnType.MapOf;
import io.pqax.table.internal.parquet.ColumnType.Simple;
import io.pqax.table.internal.parquet.ColumnType.Struct;
import io.pqax.table.internal.parquet.FileSchema.Node;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A Parquet schema's columns as Spark reads them, with the format's rules for older lists and maps. An annotation that
 * Spark would refuse, or that does not fit its group, is passed over.
 */
final class SparkTypes {
    private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\((\\d{1,9}),(\\d{1,9})\\)");

    private SparkTypes() {}

    static List<FooterColumn> columns(List<Node> fields) {
        return fields.stream()
                .map(field -> new FooterColumn(field.name(), fieldType(field), has(field, "OPTIONAL")))
                .toList();
    }

    private static ColumnType fieldType(Node field) {
        return has(field, "REPEATED") ? new ArrayOf(valueType(field)) : valueType(field);
    }

    /** The type of one value, whatever the node's repetition. */
    private static ColumnType valueType(Node node) {
        String annotation = Objects.requireNonNullElse(node.element().annotation(), "");
        if (node.isLeaf()) {
            return leafType(String.valueOf(node.element().physicalType()), annotation);
        }
        if (annotation.startsWith("VARIANT")) {
            return new Simple("variant");
        }
        if (node.children().size() == 1 && has(node.children().get(0), "REPEATED")) {
            Node repeated = node.children().get(0);
            List<Node> inner = repeated.children();
            if (annotation.equals("LIST")) {
                return new ArrayOf(isElement(repeated, node) ? valueType(repeated) : valueType(inner.get(0)));
            }
            if ((annotation.equals("MAP") || annotation.equals("MAP_KEY_VALUE")) && inner.size() == 2) {
                return new MapOf(fieldType(inner.get(0)), fieldType(inner.get(1)));
            }
        }
        return new Struct(columns(node.children()));
    }

    /** In a two-level list the repeated node is the element; in a three-level one it only wraps the element. */
    private static boolean isElement(Node repeated, Node list) {
        return repeated.children().size() != 1
                || has(repeated.children().get(0), "REPEATED")
                || repeated.name().equals("array")
                || repeated.name().equals(list.name() + "_tuple");
    }

    private static boolean has(Node node, String repetition) {
        return repetition.equals(node.element().repetition());
    }

    private static ColumnType leafType(String physicalType, String annotation) {
        Matcher decimal = DECIMAL.matcher(annotation);
        if (decimal.matches()) {
            return new Decimal(Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
        }
        return switch (annotation) {
            case "UNKNOWN" -> ColumnType.VOID;
            case "STRING", "UTF8", "ENUM", "JSON" -> new Simple("string");
            case "DATE" -> new Simple("date");
            case "INTEGER(8, SIGNED)", "INT_8" -> new Simple("byte");
            case "INTEGER(16, SIGNED)", "INT_16", "INTEGER(8, UNSIGNED)", "UINT_8" -> new Simple("short");
            case "INTEGER(32, UNSIGNED)", "UINT_32" -> new Simple("long");
            case "INTEGER(64, UNSIGNED)", "UINT_64" -> new Decimal(20, 0);
            case "TIMESTAMP(MILLIS, UTC)", "TIMESTAMP(MICROS, UTC)", "TIMESTAMP_MILLIS", "TIMESTAMP_MICROS" ->
                new Simple("timestamp");
            case "TIMESTAMP(MILLIS, LOCAL)", "TIMESTAMP(MICROS, LOCAL)" -> new Simple("timestamp_ntz");
            default -> new Simple(plainName(physicalType));
        };
    }

    private static String plainName(String physicalType) {
        return switch (physicalType) {
            case "BOOLEAN" -> "boolean";
            case "INT32" -> "integer";
            case "INT64" -> "long";
            case "INT96" -> "timestamp";
            case "FLOAT" -> "float";
            case "DOUBLE" -> "double";
            default -> "binary";
        };
    }
}
