package io.pqax.collect.internal.ledger;

import io.pqax.collect.CollectOptions;
import io.pqax.collect.Selection;
import io.pqax.collect.internal.listing.Block;
import io.pqax.collect.internal.listing.FolderNames;
import io.pqax.collect.internal.listing.FolderPaths;
import io.pqax.collect.internal.listing.Item;
import io.pqax.collect.internal.listing.ListingState.Failure;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.storage.Entry;
import io.pqax.table.internal.Listing;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Sorts what one item's tables leave of the listing into folders, whose names it folds and masks. */
final class ItemLedger {
    /** Past this many, at about 400 bytes each, a new folder counts in its parent. */
    private static final int MOST_FOLDERS = 200_000;

    private final Item item;
    private final Owners owners;
    private final CollectOptions options;
    private final long listedAt;
    private final boolean knowsTiers;
    private final LedgerFolder root = new LedgerFolder(null, "");
    private final Set<String> shortcuts = new HashSet<>();
    private int folders;

    ItemLedger(Item item, Owners owners, CollectOptions options, long listedAt, boolean knowsTiers) {
        this.item = item;
        this.owners = owners;
        this.options = options;
        this.listedAt = listedAt;
        this.knowsTiers = knowsTiers;
    }

    Item item() {
        return item;
    }

    Owners owners() {
        return owners;
    }

    LedgerFolder root() {
        return root;
    }

    boolean knowsTiers() {
        return knowsTiers;
    }

    boolean isEmpty() {
        return !owners.hasTables() && root.isBlank();
    }

    /** Call it before anything else is added, for the outer shortcuts first. */
    void addShortcut(String folder) {
        if (!isBehindShortcut(folder) && !owners.isOwned(folder) && isSelected(folder)) {
            folder(folder).setShortcut();
        }
        shortcuts.add(folder);
    }

    /** A table that could not be listed says so itself, and what is behind a shortcut is no part of any total. */
    void addFailure(Failure gap) {
        String folder = gap.place().folder();
        if (gap.code() != IssueCode.TIERS_NOT_LISTED && !owners.isOwned(folder) && !isBehindShortcut(folder)) {
            folder(folder).setNotListed();
        }
    }

    void add(Block block) {
        String path = block.folder();
        boolean isEmpty = block.type() != Block.Type.SKIPPED && block.encodedEntries().length == 0;
        if (isEmpty || isBehindShortcut(path) || owners.isOwned(path)) {
            return;
        }
        if (block.type() == Block.Type.SKIPPED || !isSelected(path)) {
            excludedFolder(path).setExcluded();
            return;
        }
        LedgerFolder folder = folder(path);
        boolean hasClaims = owners.hasClaimsIn(path);
        block.forEachEntry(entry -> {
            if (hasClaims && entry.isFile() && owners.isClaimed(path, entry)) {
                owners.foundClaimed(path, entry);
            } else if (block.type() == Block.Type.TIERS) {
                folder.addTier(entry);
            } else if (entry.kind() == Entry.Kind.FILE) {
                folder.addFile(entry, listedAt);
            }
        });
    }

    private boolean isBehindShortcut(String folder) {
        return Listing.isBelowAny(shortcuts, folder + "/");
    }

    private boolean isSelected(String folder) {
        return !options.selection().hasPatterns() || options.selection().takes(item.name(), item.namesOf(folder));
    }

    /** The outermost folder that a pattern excludes. What is merely not included is said of the item as a whole. */
    private LedgerFolder excludedFolder(String path) {
        Selection selection = options.selection();
        String above = "";
        for (String name : FolderPaths.segments(path)) {
            above = FolderPaths.join(above, name);
            if (selection.excludes(item.name(), item.namesOf(above))) {
                return folder(above);
            }
        }
        return root;
    }

    /** Nothing below a folder that is named after a value gets a row, as its name may be the rest of that value. */
    private LedgerFolder folder(String path) {
        String dataset = owners.datasetAround(path);
        LedgerFolder folder = root;
        String above = "";
        for (String name : FolderPaths.segments(path)) {
            if (name.isEmpty()) {
                continue;
            }
            boolean isInDataset = above.equals(dataset) || isDatasetBySetting(above);
            boolean isValue = isInDataset || FolderNames.isValue(name);
            String shown = isInDataset && !FolderNames.isPartition(name) ? FolderNames.MASK : FolderNames.mask(name);
            LedgerFolder child = folder.child(shown);
            if (child == null && folders >= MOST_FOLDERS) {
                break;
            }
            if (child == null) {
                child = folder.addChild(shown);
                folders++;
            }
            folder = child;
            if (isValue) {
                break;
            }
            above = FolderPaths.join(above, name);
        }
        return folder;
    }

    private boolean isDatasetBySetting(String folder) {
        return !options.folders().datasets().isEmpty()
                && options.folders()
                        .isDataset(item.name(), folder.isEmpty() ? List.of(item.name()) : item.namesOf(folder));
    }
}
