package io.pqax.collect.internal.listing;

import io.pqax.collect.Selection;
import io.pqax.collect.internal.listing.ListingTask.Purpose;
import io.pqax.table.internal.MetadataFolders;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which folders a listing leaves out, and which shortcuts it enters to find tables. */
record ListingReach(Selection selection) {
    /** A shortcut may lead to a petabyte in another cloud, so by default it is searched only this far down. */
    private static final int DEPTH_BEHIND_SHORTCUTS = 4;

    /** A table's metadata is always listed, since it decides whether a pattern applies to the table's other folders. */
    boolean skips(Item item, String folder) {
        if (!selection.hasPatterns() || FolderPaths.segments(folder).stream().anyMatch(MetadataFolders::mayMarkTable)) {
            return false;
        }
        List<String> names = item.namesOf(folder);
        if (selection.excludes(item.name(), names)) {
            return true;
        }
        if (item.layout() == Item.Layout.FOLDER || selection.takes(item.name(), names)) {
            return false;
        }
        return item.hasInTables(folder) ? names.size() > 1 : !selection.mentions(names.get(0));
    }

    /** How to list what is behind a shortcut that lies in no table; null to leave it. */
    @Nullable
    Purpose behindShortcut(Item item, String folder) {
        List<String> names = item.namesOf(folder);
        if (skips(item, folder)) {
            return null;
        }
        return switch (item.layout()) {
            case FABRIC -> item.hasInTables(folder) && names.size() <= 2 ? Purpose.TABLES_BEHIND_SHORTCUT : null;
            case FOLDER ->
                searchesBehindShortcut(folder) && !names.contains(Item.FILES) ? Purpose.SEARCH_BEHIND_SHORTCUT : null;
            case NO_TABLES -> null;
        };
    }

    boolean searchesBehindShortcut(String folder) {
        List<String> names = FolderPaths.segments(folder);
        int depth = selection.maxDepth() == Selection.DEFAULT_DEPTH ? DEPTH_BEHIND_SHORTCUTS : selection.maxDepth();
        return names.size() <= depth && names.stream().noneMatch(FolderNames::isScratch);
    }
}
