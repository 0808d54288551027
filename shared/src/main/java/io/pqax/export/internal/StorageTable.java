package io.pqax.export.internal;

import io.pqax.export.ExportOptions;
import io.pqax.format.Field;
import io.pqax.format.Row;
import io.pqax.format.Rows;
import io.pqax.format.TableSchema;
import io.pqax.measure.Measures;
import io.pqax.measure.StorageClass;
import io.pqax.measure.Usage;
import io.pqax.measure.UsageTotal;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;

/** The export's {@code pqaz_storage}: a row for each table and folder, with its own bytes and not its children's. */
final class StorageTable {
    private static final TableSchema SCHEMA = new TableSchema("pqaz_storage");

    /** The same from night to night, so that a query can find the newest footprint of each source. */
    private static final Field<String> TARGET = SCHEMA.text("target");

    private static final Field<String> WORKSPACE = SCHEMA.text("workspace");
    private static final Field<String> WORKSPACE_ID = SCHEMA.text("workspaceId");
    private static final Field<String> ITEM = SCHEMA.text("item");
    private static final Field<String> KIND = SCHEMA.text("kind");
    private static final Field<String> NAME = SCHEMA.text("name");
    private static final Field<Long> TABLE = SCHEMA.reference("table", "tables");
    private static final Field<String> TEAM = SCHEMA.text("team");
    private static final Field<Long> STORED_SIZE = SCHEMA.integer("storedSize");
    private static final Map<StorageClass, Field<Long>> CLASS_SIZES = declareClasses();
    private static final Field<Long> SOFT_DELETED_SIZE = SCHEMA.integer("softDeletedSize");
    private static final Field<Boolean> IS_AT_LEAST = SCHEMA.flag("isAtLeast");
    private static final Field<Double> MONTHLY_COST = SCHEMA.number("monthlyCost");
    private static final Field<String> CURRENCY = SCHEMA.text("currency");

    private StorageTable() {}

    static Rows rowsOf(Measures measures, ExportOptions options) {
        Rows rows = new Rows(SCHEMA);
        String workspaceId = measures.workspaceId();
        String target = Objects.requireNonNullElse(
                options.target(), Objects.requireNonNullElse(workspaceId, measures.workspace()));
        for (Usage node : Usage.of(measures, options.prices(), options.teams()).nodes()) {
            // A workspace has a row only to say that its files outside tables are unknown.
            if (node.kind() == Usage.Kind.TABLE
                    || node.kind() == Usage.Kind.FOLDER
                    || node.own().isAtLeast()) {
                Row row = node.kind() == Usage.Kind.TABLE ? node.row() : null;
                addSizes(
                        node.own(),
                        rows.add()
                                .set(TARGET, target)
                                .set(WORKSPACE, node.workspace())
                                .set(WORKSPACE_ID, workspaceId)
                                .set(ITEM, node.item())
                                .set(KIND, node.kind().label())
                                .set(NAME, node.name())
                                .set(TABLE, row == null ? null : Long.valueOf(row.id()))
                                .set(TEAM, node.team())
                                .set(CURRENCY, options.prices().currency()));
            }
        }
        return rows;
    }

    private static void addSizes(UsageTotal own, Row row) {
        row.set(IS_AT_LEAST, own.isAtLeast());
        if (!own.isUnknown()) {
            CLASS_SIZES.forEach((storageClass, field) -> row.set(
                    field,
                    storageClass == StorageClass.RECLAIMABLE
                            ? own.reclaimableSize()
                            : Long.valueOf(own.size(storageClass))));
            row.set(STORED_SIZE, own.storedSize())
                    .set(SOFT_DELETED_SIZE, own.softDeletedSize())
                    .set(MONTHLY_COST, own.monthlyCost());
        }
    }

    private static Map<StorageClass, Field<Long>> declareClasses() {
        Map<StorageClass, Field<Long>> fields = new EnumMap<>(StorageClass.class);
        for (StorageClass storageClass : StorageClass.values()) {
            fields.put(storageClass, SCHEMA.integer(storageClass.key() + "Size"));
        }
        return fields;
    }
}
