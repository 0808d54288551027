package io.pqax.export.internal;

import io.pqax.format.TableSchema;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** An export's folder in one format, for the time of one export. */
public interface Destination {
    /** The footprints that the table of footprints has. */
    Set<String> footprintIds();

    default boolean contains(String footprintId) {
        return footprintIds().contains(footprintId);
    }

    TableWriter newWriter(TableSchema schema, Path file);

    /**
     * Checks the layout of every table, then adds the rows that an earlier attempt has not.
     *
     * @param tables the last one is the table of footprints
     * @return false if another export completed the footprint first
     */
    boolean add(String footprintId, List<StagedTable> tables);

    /** Keeps the tables that were added to healthy, and returns what failed. */
    default List<String> tidy() {
        return List.of();
    }
}
