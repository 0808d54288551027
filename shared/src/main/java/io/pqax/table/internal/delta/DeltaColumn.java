package io.pqax.table.internal.delta;

import static io.pqax.format.Unknown.UNKNOWN;

import io.pqax.internal.BinaryReader;
import io.pqax.internal.BinaryWriter;
import io.pqax.table.internal.delta.actions.JsonStruct;
import io.pqax.table.internal.delta.actions.LogException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A top-level column of a schema, without its default or generation expression.
 *
 * @param physicalName its name in files, statistics and partition values
 */
public record DeltaColumn(
        String name,
        String type,
        @Nullable Boolean isNullable,
        @Nullable String comment,
        long fieldId,
        String physicalName,
        boolean isIdentity) {

    /** Ids and physical names count only while column mapping is on, as {@code isMapped} says. */
    public static List<DeltaColumn> parseSchema(String schemaString, boolean isMapped) {
        List<DeltaColumn> columns = new ArrayList<>();
        for (JsonStruct field : fieldsOf(JsonStruct.parse(schemaString))) {
            String name = nameOf(field);
            JsonStruct metadata = field.child("metadata");
            JsonStruct mapping = isMapped ? metadata : null;
            columns.add(new DeltaColumn(
                    name,
                    appendType(new StringBuilder(), field.value("type")).toString(),
                    field.flag("nullable"),
                    metadata == null ? null : metadata.text("comment"),
                    mapping == null ? UNKNOWN : mapping.count("delta.columnMapping.id"),
                    Objects.requireNonNullElse(
                            mapping == null ? null : mapping.text("delta.columnMapping.physicalName"), name),
                    metadata != null && metadata.value("delta.identity.start") != null));
        }
        return columns;
    }

    public static DeltaColumn read(BinaryReader in) {
        return new DeltaColumn(
                in.readText(),
                in.readText(),
                in.readNullableFlag(),
                in.readNullableText(),
                in.readLong(),
                in.readText(),
                in.readFlag());
    }

    public void write(BinaryWriter out) {
        out.writeText(name).writeText(type).writeFlag(isNullable).writeText(comment);
        out.writeLong(fieldId).writeText(physicalName).writeFlag(isIdentity);
    }

    private static StringBuilder appendType(StringBuilder text, @Nullable Object type) {
        if (type instanceof String primitive) {
            return text.append(primitive);
        }
        JsonStruct nested = JsonStruct.from(type);
        String kind = nested == null ? null : nested.text("type");
        if (nested == null || kind == null) {
            throw new LogException("A field has no type.");
        }
        return switch (kind) {
            case "struct" -> appendFields(text.append("struct<"), nested).append('>');
            case "array" ->
                appendType(text.append("array<"), nested.value("elementType")).append('>');
            case "map" -> {
                appendType(text.append("map<"), nested.value("keyType")).append(',');
                yield appendType(text, nested.value("valueType")).append('>');
            }
            case "udt" -> appendType(text, nested.value("sqlType"));
            default -> text.append(kind);
        };
    }

    private static StringBuilder appendFields(StringBuilder text, JsonStruct struct) {
        String separator = "";
        for (JsonStruct field : fieldsOf(struct)) {
            appendType(text.append(separator).append(nameOf(field)).append(':'), field.value("type"));
            separator = ",";
        }
        return text;
    }

    private static List<JsonStruct> fieldsOf(JsonStruct struct) {
        if (!(struct.value("fields") instanceof List<?> elements)) {
            throw new LogException("A struct has no list of fields.");
        }
        List<JsonStruct> fields = new ArrayList<>();
        for (Object element : elements) {
            JsonStruct field = JsonStruct.from(element);
            if (field == null) {
                throw new LogException("A field is not a JSON object.");
            }
            fields.add(field);
        }
        return fields;
    }

    private static String nameOf(JsonStruct field) {
        String name = field.text("name");
        if (name == null) {
            throw new LogException("A field has no name.");
        }
        return name;
    }
}
