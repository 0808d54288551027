package io.pqax.collect.internal.listing;

import io.pqax.format.Row;
import io.pqax.format.RowSet;
import io.pqax.format.fields.SourceFields;
import io.pqax.format.fields.labels.ItemKind;
import java.util.List;
import java.util.Map;

/**
 * A row of {@code sources}: a Fabric item, a folder or a share.
 *
 * @param location as the footprint shows it
 * @param address what opens it; an ADLS location cannot hold every workspace's name
 */
public record Item(
        ItemKind kind,
        String workspace,
        String name,
        String location,
        String address,
        Map<String, String> identifiers,
        Layout layout,
        Shortcuts shortcuts) {
    public static final String TABLES = "Tables";
    public static final String FILES = "Files";

    /** Where its tables can be. */
    public enum Layout {
        /** In {@code Tables}, with or without a schema, and in any other folder at any depth. */
        FABRIC,
        /** At any depth. The folder itself may be one. */
        FOLDER,
        /** Nowhere. */
        NO_TABLES
    }

    /** What is known of OneLake shortcuts at or above the item, and of those in it. */
    public enum Shortcuts {
        SHOWN,
        /** A shortcut would look like a plain folder. */
        NOT_SHOWN,
        /** The item's own folder is a shortcut, or lies below one. */
        BEHIND_ONE
    }

    /** Adds its row to a footprint's summary. */
    public Row addTo(RowSet summary) {
        return summary.add(SourceFields.SCHEMA)
                .set(SourceFields.KIND, kind.label())
                .set(SourceFields.NAME, name)
                .set(SourceFields.LOCATION, location)
                .set(SourceFields.IDENTIFIERS, identifiers.isEmpty() ? null : identifiers)
                .set(SourceFields.WORKSPACE, workspace);
    }

    /** A folder's path as a table there would be named, and as patterns match it: without {@code Tables}. */
    public List<String> namesOf(String folder) {
        List<String> path = FolderPaths.segments(folder);
        return hasInTables(folder) ? path.subList(1, path.size()) : path;
    }

    /** Whether only a sample of the footers in a folder is read, as under {@code Files}. */
    public boolean isSampled(String folder) {
        return layout == Layout.FABRIC && !hasInTables(folder);
    }

    /** Whether a folder is the {@code Tables} of a Fabric item, or below it. */
    public boolean hasInTables(String folder) {
        return layout == Layout.FABRIC && FolderPaths.isAtOrBelow(TABLES, folder);
    }
}
