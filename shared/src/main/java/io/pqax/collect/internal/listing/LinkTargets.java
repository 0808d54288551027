package io.pqax.collect.internal.listing;

import io.pqax.collect.internal.listing.ListingState.Place;
import io.pqax.storage.LocalStore;
import io.pqax.storage.PagedStore;
import java.io.File;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/** The folders on disk that a listing covers. A link into or above one of them would count its tables twice. */
final class LinkTargets {
    private final List<PagedStore> items;

    /** Each ends with a separator. */
    private final NavigableSet<String> covered = new TreeSet<>();

    LinkTargets(List<PagedStore> items) {
        this.items = items;
        for (int item = 0; item < items.size(); item++) {
            covered.add(target(new Place(item, "")));
        }
    }

    /** Puts a link before those that lead into what it leads to. */
    Comparator<Place> outerFirst() {
        return Comparator.comparing(this::target).thenComparingInt(Place::item).thenComparing(Place::folder);
    }

    /** False if some of what the link leads to is covered already. Always true for a OneLake shortcut. */
    boolean cover(Place link) {
        String target = target(link);
        if (target.isEmpty()) {
            return true;
        }
        for (int end = target.indexOf(File.separator); end >= 0; end = target.indexOf(File.separator, end + 1)) {
            if (covered.contains(target.substring(0, end + 1))) {
                return false;
            }
        }
        String next = covered.ceiling(target);
        return (next == null || !next.startsWith(target)) && covered.add(target);
    }

    /** Empty if it is not on disk. */
    private String target(Place place) {
        return items.get(place.item()) instanceof LocalStore disk
                ? disk.realLocation(place.folder()).replaceFirst("[/\\\\]$", "") + File.separator
                : "";
    }
}
