package io.pqax.format.fields.own;

import io.pqax.format.Field;
import io.pqax.format.Field.Trait;
import io.pqax.format.TableSchema;

/** Context that a collection had to go without. Unlike an issue, a note leaves every measured figure whole. */
public final class NoteFields {
    public static final TableSchema SCHEMA = new TableSchema("pqaz_notes");

    public static final Field<String> CODE = SCHEMA.text("code", Trait.REQUIRED, Trait.KEYWORD);

    /** What is missing and how to supply it. It can name models and items. */
    public static final Field<String> MESSAGE = SCHEMA.text("message", Trait.MESSAGE);

    private NoteFields() {}
}
