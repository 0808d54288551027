package io.pqax.collect.internal.listing;

import io.pqax.format.fields.labels.IssueCode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A source's listing after some steps. Each step leaves one in the work store.
 *
 * @param listedAt the time just before the first request
 * @param pending what the next step has to do
 * @param passingFailure why some of that failed in this step, if any did
 * @param shortcuts those found so far, with whether it was decided yet to enter them or not
 * @param tables the folders that have a table format's metadata; kept only until the listing is done
 * @param discarded by the id of a recursive listing, the folders at and below which its blocks do not count
 * @param itemsWithTiers the items whose tiers are known, or being listed; null until the first listing is done
 */
public record ListingState(
        List<Item> items,
        long listedAt,
        List<String> packs,
        List<ListingTask> pending,
        @Nullable String passingFailure,
        List<Failure> failures,
        Set<Integer> missingItems,
        List<Shortcut> shortcuts,
        Set<Place> tables,
        Map<Long, Set<String>> discarded,
        @Nullable Set<Integer> itemsWithTiers) {

    /** A folder of an item, which is given by its position. */
    public record Place(int item, String folder) {}

    public record Shortcut(Place place, boolean isDecided) {}

    /** A folder that could not be listed, or not to its end. */
    public record Failure(Place place, IssueCode code, String message, boolean isPassing) {}

    public boolean knowsTiers(int item) {
        return itemsWithTiers != null
                && itemsWithTiers.contains(item)
                && pending.stream()
                        .noneMatch(task -> task.item() == item && task.purpose() == ListingTask.Purpose.TIERS);
    }

    /** The failures, and as passing ones what no step has come back to. In order of item and folder. */
    public List<Failure> gaps() {
        List<Failure> gaps = new ArrayList<>(failures);
        String why = passingFailure == null ? "The listing broke off." : passingFailure;
        for (ListingTask task : pending) {
            gaps.add(failureOf(task, IssueCode.FOLDER_NOT_LISTED, why, true));
        }
        gaps.sort(Comparator.comparingInt((Failure gap) -> gap.place.item).thenComparing(gap -> gap.place.folder));
        return gaps;
    }

    /** Whether a recursive listing of the folder, or of one above it, has yet to end. It may still give any file there. */
    public boolean isUnderWay(int item, String folder) {
        return pending.stream()
                .anyMatch(task -> task.item() == item
                        && task.chain() != null
                        && task.purpose() != ListingTask.Purpose.TIERS
                        && FolderPaths.isAtOrBelow(task.folder(), folder));
    }

    static Failure failureOf(ListingTask task, IssueCode code, String message, boolean isPassing) {
        return task.purpose() == ListingTask.Purpose.TIERS
                ? new Failure(new Place(task.item(), ""), IssueCode.TIERS_NOT_LISTED, message, false)
                : new Failure(new Place(task.item(), task.folder()), code, message, isPassing);
    }
}
