package io.pqax.collect;

import java.util.List;

/**
 * How the folders that are no table by their metadata are treated. Patterns are those of a {@link Selection}, but stand
 * for the very folder that they match and not for what is below it.
 *
 * @param datasets folders whose subfolders are all values of one dataset, whatever they look like
 * @param notDatasets folders whose subfolders are never taken for dates, ids or bare values
 * @param filesFooters the most footers read of a table outside an item's {@code Tables}; 0 for all
 * @param tiers whether a second listing, through the Blob API, asks for tiers and soft-deleted files
 */
public record FolderOptions(List<String> datasets, List<String> notDatasets, int filesFooters, boolean tiers) {
    /** As many reads as one listing costs. */
    public static final int FILES_FOOTERS = 16;

    public static final FolderOptions DEFAULT = new FolderOptions(List.of(), List.of(), FILES_FOOTERS, false);

    public FolderOptions {
        if (filesFooters < 0) {
            throw new IllegalArgumentException("The footers read under Files must be 0, for all, or more.");
        }
    }

    public boolean isDataset(String source, List<String> path) {
        return Selection.matchesExactly(datasets, source, path);
    }

    public boolean isNoDataset(String source, List<String> path) {
        return Selection.matchesExactly(notDatasets, source, path);
    }
}
