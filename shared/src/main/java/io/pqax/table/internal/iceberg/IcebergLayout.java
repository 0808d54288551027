package io.pqax.table.internal.iceberg;

import io.pqax.format.Row;
import io.pqax.format.Unknown;
import io.pqax.format.fields.ColumnFields;
import io.pqax.format.fields.PartitionFieldFields;
import io.pqax.format.fields.PartitionSpecFields;
import io.pqax.format.fields.SortFieldFields;
import io.pqax.format.fields.SortOrderFields;
import io.pqax.table.internal.Partition;
import io.pqax.table.internal.Snapshot;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.NullOrder;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.SortField;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** Writes a table's columns, partition specs and sort orders, and finds their rows by Iceberg's ids. */
final class IcebergLayout {
    private final Snapshot snapshot;
    private final Map<Integer, Row> columnsByField = new HashMap<>();
    private final Map<Integer, Long> specRows = new HashMap<>();
    private final Map<Long, Long> orderRows = new HashMap<>();
    private final Map<Partition, Partition> partitions = new HashMap<>();

    IcebergLayout(TableMetadata metadata, Snapshot snapshot) {
        this.snapshot = snapshot;
        NameMapping mapping = nameMapping(metadata);
        metadata.schema().columns().forEach(field -> addColumn(field, mapping.find(field.fieldId())));
        snapshot.setColumns(Snapshot.Columns.DECLARED);
        snapshot.hiddenColumns().add(MetadataColumns.ROW_ID.name());
        snapshot.hiddenColumns().add(MetadataColumns.LAST_UPDATED_SEQUENCE_NUMBER.name());
        if (metadata.specs().stream().anyMatch(spec -> !spec.fields().isEmpty())) {
            metadata.specs().forEach(spec -> addSpec(spec, spec.specId() == metadata.defaultSpecId()));
        }
        if (metadata.sortOrders().stream().anyMatch(SortOrder::isSorted)) {
            metadata.sortOrders().forEach(order -> addOrder(order, order.orderId() == metadata.defaultSortOrderId()));
        }
    }

    /** The top-level column that is or holds this field; null once it was dropped. */
    @Nullable
    Row column(int fieldId) {
        return columnsByField.get(fieldId);
    }

    List<Long> columnIds(List<Integer> fieldIds) {
        return fieldIds.stream()
                .map(columnsByField::get)
                .filter(Objects::nonNull)
                .map(Row::id)
                .distinct()
                .toList();
    }

    /** Null in a table that was never partitioned. */
    @Nullable
    Partition partition(int specId, List<@Nullable String> values) {
        Long spec = specRows.get(specId);
        return spec == null ? null : partitions.computeIfAbsent(new Partition(spec, values), first -> first);
    }

    long sortOrder(long orderId) {
        return Unknown.unbox(orderRows.get(orderId));
    }

    static String typeName(Type type) {
        if (type instanceof Types.StructType struct) {
            return struct.fields().stream()
                    .map(field -> field.name() + ":" + typeName(field.type()))
                    .collect(Collectors.joining(",", "struct<", ">"));
        }
        if (type instanceof Types.ListType list) {
            return "list<" + typeName(list.elementType()) + ">";
        }
        if (type instanceof Types.MapType map) {
            return "map<" + typeName(map.keyType()) + "," + typeName(map.valueType()) + ">";
        }
        return type.toString().replace(", ", ",");
    }

    private void addColumn(Types.NestedField field, @Nullable MappedField mapped) {
        Row column = snapshot.addChild(ColumnFields.SCHEMA)
                .set(ColumnFields.FIELD_ID, field.fieldId())
                .set(ColumnFields.NAME, field.name())
                .set(ColumnFields.DATA_TYPE, typeName(field.type()))
                .set(ColumnFields.IS_NULLABLE, field.isOptional())
                .set(ColumnFields.IS_PARTITION_COLUMN, false)
                .set(ColumnFields.DESCRIPTION, field.doc());
        TypeUtil.indexById(Types.StructType.of(field)).keySet().forEach(id -> columnsByField.put(id, column));
        if (mapped != null) {
            // Imported files have no field ids and use the names of their time, so no mapped name counts as stale.
            mapped.names().stream()
                    .filter(name -> !name.equals(field.name()))
                    .findFirst()
                    .ifPresent(name -> column.set(ColumnFields.PHYSICAL_NAME, name));
            snapshot.hiddenColumns().addAll(mapped.names().size() > 1 ? mapped.names() : List.of());
        }
    }

    private void addSpec(PartitionSpec spec, boolean isDefault) {
        long id = snapshot.addChild(PartitionSpecFields.SCHEMA)
                .set(PartitionSpecFields.SPEC_ID, spec.specId())
                .set(PartitionSpecFields.IS_DEFAULT, isDefault)
                .id();
        specRows.put(spec.specId(), id);
        long position = 0;
        for (PartitionField field : spec.fields()) {
            snapshot.rows()
                    .add(PartitionFieldFields.SCHEMA)
                    .set(PartitionFieldFields.PARTITION_SPEC, id)
                    .set(PartitionFieldFields.POSITION, position++)
                    .set(PartitionFieldFields.NAME, field.name())
                    .set(PartitionFieldFields.TRANSFORM, field.transform().toString())
                    .set(PartitionFieldFields.SOURCE_COLUMNS, columnIds(List.of(field.sourceId())));
            Row source = column(field.sourceId());
            if (source != null && isDefault && !field.transform().isVoid()) {
                source.set(ColumnFields.IS_PARTITION_COLUMN, true);
            }
        }
    }

    private void addOrder(SortOrder order, boolean isDefault) {
        long id = snapshot.addChild(SortOrderFields.SCHEMA)
                .set(SortOrderFields.ORDER_ID, order.orderId())
                .set(SortOrderFields.IS_DEFAULT, isDefault)
                .id();
        orderRows.put((long) order.orderId(), id);
        for (int position = 0; position < order.fields().size(); position++) {
            SortField field = order.fields().get(position);
            Row source = column(field.sourceId());
            if (source != null) {
                boolean nullsFirst = field.nullOrder() == NullOrder.NULLS_FIRST;
                snapshot.rows()
                        .add(SortFieldFields.SCHEMA)
                        .set(SortFieldFields.SORT_ORDER, id)
                        .set(SortFieldFields.POSITION, position)
                        .set(SortFieldFields.SOURCE_COLUMN, source.id())
                        .set(SortFieldFields.TRANSFORM, field.transform().toString())
                        .set(SortFieldFields.DIRECTION, field.direction().name().toLowerCase(Locale.ROOT))
                        .set(SortFieldFields.NULL_ORDER, nullsFirst ? "nulls-first" : "nulls-last");
            }
        }
    }

    private static NameMapping nameMapping(TableMetadata metadata) {
        String json = metadata.property(TableProperties.DEFAULT_NAME_MAPPING, "[]");
        try {
            return MetadataParsing.safely(() -> NameMappingParser.fromJson(json));
        } catch (NotReadException unreadable) {
            return NameMapping.empty();
        }
    }
}
