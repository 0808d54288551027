package io.pqax.format.fields.own;

import io.pqax.format.Field;
import io.pqax.format.Field.Trait;
import io.pqax.format.TableSchema;
import java.util.List;

/** A OneLake shortcut that lies in an item of the footprint, or that leads to one from another workspace. */
public final class ShortcutFields {
    public static final TableSchema SCHEMA = new TableSchema("pqaz_shortcuts");

    /** The item that holds the shortcut. Null if that item is not in the footprint. */
    public static final Field<Long> SOURCE = SCHEMA.reference("source", "sources");

    public static final Field<String> WORKSPACE_NAME = SCHEMA.text("workspaceName", Trait.NAME);
    public static final Field<String> ITEM_ID = SCHEMA.text("itemId", Trait.REQUIRED, Trait.NAME);
    public static final Field<String> ITEM_NAME = SCHEMA.text("itemName", Trait.NAME);

    /** Within its item, such as {@code Tables/dbo/orders}. */
    public static final Field<String> PATH = SCHEMA.text("path", Trait.REQUIRED, Trait.PATH);

    /** As Fabric spells it, such as {@code OneLake} or {@code AdlsGen2}. */
    public static final Field<String> TARGET_TYPE = SCHEMA.text("targetType", Trait.KEYWORD);

    /** Where it leads: by ids in OneLake, and as {@code abfss://} in Azure. Null if Fabric does not show it. */
    public static final Field<String> TARGET = SCHEMA.text("target", Trait.PATH);

    /** The footprint's tables that lie at or below the target. */
    public static final Field<List<Long>> TARGET_TABLES = SCHEMA.references("targetTables", "tables");

    private ShortcutFields() {}
}
