package io.pqax.collect.internal.discover;

import io.pqax.collect.internal.discover.TableRef.Role;
import io.pqax.format.fields.IssueCode;
import io.pqax.storage.Entry;
import io.pqax.storage.StorageException;
import io.pqax.storage.Store;
import io.pqax.table.internal.MetadataFolders;
import io.pqax.table.internal.folder.DataFolder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What is directly in a folder, and whether that makes it a table. */
record FolderContents(Store store, List<Entry> entries) {
    /** Listings spent on telling partitions from folders of tables. Deletions can leave many empty partitions. */
    private static final int MOST_LOOKS = 32;

    static FolderContents list(Store folder) {
        return new FolderContents(folder, folder.children(""));
    }

    /** Null if the folder is no table. */
    @Nullable
    Role tableRole() {
        if (isLogged()) {
            return Role.LOGGED;
        }
        boolean holdsData = visibleFolders().isEmpty() ? hasDataFiles() : isPartitioned();
        return holdsData ? Role.DATA_FOLDER : null;
    }

    List<Entry> folders() {
        return entries.stream().filter(entry -> !entry.isFile()).toList();
    }

    /** The subfolders in which the search goes on. Beside a table's partitions there may be others. */
    List<Entry> foldersToSearch(@Nullable Role role) {
        return visibleFolders().stream()
                .filter(folder ->
                        role == null || (role == Role.DATA_FOLDER && !DataFolder.isPartitionFolder(folder.path())))
                .toList();
    }

    /** An issue if this folder, which is no table, has files of its own whose bytes are then counted nowhere. */
    Discovered looseFiles(TableRef folder) {
        if (hasDataFiles()) {
            return Discovered.passedOver(
                    folder,
                    IssueCode.FORMAT_UNKNOWN,
                    "The data files directly in this folder were passed over, because it also has subfolders that are"
                            + " not partitions. Move them into a folder of their own to have them counted.");
        }
        if (visibleFolders().isEmpty() && entries.stream().anyMatch(entry -> entry.isFile() && !isHidden(entry))) {
            return Discovered.passedOver(
                    folder,
                    IssueCode.FORMAT_UNKNOWN,
                    "The folder was passed over: it holds no Delta, Iceberg, Parquet or Vortex table. Exclude it to"
                            + " silence this.");
        }
        return Discovered.NOTHING;
    }

    private List<Entry> visibleFolders() {
        return folders().stream().filter(folder -> !isHidden(folder)).toList();
    }

    private boolean isLogged() {
        return hasFolder(MetadataFolders.DELTA_LOG) || hasIcebergMetadata();
    }

    private boolean hasFolder(String name) {
        return entries.stream()
                .anyMatch(entry -> !entry.isFile() && entry.path().equals(name));
    }

    private boolean hasIcebergMetadata() {
        return hasFolder(MetadataFolders.ICEBERG)
                && store.children(MetadataFolders.ICEBERG).stream()
                        .anyMatch(entry -> entry.isFile() && MetadataFolders.isIcebergMetadataFile(entry.path()));
    }

    private boolean hasDataFiles() {
        return entries.stream().anyMatch(entry -> entry.isFile() && TableFormats.isData(entry));
    }

    /**
     * Folders such as {@code tenant=a} can also be or hold Delta or Iceberg tables. The first with any file decides. In
     * doubt they are partitions, whose values then stay out of tables' names.
     */
    private boolean isPartitioned() {
        Deque<String> unseen = visibleFolders().stream()
                .map(Entry::path)
                .filter(DataFolder::isPartitionFolder)
                .collect(Collectors.toCollection(ArrayDeque::new));
        if (unseen.isEmpty()) {
            return false;
        }
        for (int looks = 0; looks < MOST_LOOKS && !unseen.isEmpty(); looks++) {
            String folder = unseen.pop();
            FolderContents inside = listIfPossible(folder);
            if (inside.isLogged()) {
                return false;
            }
            if (inside.entries.stream().anyMatch(entry -> entry.isFile() && !isHidden(entry))) {
                break;
            }
            inside.visibleFolders().forEach(child -> unseen.push(folder + "/" + child.path()));
        }
        return true;
    }

    /** A partition may be dropped at any time. Any other failure shows again when the table is listed. */
    private FolderContents listIfPossible(String folder) {
        try {
            return list(store.at(folder));
        } catch (StorageException failure) {
            return new FolderContents(store, List.of());
        }
    }

    private static boolean isHidden(Entry entry) {
        return DataFolder.isHidden(entry.path());
    }
}
