package io.pqax.collect.internal.listing;

import io.pqax.collect.internal.listing.ListingTask.Purpose;
import io.pqax.storage.Entry;
import io.pqax.table.internal.MetadataFolders;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One page of a listing of one level. Each subfolder becomes a task of its own. */
final class LevelPage implements PageHandler {
    private final ListingStep step;
    private final ListingTask task;
    private final BlockRecorder blocks;
    private final List<String> subfolders = new ArrayList<>();

    LevelPage(ListingStep step, ListingTask task, BlockRecorder blocks) {
        this.step = step;
        this.task = task;
        this.blocks = blocks;
    }

    @Override
    public void accept(Entry entry) {
        if (entry.kind() == Entry.Kind.FOLDER) {
            // A flat account can name a folder twice, on different pages.
            if (task.done().add(entry.path() + "/")) {
                subfolders.add(entry.path());
            }
        } else if (!task.done().contains(entry.path())) {
            blocks.add(task.folder(), entry.path(), entry);
        }
    }

    @Override
    public List<ListingTask> followUps(@Nullable String continuation) {
        boolean isSearch = task.purpose() == Purpose.SEARCH_BEHIND_SHORTCUT;
        boolean looksLikeTable = isSearch
                && subfolders.stream()
                        .anyMatch(name -> MetadataFolders.mayMarkTable(name)
                                || FolderNames.isPartition(name)
                                || FolderNames.isDate(name));
        Purpose purpose = looksLikeTable ? Purpose.TABLES_BEHIND_SHORTCUT : task.purpose();
        List<ListingTask> tasks = new ArrayList<>();
        for (String name : subfolders) {
            String folder = FolderPaths.join(task.folder(), name);
            if (step.isShortcut(task, folder)) {
                continue;
            }
            if (step.skips(task, folder)
                    || (isSearch && !looksLikeTable && !step.reach().searchesBehindShortcut(folder))) {
                blocks.addSkipped(folder);
            } else {
                blocks.addFolder(folder);
                tasks.add(
                        FolderPaths.isAtOrBelow(folder, task.splitDownTo())
                                ? ListingTask.split(task.item(), folder, purpose, task.splitDownTo())
                                : step.taskFor(task.item(), folder, purpose));
            }
        }
        if (continuation != null) {
            tasks.add(task.next(continuation));
        }
        return tasks;
    }
}
