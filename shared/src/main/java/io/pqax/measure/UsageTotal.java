package io.pqax.measure;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of one or more tables and folders by {@link StorageClass}, and what they cost.
 *
 * @param softDeletedSize deleted bytes that are still billed. They are part of the cost, but not of the stored size.
 *     Null if storage did not tell.
 * @param monthlyCost an estimate, in the currency of the {@link Prices}
 * @param isAtLeast some bytes were not listed, so the true figures may be higher
 * @param reclaimableKnown how many tables could have reclaimable bytes, and say how many
 * @param reclaimableUnknown how many tables could have reclaimable bytes, but were not read well enough to say
 */
public record UsageTotal(
        long live,
        long timeTravel,
        long reclaimable,
        long withheld,
        long log,
        long other,
        long unclassified,
        @Nullable Long softDeletedSize,
        double monthlyCost,
        boolean isAtLeast,
        int reclaimableKnown,
        int reclaimableUnknown) {

    public static final UsageTotal NONE = new UsageTotal(0, 0, 0, 0, 0, 0, 0, null, 0, false, 0, 0);

    /** Of something that could not be listed. */
    public static final UsageTotal NOT_LISTED = new UsageTotal(0, 0, 0, 0, 0, 0, 0, null, 0, true, 0, 0);

    /** The sum of the classes. */
    public long storedSize() {
        return live + timeTravel + reclaimable + withheld + log + other + unclassified;
    }

    /** Whether nothing at all was listed, so that the zeros mean nothing. */
    @JsonIgnore
    public boolean isUnknown() {
        return isAtLeast && storedSize() == 0;
    }

    /** Whether it is known that nothing is stored or billed. */
    @JsonIgnore
    public boolean isEmpty() {
        return !isAtLeast && storedSize() == 0 && monthlyCost == 0;
    }

    /** The reclaimable bytes as every output gives them: null if no table knows its own and some do not. */
    public @Nullable Long reclaimableSize() {
        return isUnknown() || (reclaimableKnown == 0 && reclaimableUnknown > 0) ? null : reclaimable;
    }

    public long size(StorageClass storageClass) {
        return switch (storageClass) {
            case LIVE -> live;
            case TIME_TRAVEL -> timeTravel;
            case RECLAIMABLE -> reclaimable;
            case WITHHELD -> withheld;
            case LOG -> log;
            case OTHER -> other;
            case UNCLASSIFIED -> unclassified;
        };
    }

    /** Every class by its {@link StorageClass#key()}. */
    public Map<String, Long> classes() {
        Map<String, Long> sizes = new LinkedHashMap<>();
        for (StorageClass storageClass : StorageClass.values()) {
            sizes.put(storageClass.key(), size(storageClass));
        }
        return sizes;
    }

    /** Adds the members with which an answer gives a total. Those of a total that is unknown are null. */
    public JsonObject putInto(JsonObject json) {
        return json.put("storedSize", isUnknown() ? null : storedSize())
                .put("classes", isUnknown() ? null : classes())
                .put("isAtLeast", isAtLeast)
                .put("reclaimableSize", reclaimableSize())
                .put("softDeletedSize", softDeletedSize)
                .put("monthlyCost", isUnknown() ? null : monthlyCost);
    }

    public UsageTotal plus(UsageTotal more) {
        return new UsageTotal(
                live + more.live,
                timeTravel + more.timeTravel,
                reclaimable + more.reclaimable,
                withheld + more.withheld,
                log + more.log,
                other + more.other,
                unclassified + more.unclassified,
                sumOfKnown(softDeletedSize, more.softDeletedSize),
                monthlyCost + more.monthlyCost,
                isAtLeast || more.isAtLeast,
                reclaimableKnown + more.reclaimableKnown,
                reclaimableUnknown + more.reclaimableUnknown);
    }

    private static @Nullable Long sumOfKnown(@Nullable Long one, @Nullable Long other) {
        if (one == null || other == null) {
            return one == null ? other : one;
        }
        return one + other;
    }
}
