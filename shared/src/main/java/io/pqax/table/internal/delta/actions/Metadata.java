package io.pqax.table.internal.delta.actions;

import io.pqax.internal.BinaryReader;
import io.pqax.internal.BinaryWriter;
import io.pqax.table.internal.TableProperties;
import io.pqax.table.internal.delta.DeltaColumn;
import io.pqax.table.internal.delta.DeltaSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A {@code metaData} action, with no data value unless they were asked for.
 *
 * @param schemaProblem why there are no columns; null if the schema was parsed
 */
public record Metadata(
        @Nullable String id,
        @Nullable String description,
        long createdAt,
        Map<String, String> properties,
        List<String> partitionColumns,
        List<DeltaColumn> columns,
        @Nullable String schemaProblem) {

    static Metadata of(Struct metadata, boolean dataValues) {
        Map<String, String> properties = metadata.map("configuration");
        String schema = metadata.text("schemaString");
        List<DeltaColumn> columns = List.of();
        String problem = schema == null ? "The metaData action has none." : null;
        try {
            if (schema != null) {
                columns = DeltaColumn.parseSchema(schema, DeltaSettings.mapsColumns(properties));
            }
        } catch (LogException damaged) {
            problem = damaged.getMessage();
        }
        String description = metadata.text("description");
        return new Metadata(
                metadata.text("id"),
                "".equals(description) ? null : description,
                metadata.time("createdTime"),
                TableProperties.recorded(properties, dataValues),
                metadata.texts("partitionColumns"),
                columns,
                problem);
    }

    static Metadata read(BinaryReader in) {
        List<DeltaColumn> columns = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            columns.add(DeltaColumn.read(in));
        }
        return new Metadata(
                in.readNullableText(),
                in.readNullableText(),
                in.readLong(),
                CompactValues.readMap(in),
                CompactValues.readTexts(in),
                columns,
                in.readNullableText());
    }

    void write(BinaryWriter out) {
        out.writeLong(columns.size());
        columns.forEach(column -> column.write(out));
        out.writeText(id).writeText(description).writeLong(createdAt);
        CompactValues.writeMap(out, properties);
        CompactValues.writeTexts(out, partitionColumns);
        out.writeText(schemaProblem);
    }
}
