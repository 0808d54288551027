package io.pqax.format.fields;

import io.pqax.format.Field;
import io.pqax.format.Field.Trait;
import io.pqax.format.TableSchema;

/** A problem that a collection met and went on after. */
public final class IssueFields {
    public static final TableSchema SCHEMA = new TableSchema("issues");

    public static final Field<Long> TABLE = SCHEMA.reference("table", "tables");
    public static final Field<String> PATH = SCHEMA.text("path", Trait.NAME);
    public static final Field<String> CODE = SCHEMA.text("code", Trait.REQUIRED);
    public static final Field<String> MESSAGE = SCHEMA.text("message");

    private IssueFields() {}
}
