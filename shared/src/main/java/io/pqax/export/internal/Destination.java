package io.pqax.export.internal;

import io.pqax.format.TableSchema;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** An export's folder in one format, for the time of one batch of footprints. */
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
     * @return the ids of the footprints, less those that another export completed first
     */
    Set<String> add(List<StagedFootprint> footprints);

    /** Keeps the tables that were added to healthy, and returns what failed. */
    default List<String> tidy() {
        return List.of();
    }
}
