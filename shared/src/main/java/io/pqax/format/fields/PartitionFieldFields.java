package io.pqax.format.fields;

import io.pqax.format.Field;
import io.pqax.format.Field.Trait;
import io.pqax.format.TableSchema;
import java.util.List;

/** One level of a partition spec. */
public final class PartitionFieldFields {
    public static final TableSchema SCHEMA = new TableSchema("partitionFields");

    public static final Field<Long> PARTITION_SPEC =
            SCHEMA.reference("partitionSpec", "partitionSpecs", Trait.REQUIRED);
    public static final Field<Long> POSITION = SCHEMA.integer("position", Trait.REQUIRED);
    public static final Field<String> NAME = SCHEMA.text("name", Trait.NAME);
    public static final Field<List<Long>> SOURCE_COLUMNS = SCHEMA.references("sourceColumns", "columns");
    public static final Field<String> TRANSFORM = SCHEMA.text("transform");

    private PartitionFieldFields() {}
}
