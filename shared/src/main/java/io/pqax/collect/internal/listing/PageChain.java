package io.pqax.collect.internal.listing;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import io.pqax.storage.Entry;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Where a recursive listing has got to: the folders that are open, from the outermost to that of the last file. It
 * guesses from them whether many listings would be quicker than this one. No total rests on the guess, so the entries
 * may come in any order.
 */
@JsonAutoDetect(
        fieldVisibility = Visibility.ANY,
        getterVisibility = Visibility.NONE,
        isGetterVisibility = Visibility.NONE)
public final class PageChain {
    /** Answers {@link #folderWorthSplitting} for a folder whose children do not fit one page. */
    static final int TOO_MANY = Integer.MAX_VALUE;

    /** The id of no chain. */
    static final long NONE = 0;

    /** A chain of more pages than this is given up only if at least as many are expected to follow. */
    private static final int FEW_PAGES = 16;

    /** A split may cost this many times the pages that the chain would take, and a few listings more. */
    private static final int COST_FACTOR = 3;

    private static final int SPARE_LISTINGS = 16;

    /** Limits what a wrong guess costs: listings for each page that the chain has taken. */
    private static final int LISTINGS_A_PAGE = 64;

    /** A page that reaches more subfolders than this is among small ones, which are best left to share pages. */
    private static final int FEW_FOLDERS = 2 * COST_FACTOR;

    private long id;
    private List<OpenFolder> open = new ArrayList<>(List.of(new OpenFolder("")));
    private boolean hasNamelessFolder;
    private long avoidedEntries;

    @JsonAutoDetect(fieldVisibility = Visibility.ANY)
    private static final class OpenFolder {
        /** Relative to the listed folder. */
        private String path = "";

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
    }

    static PageChain start() {
        PageChain chain = new PageChain();
        chain.id = ThreadLocalRandom.current().nextLong(NONE + 1, Long.MAX_VALUE);
        return chain;
    }

    long id() {
        return id;
    }

    void startPage() {
        open.forEach(folder -> folder.subfoldersOnPage = 0);
    }

    /** Makes a folder the innermost open one. */
    void enter(String next) {
        // A flat account allows a folder without a name, which a split would take for its parent.
        hasNamelessFolder |= FolderPaths.segments(next).contains("");
        while (!FolderPaths.isAtOrBelow(innermost().path, next)) {
            long closed = open.remove(open.size() - 1).entries;
            innermost().inClosedSubfolders += closed;
            innermost().inLargestSubfolder = Math.max(innermost().inLargestSubfolder, closed);
        }
        for (String name : FolderPaths.segments(FolderPaths.relative(innermost().path, next))) {
            OpenFolder parent = innermost();
            parent.subfolders++;
            parent.subfoldersOnPage++;
            open.add(new OpenFolder(FolderPaths.join(parent.path, name)));
        }
    }

    /** Notes a file or shortcut of the innermost folder. */
    void countEntry() {
        for (OpenFolder folder : open) {
            folder.entries++;
        }
    }

    /** Notes an entry behind a shortcut or in an excluded folder. */
    void countAvoided() {
        avoidedEntries++;
    }

    /** Whether the unwanted entries have cost more than listing the others again would. */
    boolean isMostlyAvoided() {
        return avoidedEntries > open.get(0).entries;
    }

    /** The folder of the last file. */
    String position() {
        return innermost().path;
    }

    /**
     * The innermost open folder whose subfolders are best listed on their own; null to go on as one chain.
     *
     * @param countSubfolders lists one level of a folder; asked at most once for each
     */
    @Nullable
    String folderWorthSplitting(int pages, int pageSize, ToIntFunction<String> countSubfolders) {
        String best = null;
        long listings = 0;
        double pagesToCome = 0;
        for (int level = 0; level < open.size() - 1 && pageSize > 0 && !hasNamelessFolder; level++) {
            OpenFolder folder = open.get(level);
            if (folder.subfoldersOnPage > FEW_FOLDERS) {
                break;
            }
            if (folder.allSubfolders < 0) {
                folder.allSubfolders = countSubfolders.applyAsInt(folder.path);
            }
            long toCome = Math.max(0, folder.allSubfolders - folder.subfolders);
            listings += folder.allSubfolders;
            pagesToCome += toCome * folder.entriesOfNextSubfolder(open.get(level + 1)) / pageSize;
            if (listings > (long) LISTINGS_A_PAGE * pages) {
                break;
            }
            // The pages so far are lost by a split.
            boolean isAffordable = pages + listings <= SPARE_LISTINGS + COST_FACTOR * (pages + pagesToCome);
            if (toCome > 0 && isAffordable && (pages <= FEW_PAGES || pagesToCome >= pages)) {
                best = folder.path;
            }
        }
        return best;
    }

    private OpenFolder innermost() {
        return open.get(open.size() - 1);
    }
}
