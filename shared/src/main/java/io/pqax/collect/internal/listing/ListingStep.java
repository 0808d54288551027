package io.pqax.collect.internal.listing;

import io.pqax.collect.CollectOptions;
import io.pqax.collect.internal.listing.ListingState.Failure;
import io.pqax.collect.internal.listing.ListingState.Place;
import io.pqax.collect.internal.listing.ListingState.Shortcut;
import io.pqax.collect.internal.listing.ListingTask.Purpose;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.internal.Memory;
import io.pqax.storage.PagedStore;
import io.pqax.storage.Storage;
import io.pqax.storage.StorageException;
import io.pqax.table.internal.Issue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Goes on with a listing for a few minutes. First come the items, then the shortcuts that may lead to tables, and last
 * the second listing for tiers, since each needs to know all that the one before it found.
 */
final class ListingStep {
    /** A function may be stopped ten minutes after the platform asks it to, and the last page may take three. */
    private static final Duration LONGEST = Duration.ofMinutes(4);

    /** Listing a file is about this many times as quick as reading its footer. */
    private static final int ENTRIES_A_FOOTER = 50;

    private static final int MOST_THREADS = 64;

    private static final int MANY_ENTRIES = 2_000;

    private static final char UNDECODED = '\uFFFD';

    /** A full page as it arrives, with its entries. */
    private static final long PAGE_BYTES = 3 << 20;

    private final ListingState before;
    private final CollectOptions options;
    private final ListingReach reach;
    private final List<PagedStore> stores;
    private final int threads;
    private final PackWriter packs;
    private final PagesAhead ahead = new PagesAhead();
    private final AtomicBoolean hasAnnouncedReads = new AtomicBoolean();
    private final long startedAt = System.nanoTime();
    private final AtomicLong entries = new AtomicLong();
    private final Map<Place, Boolean> shortcutsDecided = new ConcurrentHashMap<>();
    private final Set<Place> tables = ConcurrentHashMap.newKeySet();
    private final Map<Long, Set<String>> discarded = new ConcurrentHashMap<>();
    private final Set<Integer> missingItems = ConcurrentHashMap.newKeySet();
    private final List<Failure> failures;
    private final List<ListingTask> postponed = Collections.synchronizedList(new ArrayList<>());
    private volatile @Nullable StorageException passingFailure;
    private volatile @Nullable StorageException lastingFailure;
    private volatile boolean hasListed;
    private @Nullable Set<Integer> itemsWithTiers;

    ListingStep(ListingState before, CollectOptions options, Storage storage, PackWriter packs) {
        this.before = before;
        this.options = options;
        this.reach = new ListingReach(options.selection());
        this.stores = before.items().stream()
                .<PagedStore>map(item -> storage.open(item.address()))
                .toList();
        this.threads = Math.min(MOST_THREADS, storage.traffic().ceiling());
        this.packs = packs;
        this.failures = Collections.synchronizedList(new ArrayList<>(before.failures()));
        this.itemsWithTiers = before.itemsWithTiers();
        before.shortcuts().forEach(shortcut -> shortcutsDecided.put(shortcut.place(), shortcut.isDecided()));
        missingItems.addAll(before.missingItems());
        tables.addAll(before.tables());
        before.discarded().forEach((chain, folders) -> folders.forEach(folder -> discard(chain, folder)));
    }

    ListingState run(List<ListingTask> first) {
        List<ListingTask> left = first;
        do {
            left = new TaskQueue(left, this::isOver).run(threads, this::perform);
            if (left.isEmpty()) {
                left = nextPhase();
            }
        } while (!left.isEmpty() && !isOver());
        List<ListingTask> pending =
                Stream.concat(left.stream(), postponed.stream()).toList();
        Set<Integer> withTiers = itemsWithTiers == null ? null : new HashSet<>(itemsWithTiers);
        if (withTiers != null) {
            failures.stream()
                    .filter(failure -> failure.code() == IssueCode.TIERS_NOT_LISTED)
                    .forEach(failure -> withTiers.remove(failure.place().item()));
        }
        StorageException passing = passingFailure;
        return new ListingState(
                before.items(),
                before.listedAt(),
                Stream.concat(before.packs().stream(), packs.finish().stream()).toList(),
                pending,
                passing == null ? null : passing.getMessage(),
                failures,
                missingItems,
                shortcutsDecided.entrySet().stream()
                        .map(shortcut -> new Shortcut(shortcut.getKey(), shortcut.getValue()))
                        .toList(),
                pending.isEmpty() ? Set.of() : tables,
                discarded,
                withTiers);
    }

    /** Why not a single page could be listed; null if one could. */
    @Nullable
    StorageException totalFailure() {
        return hasListed ? null : passingFailure != null ? passingFailure : lastingFailure;
    }

    Item item(ListingTask task) {
        return before.items().get(task.item());
    }

    PagedStore store(ListingTask task) {
        PagedStore store = stores.get(task.item());
        return task.purpose() == Purpose.TIERS ? store.withTiers() : store;
    }

    PackWriter packs() {
        return packs;
    }

    PagesAhead ahead() {
        return ahead;
    }

    ListingReach reach() {
        return reach;
    }

    /** The task that lists a whole folder. */
    ListingTask taskFor(int item, String folder, Purpose purpose) {
        return stores.get(item).sharesPages() && purpose != Purpose.SEARCH_BEHIND_SHORTCUT
                ? ListingTask.recursive(item, folder, purpose)
                : ListingTask.oneLevel(item, folder, purpose, Set.of());
    }

    boolean avoidsNothing() {
        return shortcutsDecided.isEmpty() && !options.selection().hasPatterns();
    }

    boolean isShortcut(ListingTask task, String folder) {
        return shortcutsDecided.containsKey(new Place(task.item(), folder));
    }

    boolean skips(ListingTask task, String folder) {
        return reach.skips(item(task), folder);
    }

    /**
     * Gives up a recursive listing for many smaller ones. They list all of it again, since no service promises an order
     * that would show which of its folders are complete.
     *
     * @param downTo relative to the listed folder
     */
    List<ListingTask> split(ListingTask task, String downTo) {
        ahead.drop(task);
        discard(task.chainId(), "");
        return List.of(
                ListingTask.split(task.item(), task.folder(), task.purpose(), FolderPaths.join(task.folder(), downTo)));
    }

    /** A recursive listing may have given what is behind the shortcut before the shortcut itself. */
    void foundShortcut(ListingTask task, String folder) {
        shortcutsDecided.putIfAbsent(new Place(task.item(), folder), false);
        if (task.chain() != null) {
            discard(task.chainId(), folder);
        }
    }

    void foundTable(Place table) {
        tables.add(table);
    }

    private void discard(long chain, String folder) {
        discarded
                .computeIfAbsent(chain, unused -> ConcurrentHashMap.newKeySet())
                .add(folder);
    }

    private boolean isOver() {
        return packs.hasFailed()
                || entries.get() >= (long) ENTRIES_A_FOOTER * options.filesPerSlice()
                || System.nanoTime() - startedAt > LONGEST.toNanos();
    }

    private List<ListingTask> perform(ListingTask task) {
        BlockRecorder blocks = new BlockRecorder(this, task);
        PageChain chain = task.chain();
        PageHandler page =
                chain == null ? new LevelPage(this, task, blocks) : new RecursivePage(this, task, chain, blocks);
        PagedStore store = store(task);
        AtomicInteger count = new AtomicInteger();
        try {
            String continuation = Memory.forBuffer(
                    store.sharesPages() ? PAGE_BYTES : 0,
                    () -> ahead.page(store, task, entry -> {
                        count.incrementAndGet();
                        page.accept(entry);
                    }));
            hasListed = true;
            if (continuation != null && count.get() >= MANY_ENTRIES && !hasAnnouncedReads.getAndSet(true)) {
                store.expectManyReads();
            }
            return page.followUps(continuation);
        } catch (StorageException failure) {
            return afterFailure(task, failure, count.get() == 0);
        } finally {
            entries.addAndGet(count.get());
            blocks.flush();
        }
    }

    /** @param canRepeat false once a part of the page was recorded */
    private List<ListingTask> afterFailure(ListingTask task, StorageException failure, boolean canRepeat) {
        PageChain chain = task.chain();
        // One denied, broken or deleted subfolder fails a recursive listing. Listing a level at a time narrows it down.
        boolean mayBeOneFolder = failure.isPassing()
                ? before.passingFailure() != null || !canRepeat
                : !failure.isMissing() || task.page() > 0;
        if (mayBeOneFolder && chain != null) {
            return split(task, chain.position());
        }
        if (failure.isPassing() && canRepeat) {
            passingFailure = failure;
            postponed.add(task);
            return List.of();
        }
        lastingFailure = failure;
        // A folder whose name could not be decoded is not found under it, although it is there.
        if (failure.isMissing()
                && task.purpose() != Purpose.TIERS
                && task.folder().indexOf(UNDECODED) < 0) {
            if (task.folder().isEmpty()) {
                missingItems.add(task.item());
            }
            return List.of();
        }
        failures.add(ListingState.failureOf(
                task,
                Issue.unlessDenied(IssueCode.FOLDER_NOT_LISTED, failure),
                failure.getMessage(),
                failure.isPassing()));
        // A security role can grant an item's folders without the item.
        boolean isWholeItem = task.folder().isEmpty()
                && task.purpose() == Purpose.LEDGER
                && item(task).layout() == Item.Layout.FABRIC;
        return Stream.of(Item.TABLES, Item.FILES)
                .filter(folder -> isWholeItem && !task.done().contains(folder + "/") && !skips(task, folder))
                .map(folder -> taskFor(task.item(), folder, Purpose.LEDGER))
                .toList();
    }

    private List<ListingTask> nextPhase() {
        List<ListingTask> tasks = behindNewShortcuts();
        if (tasks.isEmpty() && postponed.isEmpty() && itemsWithTiers == null) {
            itemsWithTiers = new HashSet<>();
            for (int item = 0; item < stores.size(); item++) {
                PagedStore store = stores.get(item);
                if (store.showsTiers()) {
                    itemsWithTiers.add(item);
                } else if (options.folders().tiers()
                        && store.withTiers().showsTiers()
                        && before.items().get(item).layout() != Item.Layout.NO_TABLES) {
                    itemsWithTiers.add(item);
                    tasks.add(taskFor(item, "", Purpose.TIERS));
                }
            }
        }
        return tasks;
    }

    private List<ListingTask> behindNewShortcuts() {
        Set<Place> undecided = new HashSet<>(shortcutsDecided.keySet());
        undecided.removeIf(shortcutsDecided::get);
        List<ListingTask> tasks = new ArrayList<>();
        if (undecided.isEmpty()) {
            return tasks;
        }
        LinkTargets targets = new LinkTargets(stores);
        // Whether a shortcut lies in a table is known only once those above it have been listed.
        List<Place> shortcuts = shortcutsDecided.keySet().stream()
                .filter(shortcut -> !isBelowAny(undecided, shortcut))
                .sorted(Comparator.<Place, Boolean>comparing(undecided::contains)
                        .thenComparing(targets.outerFirst()))
                .toList();
        for (Place shortcut : shortcuts) {
            Purpose purpose = isBelowAny(tables, shortcut)
                    ? null
                    : reach.behindShortcut(before.items().get(shortcut.item()), shortcut.folder());
            if (purpose != null && targets.cover(shortcut) && undecided.contains(shortcut)) {
                tasks.add(taskFor(shortcut.item(), shortcut.folder(), purpose));
            }
            shortcutsDecided.put(shortcut, true);
        }
        return tasks;
    }

    private static boolean isBelowAny(Set<Place> folders, Place shortcut) {
        for (String folder = shortcut.folder(); !folder.isEmpty(); ) {
            folder = FolderPaths.parent(folder);
            if (folders.contains(new Place(shortcut.item(), folder))) {
                return true;
            }
        }
        return false;
    }
}
