package io.pqax.format.fields;

import io.pqax.format.Field;
import io.pqax.format.Field.Trait;
import io.pqax.format.TableSchema;
import java.util.List;

/** A semantic model that reads tables of the footprint. */
public final class ModelBindingFields {
    public static final TableSchema SCHEMA = new TableSchema("modelBindings");

    public static final Field<Long> ID = SCHEMA.id();
    public static final Field<String> MODEL_NAME = SCHEMA.text("modelName", Trait.REQUIRED, Trait.NAME);

    /** The model's workspace. Null for a model that is known only from files. */
    public static final Field<String> SERVER_NAME = SCHEMA.text("serverName", Trait.NAME);

    /** Null for a model that is known only from files. */
    public static final Field<String> MODEL_ID = SCHEMA.text("pqaz_modelId", Trait.NAME);

    public static final Field<String> WORKSPACE_ID = SCHEMA.text("pqaz_workspaceId", Trait.NAME);

    /** The capacity that the model runs on, which need not be that of its tables. */
    public static final Field<String> CAPACITY_ID = SCHEMA.text("pqaz_capacityId", Trait.NAME);

    public static final Field<String> SKU = SCHEMA.text("pqaz_sku", Trait.KEYWORD);

    /** {@code OneLake} or {@code SqlEndpoint}. Null if the definition was not read or has no Direct Lake table. */
    public static final Field<String> DIRECT_LAKE_ON = SCHEMA.text("pqaz_directLakeOn", Trait.KEYWORD);

    /** The model's Direct Lake tables, bound here or not. Null if its definition was not read. */
    public static final Field<Long> TABLE_COUNT = SCHEMA.integer("pqaz_tableCount");

    /**
     * Items of which the model may read more than its bindings show: its definition was not read, or it reads them
     * through a SQL view, by import or by DirectQuery.
     */
    public static final Field<List<Long>> PARTLY_KNOWN_SOURCES =
            SCHEMA.references("pqaz_partlyKnownSources", "sources");

    private ModelBindingFields() {}
}
