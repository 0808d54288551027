package io.pqax.collect.internal.listing;

import io.pqax.collect.internal.listing.ListingState.Place;
import io.pqax.collect.internal.listing.ListingTask.Purpose;
import io.pqax.internal.BinaryWriter;
import io.pqax.storage.Entry;
import io.pqax.table.internal.MetadataFolders;
import io.pqax.table.internal.TableMark;

/** Turns the entries of one page into blocks. */
final class BlockRecorder {
    /** A folder on disk is a single page, however many files it has. */
    private static final int BLOCK_BYTES = 128 << 10;

    private static final byte[] NO_ENTRIES = {};

    private final ListingStep step;
    private final ListingTask task;
    private final Item item;
    private String folder = "";
    private boolean hasMarkedTable;
    private BinaryWriter files = new BinaryWriter();
    private BinaryWriter tiers = new BinaryWriter();

    BlockRecorder(ListingStep step, ListingTask task) {
        this.step = step;
        this.task = task;
        this.item = step.item(task);
    }

    /** Records a file, deleted file or shortcut, given its folder within the item. */
    void add(String entryFolder, String name, Entry entry) {
        if (!entryFolder.equals(folder) || files.size() + tiers.size() > BLOCK_BYTES) {
            flush();
            folder = entryFolder;
            hasMarkedTable = false;
        }
        if (entry.kind() == Entry.Kind.DELETED || !entry.tier().isCheapToRead()) {
            Block.writeEntry(tiers, name, entry);
        }
        if (entry.kind() == Entry.Kind.DELETED || task.purpose() == Purpose.TIERS) {
            return;
        }
        Block.writeEntry(files, name, entry);
        if (entry.kind() == Entry.Kind.SHORTCUT) {
            step.foundShortcut(task, FolderPaths.join(folder, name));
            addFolder(FolderPaths.join(folder, name));
        } else if (!hasMarkedTable) {
            TableMark mark = TableMark.of(FolderPaths.join(folder, name));
            if (mark != null) {
                hasMarkedTable = true;
                markTable(mark.folder());
            }
        }
    }

    /** A folder without files matters only where it stands for a table: in a schema, or as an empty log. */
    void addFolder(String path) {
        if (task.purpose() == Purpose.TIERS) {
            return;
        }
        if (Entry.nameOf(path).equals(MetadataFolders.DELTA_LOG)) {
            markTable(FolderPaths.parent(path));
        } else if (item.hasInTables(path) && item.namesOf(path).size() <= 2) {
            write(path, Block.Type.FILES, NO_ENTRIES);
        }
    }

    void addSkipped(String path) {
        if (task.purpose() != Purpose.TIERS) {
            write(path, Block.Type.SKIPPED, NO_ENTRIES);
        }
    }

    void flush() {
        if (files.size() > 0) {
            write(folder, Block.Type.FILES, files.toBytes());
            files = new BinaryWriter();
        }
        if (tiers.size() > 0) {
            write(folder, Block.Type.TIERS, tiers.toBytes());
            tiers = new BinaryWriter();
        }
    }

    private void markTable(String table) {
        boolean canBeTable =
                item.layout() == Item.Layout.FOLDER || !item.namesOf(table).isEmpty();
        if (canBeTable) {
            step.foundTable(new Place(task.item(), table));
            write(table, Block.Type.TABLE, NO_ENTRIES);
        }
    }

    private void write(String path, Block.Type blockType, byte[] entries) {
        step.packs().add(new Block(task.item(), path, task.chainId(), blockType, entries));
    }
}
