package io.pqax.table.internal;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Which table properties a footprint records. People keep anything in them, secrets included. */
public final class TableProperties {
    private static final String CONSTRAINT = "delta.constraints.";

    /** The settings of table formats and engines. */
    private static final Pattern DEFINED = Pattern.compile(
            "(delta|parquet|write|read|commit|history|gc|compatibility|schema\\.name-mapping|spark\\.sql\\.parquet"
                    + "|pipelines|io\\.unitycatalog|spark\\.(microsoft|databricks)\\.delta)\\..+|format-version",
            Pattern.CASE_INSENSITIVE);

    private static final Pattern SECRET =
            Pattern.compile("secret|passw|token|credential|encryption|[._-]key$", Pattern.CASE_INSENSITIVE);

    private TableProperties() {}

    /**
     * Without data values, constraints are left out, and the value is empty where it may be private: for a property
     * that no format or engine defines, one named like a secret, and a URL.
     */
    public static Map<String, String> recorded(Map<String, String> properties, boolean dataValues) {
        if (dataValues) {
            return properties;
        }
        Map<String, String> recorded = new LinkedHashMap<>();
        properties.forEach((name, value) -> {
            if (!name.regionMatches(true, 0, CONSTRAINT, 0, CONSTRAINT.length())) {
                boolean isSetting =
                        DEFINED.matcher(name).matches() && !SECRET.matcher(name).find();
                recorded.put(name, isSetting && !value.contains("://") ? value : "");
            }
        });
        return recorded;
    }
}
