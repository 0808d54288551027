package io.pqax.collect.internal.ledger;

import io.pqax.collect.CollectOptions;
import io.pqax.collect.internal.discover.TableRef;
import io.pqax.collect.internal.listing.Item;
import io.pqax.collect.internal.listing.ListingState;
import io.pqax.collect.internal.listing.Packs;
import io.pqax.format.RowSet;
import io.pqax.format.fields.own.FolderFields;
import io.pqax.internal.Workers;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The folders of a source, with every listed file that belongs to no table. */
public final class Ledger {
    /** For a source that has no listing. */
    public static final Ledger EMPTY = new Ledger(List.of());

    /** The rows for the largest folders, which keep the footprint small however many there are. */
    private static final int LARGEST = 1_000;

    /** The further rows for folders that were not listed, left out, or are shortcuts. */
    private static final int MOST_GAPS = 200;

    private final List<ItemLedger> items;
    private final Map<Item, ItemLedger> byItem;

    private Ledger(List<ItemLedger> items) {
        this.items = items;
        this.byItem = items.stream().collect(Collectors.toMap(ItemLedger::item, ledger -> ledger));
    }

    /** Goes through the listing once. The outside files are those that tables use, by their absolute paths. */
    public static Ledger of(
            ListingState listing,
            Packs packs,
            List<TableRef> tables,
            Set<String> outsideFiles,
            CollectOptions options,
            Workers workers) {
        Map<Item, List<TableRef>> tablesByItem = tables.stream().collect(Collectors.groupingBy(TableRef::item));
        Map<String, List<String>> outsideByFolder = Owners.byFolder(outsideFiles);
        List<ItemLedger> items = IntStream.range(0, listing.items().size())
                .mapToObj(index -> {
                    Item item = listing.items().get(index);
                    Owners owners = new Owners(item, tablesByItem.getOrDefault(item, List.of()), outsideByFolder);
                    return new ItemLedger(item, owners, options, listing.listedAt(), listing.knowsTiers(index));
                })
                .toList();
        listing.shortcuts().stream()
                .map(ListingState.Shortcut::place)
                .sorted(Comparator.comparing(ListingState.Place::folder))
                .forEach(shortcut -> items.get(shortcut.item()).addShortcut(shortcut.folder()));
        listing.gaps().forEach(gap -> items.get(gap.place().item()).addFailure(gap));
        packs.forEachBlock(
                listing.packs(),
                workers,
                (pack, block) -> items.get(block.item()).add(block));
        return new Ledger(items);
    }

    /** Whether what looked like a dataset holds another table's files, and so is no table. */
    public boolean isDissolved(TableRef table) {
        ItemLedger ledger = byItem.get(table.item());
        return ledger != null && ledger.owners().isDissolved(table);
    }

    /** The size of one of the outside files, if it was listed and no table owns it by its place; otherwise -1. */
    public long claimedSize(String outsideFile) {
        return items.stream()
                .mapToLong(ledger -> ledger.owners().claimedSize(outsideFile))
                .filter(size -> size >= 0)
                .findFirst()
                .orElse(-1);
    }

    /**
     * Adds the rows of {@code pqaz_folders}. An item that has neither a table nor a file gets none.
     *
     * @param sourceIds gives the id of an item's row in {@code sources}, and adds that row if there is none yet
     */
    public void addTo(RowSet summary, ToLongFunction<Item> sourceIds) {
        List<ItemLedger> filled =
                items.stream().filter(ledger -> !ledger.isEmpty()).toList();
        Set<LedgerFolder> kept = choose(filled.stream().map(ItemLedger::root).toList());
        for (ItemLedger ledger : filled) {
            long source = sourceIds.applyAsLong(ledger.item());
            Deque<LedgerFolder> toWrite = new ArrayDeque<>(List.of(ledger.root()));
            while (!toWrite.isEmpty()) {
                LedgerFolder folder = toWrite.removeFirst();
                folder.writeTo(
                        summary.add(FolderFields.SCHEMA).set(FolderFields.SOURCE, source), kept, ledger.knowsTiers());
                folder.children().stream().filter(kept::contains).forEach(toWrite::addLast);
            }
        }
    }

    /** With each folder, its parent is chosen too. */
    private static Set<LedgerFolder> choose(List<LedgerFolder> roots) {
        roots.forEach(LedgerFolder::addUp);
        Set<LedgerFolder> kept = new HashSet<>(roots);
        PriorityQueue<LedgerFolder> next = new PriorityQueue<>(
                Comparator.comparingLong(LedgerFolder::totalSize).reversed().thenComparing(LedgerFolder::path));
        roots.forEach(root -> next.addAll(root.children()));
        while (kept.size() < roots.size() + LARGEST && !next.isEmpty()) {
            LedgerFolder largest = next.remove();
            kept.add(largest);
            next.addAll(largest.children());
        }
        roots.stream()
                .flatMap(root -> root.subtree().stream())
                .filter(folder -> folder.isGap() && !kept.contains(folder))
                .sorted(Comparator.comparing(folder -> !folder.isNotListed()))
                .limit(MOST_GAPS)
                .forEach(gap -> gap.addWithParents(kept));
        return kept;
    }
}
