package io.pqax.format.fields.own;

import io.pqax.format.Field;
import io.pqax.format.Field.Trait;
import io.pqax.format.TableSchema;

/** The Fabric workspace that was collected. It has one row if Fabric told the workspace's name and id, or else none. */
public final class WorkspaceFields {
    public static final TableSchema SCHEMA = new TableSchema("pqaz_workspaces");

    public static final Field<String> WORKSPACE_ID = SCHEMA.text("workspaceId", Trait.REQUIRED, Trait.NAME);
    public static final Field<String> NAME = SCHEMA.text("name", Trait.REQUIRED, Trait.NAME);
    public static final Field<String> CAPACITY_ID = SCHEMA.text("capacityId", Trait.NAME);
    public static final Field<String> CAPACITY_NAME = SCHEMA.text("capacityName", Trait.NAME);

    /** As Fabric spells it, such as F64. It may be one that this version does not know. */
    public static final Field<String> SKU = SCHEMA.text("sku", Trait.KEYWORD);

    public static final Field<String> DOMAIN_ID = SCHEMA.text("domainId", Trait.NAME);
    public static final Field<String> DOMAIN_NAME = SCHEMA.text("domainName", Trait.NAME);

    /** True if every lakehouse's shortcuts were listed. */
    public static final Field<Boolean> HAS_ALL_SHORTCUTS = SCHEMA.flag("hasAllShortcuts");

    /** True if every search for models was answered, so that a model without a binding reads nothing here. */
    public static final Field<Boolean> HAS_ALL_MODELS = SCHEMA.flag("hasAllModels");

    private WorkspaceFields() {}
}
