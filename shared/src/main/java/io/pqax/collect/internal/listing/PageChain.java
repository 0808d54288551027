package io.pqax.collect.internal.listing;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import io.pqax.storage.Entry;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;

/**
 * Where a recursive listing has got to: the folders that are open, from the outermost to that of the last file, and
 * what each has shown so far. All that is below one folder comes together, so the rest of an open folder can be left to
 * listings of its own. That is how one chain of pages becomes many.
 */
@JsonAutoDetect(
        fieldVisibility = Visibility.ANY,
        getterVisibility = Visibility.NONE,
        isGetterVisibility = Visibility.NONE)
public final class PageChain {
    /** Answers {@link #levelsWorthSplitting} for a folder whose children do not fit one page. */
    static final int TOO_MANY = Integer.MAX_VALUE;

    /** The names kept for each open folder. One that has shown more cannot be split. */
    private static final int MOST_NAMES = 10_000;

    /** A split may cost this many times the pages that the chain would take, and a few listings more. */
    private static final int COST_FACTOR = 3;

    private static final int SPARE_LISTINGS = 16;

    /** Limits what a wrong guess costs: listings for each page that the chain has taken. */
    private static final int LISTINGS_A_PAGE = 64;

    /** A page that reaches more subfolders than this is among small ones, which are best left to share pages. */
    private static final int FEW_FOLDERS = 2 * COST_FACTOR;

    private List<OpenFolder> open = new ArrayList<>(List.of(new OpenFolder("")));
    private boolean isInOrder = true;

    @JsonAutoDetect(fieldVisibility = Visibility.ANY)
    private static final class OpenFolder {
        /** Relative to the listed folder. */
        private String path = "";

        private Set<String> names = new HashSet<>();
        private int subfolders;
        private int subfoldersOnPage;
        private long entries;
        private long inClosedSubfolders;
        private long inLargestSubfolder;
        private int allSubfolders = -1;

        @SuppressWarnings("UnusedMethod") // Jackson calls it.
        OpenFolder() {}

        OpenFolder(String path) {
            this.path = path;
        }

        /** Partitions are much alike. Other folders are not, so there the largest one so far says nothing of the rest. */
        double entriesOfNextSubfolder(OpenFolder current) {
            String name = Entry.nameOf(current.path);
            if (FolderNames.isValue(name)) {
                return (double) (inClosedSubfolders + current.entries) / subfolders;
            }
            return subfolders <= 2 ? 0 : (double) (inClosedSubfolders - inLargestSubfolder) / (subfolders - 2);
        }

        boolean remember(String name) {
            return names.size() > MOST_NAMES || names.add(name);
        }
    }

    void startPage() {
        open.forEach(folder -> folder.subfoldersOnPage = 0);
    }

    /** False for what lies outside the part of the listing that is left to this chain. */
    boolean covers(String path) {
        return FolderPaths.isAtOrBelow(path(0), path);
    }

    /** Makes a folder that the chain covers the innermost open one. */
    void enter(String next) {
        // A flat account allows a folder without a name, which a split would take for its parent.
        isInOrder &= !FolderPaths.segments(next).contains("");
        while (!FolderPaths.isAtOrBelow(innermost().path, next)) {
            long closed = open.remove(open.size() - 1).entries;
            innermost().inClosedSubfolders += closed;
            innermost().inLargestSubfolder = Math.max(innermost().inLargestSubfolder, closed);
        }
        for (String name : FolderPaths.segments(FolderPaths.relative(innermost().path, next))) {
            OpenFolder parent = innermost();
            isInOrder &= parent.remember(name + "/");
            parent.subfolders++;
            parent.subfoldersOnPage++;
            open.add(new OpenFolder(FolderPaths.join(parent.path, name)));
        }
    }

    /** Notes a file or shortcut of the innermost folder. */
    void see(String name) {
        innermost().remember(name);
        for (OpenFolder folder : open) {
            folder.entries++;
        }
    }

    int levels() {
        return open.size();
    }

    String path(int level) {
        return open.get(level).path;
    }

    /** What an open folder has shown, in the form of {@link ListingTask#done}. */
    Set<String> names(int level) {
        return open.get(level).names;
    }

    boolean canSplit(int levels) {
        return isInOrder && open.subList(0, levels).stream().allMatch(folder -> folder.names.size() <= MOST_NAMES);
    }

    /** Leaves the rest of the outer folders to others. */
    void dropOuter(int levels) {
        open = new ArrayList<>(open.subList(levels, open.size()));
    }

    /**
     * How many of the outer folders are best left to listings of their own; 0 to go on as one chain.
     *
     * @param countSubfolders lists one level of a folder; asked at most once for each
     */
    int levelsWorthSplitting(int pages, int pageSize, ToIntFunction<String> countSubfolders) {
        int best = 0;
        long listings = 0;
        double pagesAsChain = pages;
        for (int level = 0; level < open.size() - 1 && pageSize > 0 && canSplit(level + 1); level++) {
            OpenFolder folder = open.get(level);
            if (folder.subfoldersOnPage > FEW_FOLDERS) {
                break;
            }
            if (folder.allSubfolders < 0) {
                folder.allSubfolders = countSubfolders.applyAsInt(folder.path);
            }
            long toCome = Math.max(0, folder.allSubfolders - folder.subfolders);
            listings += toCome;
            pagesAsChain += toCome * folder.entriesOfNextSubfolder(open.get(level + 1)) / pageSize;
            if (listings > (long) LISTINGS_A_PAGE * pages) {
                break;
            }
            if (toCome > 0 && listings <= SPARE_LISTINGS + COST_FACTOR * pagesAsChain) {
                best = level + 1;
            }
        }
        return best;
    }

    private OpenFolder innermost() {
        return open.get(open.size() - 1);
    }
}
