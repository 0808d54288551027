package io.pqax.collect.internal.listing;

import io.pqax.storage.Entry;
import io.pqax.storage.PagedStore;
import io.pqax.storage.StorageException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One page of a recursive listing. Small folders go on sharing the chain of pages. It is split where it runs among
 * large ones, and goes around a shortcut or a large excluded folder.
 */
final class RecursivePage implements PageHandler {
    private final ListingStep step;
    private final ListingTask task;
    private final PageChain chain;
    private final BlockRecorder blocks;
    private int entries;
    private int avoidedEntries;
    private boolean hasLeftItsPart;

    /** The folder of the last file, relative to the listed folder and to the item. */
    private @Nullable String folder;

    private String folderInItem = "";

    /** The shortcut or excluded folder that the last file lies in, relative to the listed folder. */
    private @Nullable String avoided;

    RecursivePage(ListingStep step, ListingTask task, PageChain chain, BlockRecorder blocks) {
        this.step = step;
        this.task = task;
        this.chain = chain;
        this.blocks = blocks;
        chain.startPage();
    }

    /** Leaves the rest of the chain's outer folders to listings of one level. */
    static List<ListingTask> restOf(ListingTask task, PageChain chain, int levels) {
        List<ListingTask> tasks = new ArrayList<>();
        for (int level = 0; level < levels; level++) {
            String folder = FolderPaths.join(task.folder(), chain.path(level));
            tasks.add(ListingTask.oneLevel(task.item(), folder, task.purpose(), chain.names(level)));
        }
        return tasks;
    }

    @Override
    public void accept(Entry entry) {
        entries++;
        String path = entry.path();
        if (entry.kind() == Entry.Kind.FOLDER) {
            if (chain.covers(path) && outermostAvoided(path) == null) {
                blocks.addFolder(FolderPaths.join(task.folder(), path));
            }
            return;
        }
        int slash = path.lastIndexOf('/');
        if (folder == null || folder.length() != Math.max(0, slash) || !path.startsWith(folder)) {
            if (!enter(FolderPaths.parent(path))) {
                return;
            }
        }
        if (avoided == null) {
            String name = path.substring(slash + 1);
            chain.see(ListingTask.doneName(name, entry));
            blocks.add(folderInItem, name, entry);
        } else {
            avoidedEntries++;
        }
    }

    @Override
    public List<ListingTask> followUps(@Nullable String continuation) {
        if (continuation == null || hasLeftItsPart) {
            return List.of();
        }
        int above = chain.levels() - 1;
        if (avoided != null && step.isShortcut(task, FolderPaths.join(task.folder(), avoided))) {
            if (!chain.canSplit(above)) {
                throw new StorageException(
                        StorageException.Reason.FAILED,
                        "The listing leads into a shortcut and cannot go around it, as too many files lie beside it.");
            }
            return restOf(task, chain, above);
        }
        if (avoided != null && 2 * avoidedEntries > entries && chain.canSplit(above)) {
            return restOf(task, chain, above);
        }
        ListingTask next = task.next(continuation);
        int levels = chain.levelsWorthSplitting(next.page(), entries, this::countSubfolders);
        List<ListingTask> tasks = restOf(task, chain, levels);
        if (avoided == null || levels < above) {
            chain.dropOuter(levels);
            tasks.add(next);
        }
        return tasks;
    }

    /** False if the folder is no longer this chain's to list. */
    private boolean enter(String next) {
        if (!chain.covers(next)) {
            hasLeftItsPart = true;
            return false;
        }
        folder = next;
        folderInItem = FolderPaths.join(task.folder(), next);
        if (avoided == null || !FolderPaths.isAtOrBelow(avoided, next)) {
            avoided = outermostAvoided(next);
            if (avoided != null && !step.isShortcut(task, FolderPaths.join(task.folder(), avoided))) {
                blocks.addSkipped(FolderPaths.join(task.folder(), avoided));
            }
            chain.enter(avoided == null ? next : avoided);
        }
        return true;
    }

    private @Nullable String outermostAvoided(String path) {
        String above = "";
        for (String name : step.avoidsNothing() ? List.<String>of() : FolderPaths.segments(path)) {
            above = FolderPaths.join(above, name);
            String inItem = FolderPaths.join(task.folder(), above);
            if (step.isShortcut(task, inItem) || step.skips(task, inItem)) {
                return above;
            }
        }
        return null;
    }

    /** Only a guide to whether to split, so a failure here just means not to. */
    private int countSubfolders(String path) {
        Set<String> subfolders = new HashSet<>();
        try {
            String more = step.store(task)
                    .page(FolderPaths.join(task.folder(), path), false, PagedStore.FIRST_PAGE, entry -> {
                        if (entry.kind() == Entry.Kind.FOLDER) {
                            subfolders.add(entry.path());
                        }
                    });
            return more == null ? subfolders.size() : PageChain.TOO_MANY;
        } catch (StorageException failure) {
            return PageChain.TOO_MANY;
        }
    }
}
