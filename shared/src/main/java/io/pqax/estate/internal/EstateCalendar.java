package io.pqax.estate.internal;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lines up the sources' collections, which end at different times, as nights of the estate. */
public final class EstateCalendar {
    /** Collections further apart than this belong to different nights. */
    private static final long LONGEST_NIGHT = Duration.ofHours(12).toMillis();

    private record MemberNight(int member, PastNight night) {
        long time() {
            return night.at() == null ? Long.MIN_VALUE / 2 : night.at();
        }
    }

    /**
     * One night of the estate.
     *
     * @param at when its last collection ended
     * @param members the newest collection of each member up to then; null for one that had none yet
     */
    public record EstateNight(@Nullable Long at, List<@Nullable PastNight> members) {}

    private EstateCalendar() {}

    /** The oldest first. A night ends when a source is collected again, or after twelve hours. */
    public static List<EstateNight> of(List<EstateMember> members) {
        List<MemberNight> collections = new ArrayList<>();
        for (int member = 0; member < members.size(); member++) {
            for (PastNight night : members.get(member).nights()) {
                collections.add(new MemberNight(member, night));
            }
        }
        collections.sort(Comparator.comparingLong(MemberNight::time));

        List<EstateNight> nights = new ArrayList<>();
        @Nullable PastNight[] newest = new PastNight[members.size()];
        for (int next = 0; next < collections.size(); ) {
            long end = collections.get(next).time() + LONGEST_NIGHT;
            BitSet collected = new BitSet();
            while (next < collections.size()
                    && collections.get(next).time() <= end
                    && !collected.get(collections.get(next).member)) {
                MemberNight collection = collections.get(next++);
                collected.set(collection.member);
                newest[collection.member] = collection.night;
            }
            nights.add(new EstateNight(collections.get(next - 1).night.at(), Arrays.asList(newest.clone())));
        }
        return nights.subList(Math.max(0, nights.size() - PastNight.KEPT), nights.size());
    }
}
