package io.pqax.format.fields;

import io.pqax.format.Field;
import io.pqax.format.TableSchema;

/** The members of a distribution. */
public final class DistributionFields {
    public static final TableSchema SCHEMA = new TableSchema("distribution");

    public static final Field<Long> COUNT = SCHEMA.integer("count");
    public static final Field<Long> SUM = SCHEMA.integer("sum");
    public static final Field<Long> MINIMUM = SCHEMA.integer("minimum");
    public static final Field<Long> FIRST_QUARTILE = SCHEMA.integer("firstQuartile");
    public static final Field<Long> MEDIAN = SCHEMA.integer("median");
    public static final Field<Long> THIRD_QUARTILE = SCHEMA.integer("thirdQuartile");
    public static final Field<Long> MAXIMUM = SCHEMA.integer("maximum");

    private DistributionFields() {}
}
