package io.pqax.collect;

import io.pqax.collect.TableRef.Role;
import io.pqax.folder.DataFolder;
import io.pqax.iceberg.IcebergTable;
import io.pqax.snapshot.IssueCode;
import io.pqax.storage.Entry;
import io.pqax.storage.Store;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is directly in a folder, and whether that makes it a table. */
record FolderContents(Store store, List<Entry> entries) {
    static FolderContents list(Store folder) {
        return new FolderContents(folder, folder.children(""));
    }

    /** Null if the folder is no table. */
    @Nullable
    Role tableRole() {
        if (hasFolder(TableFormats.DELTA_LOG) || hasIcebergMetadata()) {
            return Role.LOGGED;
        }
        List<Entry> folders = visibleFolders();
        boolean holdsData = folders.isEmpty() ? hasDataFiles() : isPartitioned(folders);
        return holdsData ? Role.DATA_FOLDER : null;
    }

    List<Entry> folders() {
        return entries.stream().filter(entry -> !entry.isFile()).toList();
    }

    List<Entry> visibleFolders() {
        return folders().stream().filter(folder -> !isHidden(folder)).toList();
    }

    /** An issue if this folder, which is no table, has files of its own whose bytes are then counted nowhere. */
    Found looseFiles(TableRef folder) {
        if (hasDataFiles()) {
            return Found.passedOver(
                    folder,
                    IssueCode.FORMAT_UNKNOWN,
                    "The data files directly in this folder were passed over, because it also has subfolders that are"
                            + " not partitions. Move them into a folder of their own to have them counted.");
        }
        if (visibleFolders().isEmpty() && entries.stream().anyMatch(entry -> entry.isFile() && !isHidden(entry))) {
            return Found.passedOver(
                    folder,
                    IssueCode.FORMAT_UNKNOWN,
                    "The folder was passed over: it holds no Delta, Iceberg, Parquet or Vortex table. Exclude it to"
                            + " silence this.");
        }
        return Found.NOTHING;
    }

    private boolean hasFolder(String name) {
        return entries.stream()
                .anyMatch(entry -> !entry.isFile() && entry.path().equals(name));
    }

    private boolean hasIcebergMetadata() {
        return hasFolder(TableFormats.ICEBERG_METADATA)
                && store.children(TableFormats.ICEBERG_METADATA).stream()
                        .anyMatch(entry -> entry.isFile() && IcebergTable.isMetadataFile(entry.path()));
    }

    private boolean hasDataFiles() {
        return entries.stream().anyMatch(entry -> entry.isFile() && TableFormats.isData(entry));
    }

    /** Folders such as {@code tenant=a} can also each be a table, or hold tables. The first one decides. */
    private boolean isPartitioned(List<Entry> folders) {
        return folders.stream().allMatch(folder -> DataFolder.isPartitionFolder(folder.path()))
                && list(store.at(folders.get(0).path())).isPartition();
    }

    private boolean isPartition() {
        List<Entry> folders = visibleFolders();
        return !hasFolder(TableFormats.DELTA_LOG) && (folders.isEmpty() || isPartitioned(folders));
    }

    private static boolean isHidden(Entry entry) {
        return DataFolder.isHidden(entry.path());
    }
}
