package io.pqax.format.fields;

import io.pqax.format.Field;
import io.pqax.format.Field.Trait;
import io.pqax.format.TableSchema;

/** One way in which a table is or was partitioned. */
public final class PartitionSpecFields {
    public static final TableSchema SCHEMA = new TableSchema("partitionSpecs");

    public static final Field<Long> ID = SCHEMA.id();
    public static final Field<Long> TABLE = SCHEMA.reference("table", "tables", Trait.REQUIRED);
    public static final Field<Long> SPEC_ID = SCHEMA.integer("specId");
    public static final Field<Boolean> IS_DEFAULT = SCHEMA.flag("isDefault");

    private PartitionSpecFields() {}
}
