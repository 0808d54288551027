package io.pqax.collect.internal.discover;

import io.pqax.collect.CollectOptions;
import io.pqax.collect.internal.listing.Item;
import io.pqax.collect.internal.listing.ListingState;
import io.pqax.collect.internal.listing.ListingState.Failure;
import io.pqax.collect.internal.listing.Packs;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.internal.Workers;
import io.pqax.storage.PagedStore;
import io.pqax.storage.Storage;
import io.pqax.table.internal.Issue;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Builds the tree of each item's folders from the listing, and searches it for tables. */
record Discovery(ListingState listing, Packs packs, CollectOptions options, Storage storage, Workers workers) {
    Discovered run(boolean areItemsNamed) {
        List<FolderNode> roots =
                listing.items().stream().map(item -> new FolderNode("")).toList();
        List<Issue> issues = new ArrayList<>();
        listing.shortcuts()
                .forEach(shortcut -> roots.get(shortcut.place().item())
                        .addShortcut(shortcut.place().folder()));
        packs.forEachBlock(
                listing.packs(),
                workers,
                (pack, block) -> roots.get(block.item()).add(pack, block));
        for (Failure gap : listing.gaps()) {
            if (gap.code() == IssueCode.TIERS_NOT_LISTED) {
                issues.add(new Issue(
                        gap.code(),
                        pathOf(gap.place().item()),
                        "Its tiers and soft-deleted files are unknown. " + gap.message()));
            } else {
                roots.get(gap.place().item()).addFailure(gap);
            }
        }
        List<Integer> indexes = IntStream.range(0, roots.size()).boxed().toList();
        List<Discovered> found = workers.map(indexes, index -> search(index, roots.get(index)));
        for (int index : indexes) {
            issues.addAll(found.get(index).issues());
            if (areItemsNamed && listing.missingItems().contains(index)) {
                issues.add(new Issue(
                        IssueCode.FOLDER_NOT_LISTED,
                        pathOf(index),
                        "The item does not exist. Check its name, such as Sales.Lakehouse."));
            }
        }
        return new Discovered(
                found.stream().flatMap(item -> item.tables().stream()).toList(),
                issues.stream().distinct().toList(),
                found.stream().anyMatch(Discovered::hasLooseFiles));
    }

    private Discovered search(int index, FolderNode root) {
        Item item = listing.items().get(index);
        PagedStore store = storage.open(item.address());
        root.summarise();
        TableRefs refs =
                new TableRefs(listing, index, root, store, options.folders().filesFooters());
        return new TableSearch(item, options, new DataFileProbe(packs, index, store, workers), refs, workers)
                .search(root);
    }

    private String pathOf(int item) {
        return listing.items().get(item).name() + "/";
    }
}
