package io.pqax.format.fields;

import io.pqax.format.Field;
import io.pqax.format.Field.Trait;
import io.pqax.format.TableSchema;
import java.util.Map;

/** A place that holds tables: a Fabric item, a folder or a share. */
public final class SourceFields {
    public static final TableSchema SCHEMA = new TableSchema("sources");

    public static final Field<Long> ID = SCHEMA.id();
    public static final Field<String> KIND = SCHEMA.text("kind", Trait.REQUIRED);
    public static final Field<String> NAME = SCHEMA.text("name", Trait.NAME);
    public static final Field<String> LOCATION = SCHEMA.text("location", Trait.NAME);
    public static final Field<Map<String, String>> IDENTIFIERS = SCHEMA.map("identifiers", Trait.NAME);

    /** Fabric's ids in lower case, which outlast a rename. Null unless Fabric told them or the source was given so. */
    public static final Field<String> WORKSPACE_ID = SCHEMA.text("pqaz_workspaceId", Trait.NAME);

    public static final Field<String> ITEM_ID = SCHEMA.text("pqaz_itemId", Trait.NAME);

    /** The name of the workspace, or of the folder or server that stands for one. */
    public static final Field<String> WORKSPACE = SCHEMA.text("pqaz_workspace", Trait.NAME);

    private SourceFields() {}
}
