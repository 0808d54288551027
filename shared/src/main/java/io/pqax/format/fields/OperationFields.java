package io.pqax.format.fields;

import io.pqax.format.Field;
import io.pqax.format.Field.Trait;
import io.pqax.format.TableSchema;

/** The commits read that name one operation. */
public final class OperationFields {
    public static final TableSchema SCHEMA = new TableSchema("operations");

    public static final Field<Long> TABLE = SCHEMA.reference("table", "tables", Trait.REQUIRED);
    public static final Field<String> NAME = SCHEMA.text("name", Trait.REQUIRED);
    public static final Field<Long> COMMIT_COUNT = SCHEMA.integer("commitCount");
    public static final Field<Long> LAST_AT = SCHEMA.timestamp("lastAt");

    private OperationFields() {}
}
