package io.pqax.collect.internal.listing;

import io.pqax.storage.Entry;
import io.pqax.storage.PagedStore;
import io.pqax.storage.StorageException;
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

    @Override
    public void accept(Entry entry) {
        entries++;
        String path = entry.path();
        if (entry.kind() == Entry.Kind.FOLDER) {
            if (outermostAvoided(path) == null) {
                blocks.addFolder(FolderPaths.join(task.folder(), path));
            }
            return;
        }
        int slash = path.lastIndexOf('/');
        if (folder == null || folder.length() != Math.max(0, slash) || !path.startsWith(folder)) {
            enter(FolderPaths.parent(path));
        }
        if (avoided == null) {
            chain.countEntry();
            blocks.add(folderInItem, path.substring(slash + 1), entry);
        } else {
            chain.countAvoided();
        }
    }

    @Override
    public List<ListingTask> followUps(@Nullable String continuation) {
        if (continuation == null) {
            return List.of();
        }
        if (avoided != null
                && (chain.isMostlyAvoided() || step.isShortcut(task, FolderPaths.join(task.folder(), avoided)))) {
            return step.split(task, FolderPaths.parent(avoided));
        }
        ListingTask next = task.next(continuation);
        String large = chain.folderWorthSplitting(next.page(), entries, path -> {
            step.ahead().start(step.store(task), next);
            return countSubfolders(path);
        });
        return large == null ? List.of(next) : step.split(task, large);
    }

    private void enter(String next) {
        folder = next;
        folderInItem = FolderPaths.join(task.folder(), next);
        if (avoided == null || !FolderPaths.isAtOrBelow(avoided, next)) {
            avoided = outermostAvoided(next);
            if (avoided != null && !step.isShortcut(task, FolderPaths.join(task.folder(), avoided))) {
                blocks.addSkipped(FolderPaths.join(task.folder(), avoided));
            }
            chain.enter(avoided == null ? next : avoided);
        }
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
