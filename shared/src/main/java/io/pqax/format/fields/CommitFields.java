package io.pqax.format.fields;

import io.pqax.format.Field;
import io.pqax.format.Field.Trait;
import io.pqax.format.TableSchema;
import java.util.Map;

/** A commit or snapshot of a table's history. */
public final class CommitFields {
    public static final TableSchema SCHEMA = new TableSchema("commits");

    public static final Field<Long> TABLE = SCHEMA.reference("table", "tables", Trait.REQUIRED);
    public static final Field<String> COMMIT_ID = SCHEMA.text("commitId", Trait.REQUIRED);
    public static final Field<String> PARENT_ID = SCHEMA.text("parentId");
    public static final Field<Long> TIMESTAMP = SCHEMA.timestamp("timestamp");
    public static final Field<String> OPERATION = SCHEMA.text("operation");
    public static final Field<String> ENGINE = SCHEMA.text("engine");
    public static final Field<Boolean> IS_BLIND_APPEND = SCHEMA.flag("isBlindAppend");
    public static final Field<Map<String, String>> METRICS = SCHEMA.map("metrics");
    public static final Field<Map<String, String>> PARAMETERS = SCHEMA.map("parameters", Trait.DATA_VALUE);

    private CommitFields() {}
}
