package io.pqax.collect.internal.listing;

import io.pqax.collect.CollectOptions;
import io.pqax.collect.internal.listing.ListingTask.Purpose;
import io.pqax.format.fields.labels.ItemKind;
import io.pqax.storage.Storage;
import io.pqax.storage.StorageException;
import io.pqax.storage.internal.WorkFolder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The one listing of a source. Its steps run one after another, in any process. A step may run twice: each attempt
 * writes packs of its own, and the first to leave its state wins whole.
 */
public final class SourceListing {
    private static final String STEPS = "steps";

    private final CollectOptions options;
    private final Storage storage;
    private final WorkFolder work;
    private final WorkFolder packStore;
    private final Packs packs;
    private volatile @Nullable ListingState finished;

    /** @param work a folder for this listing alone; it holds real paths */
    public SourceListing(CollectOptions options, Storage storage, WorkFolder work) {
        this.options = options;
        this.storage = storage;
        this.work = work;
        this.packStore = work.at("packs");
        this.packs = new Packs(packStore, () -> state().discarded());
    }

    /**
     * Runs step 0.
     *
     * @throws StorageException if nothing of the source can be listed
     */
    public ListingProgress start(ListingStart start, long now) {
        List<Item> items = start.items();
        ListingState blank = new ListingState(
                items, now, List.of(), List.of(), null, List.of(), Set.of(), List.of(), Set.of(), Map.of(), null);
        ListingStep step = new ListingStep(blank, options, storage, new PackWriter(packStore));
        Set<String> itemFolders = start.itemFolders().stream()
                .flatMap(folder -> Set.of(folder, folder + "/").stream())
                .collect(Collectors.toSet());
        List<ListingTask> tasks = new ArrayList<>();
        for (int index = 0; index < items.size(); index++) {
            boolean isWorkspace = items.get(index).kind() == ItemKind.STORAGE
                    && items.get(index).layout() == Item.Layout.NO_TABLES;
            tasks.add(
                    isWorkspace
                            ? ListingTask.oneLevel(index, "", Purpose.LEDGER, itemFolders)
                            : step.taskFor(index, "", Purpose.LEDGER));
        }
        ListingState state = step.run(tasks);
        StorageException failure = start.hasReachedSource() ? null : step.totalFailure();
        if (failure != null && (failure.isPassing() || items.get(0).layout() == Item.Layout.FOLDER)) {
            throw failure;
        }
        return publish(0, state);
    }

    /** Runs a step from 1 on. */
    public ListingProgress resume(int number) {
        ListingState before = read(number - 1);
        return publish(
                number, new ListingStep(before, options, storage, new PackWriter(packStore)).run(before.pending()));
    }

    /** The listing as far as it has got. */
    public ListingState state() {
        ListingState known = finished;
        if (known != null) {
            return known;
        }
        return read(work.at(STEPS).names().stream()
                .mapToInt(Integer::parseInt)
                .max()
                .orElseThrow());
    }

    public Packs packs() {
        return packs;
    }

    private ListingProgress publish(int number, ListingState attempt) {
        ListingState state = work.firstToWrite(STEPS + "/" + number, attempt, ListingState.class);
        if (state.pending().isEmpty()) {
            finished = state;
        }
        return new ListingProgress(state.pending().isEmpty(), state.passingFailure());
    }

    private ListingState read(int number) {
        return work.read(STEPS + "/" + number, ListingState.class);
    }
}
