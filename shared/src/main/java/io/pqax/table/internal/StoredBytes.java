package io.pqax.table.internal;

import static io.pqax.format.Unknown.UNKNOWN;

import io.pqax.format.Field;
import io.pqax.format.Row;
import io.pqax.format.Unknown;
import io.pqax.format.fields.TableFields;
import io.pqax.format.internal.Timestamps;
import io.pqax.storage.Entry;
import java.util.EnumMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.LongStream;

/** Gives each listed file of a table to exactly one part, so that the parts add up to what its folder stores. */
public final class StoredBytes {
    public enum Part {
        LIVE,
        TIME_TRAVEL,
        RECLAIMABLE,
        LOG,
        OTHER,
        UNEXPLAINED;

        Field<Long> size() {
            return switch (this) {
                case LIVE -> TableFields.STORED_LIVE_SIZE;
                case TIME_TRAVEL -> TableFields.TIME_TRAVEL_SIZE;
                case RECLAIMABLE -> TableFields.RECLAIMABLE_SIZE;
                case LOG -> TableFields.LOG_SIZE;
                case OTHER -> TableFields.OTHER_SIZE;
                case UNEXPLAINED -> TableFields.UNEXPLAINED_SIZE;
            };
        }
    }

    /** What can be told when the live files are unknown. */
    public static final Set<Part> LOG_ONLY = Set.of(Part.LOG);

    /** What can be told when the live files are known, but not that the others are dead. */
    public static final Set<Part> WITHOUT_DEAD = Set.of(Part.LIVE, Part.LOG, Part.OTHER);

    public static final Set<Part> ALL = Set.of(Part.values());

    private StoredBytes() {}

    /**
     * Writes the stored bytes and their parts into the snapshot, and hands it the dead files.
     *
     * @param known the parts that can be told. The others stay null, and their files count as unexplained.
     * @param partOf the part of the file at a position of the listing
     */
    public static void split(Listing listing, Snapshot snapshot, Set<Part> known, IntFunction<Part> partOf) {
        Map<Part, Long> sizes = new EnumMap<>(Part.class);

        List<Entry> files = listing.files();
        for (int position = 0; position < files.size(); position++) {
            Entry file = files.get(position);

            Part claimed = partOf.apply(position);
            Part part = known.contains(claimed) ? claimed : Part.UNEXPLAINED;
            sizes.merge(part, file.size(), Long::sum);

            if (part == Part.TIME_TRAVEL) {
                snapshot.timeTravel().add(file);
            } else if (part == Part.RECLAIMABLE) {
                snapshot.reclaimable().add(file);
            }
        }
        Row table = snapshot.table();
        for (Part part : known) {
            if (listing.isComplete() || part == Part.LOG) {
                table.set(part.size(), sizes.getOrDefault(part, 0L));
            }
        }
        if (!listing.isComplete()) {
            return;
        }
        table.set(TableFields.STORED_SIZE, Entry.totalSize(files))
                .set(TableFields.STORED_FILE_COUNT, files.size())
                .set(TableFields.UNEXPLAINED_SIZE, sizes.getOrDefault(Part.UNEXPLAINED, 0L));
        if (known.contains(Part.RECLAIMABLE)) {
            table.set(TableFields.TIME_TRAVEL_FILE_COUNT, snapshot.timeTravel().size())
                    .set(
                            TableFields.RECLAIMABLE_FILE_COUNT,
                            snapshot.reclaimable().size());
        }
    }

    /** For a table of which nothing is known but its listing. */
    public static void leaveUnexplained(Listing listing, Snapshot snapshot) {
        split(listing, snapshot, Set.of(), position -> Part.UNEXPLAINED);
    }

    /** Records the range of the times at which time-travel files come free. A time past the calendar means never. */
    public static void recordFreeTimes(Snapshot snapshot, LongStream times) {
        LongSummaryStatistics range = times.summaryStatistics();
        snapshot.table()
                .set(TableFields.TIME_TRAVEL_FIRST_FREE_AT, Timestamps.fits(range.getMin()) ? range.getMin() : UNKNOWN)
                .set(TableFields.TIME_TRAVEL_LAST_FREE_AT, Timestamps.fits(range.getMax()) ? range.getMax() : UNKNOWN);
    }

    /** The first moment at which something of this time is older than an age; {@link Long#MAX_VALUE} for never. */
    public static long agedAt(long time, long age) {
        return Unknown.orElse(Unknown.plus(Unknown.plus(time, age), 1), Long.MAX_VALUE);
    }
}
