package io.pqax.format;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Rows of several tables: a footprint's summary, or a part of one that is being collected. Not thread-safe. */
public final class RowSet {
    private final Map<TableSchema, Rows> tables = new LinkedHashMap<>();

    /** The table's rows; empty if it has none yet. */
    public Rows rows(TableSchema schema) {
        return tables.computeIfAbsent(schema, Rows::new);
    }

    public Row add(TableSchema schema) {
        return rows(schema).add();
    }

    public void put(Rows rows) {
        tables.put(rows.schema(), rows);
    }

    /** The tables that have rows. */
    public List<Rows> tables() {
        return tables.values().stream().filter(rows -> !rows.isEmpty()).toList();
    }
}
