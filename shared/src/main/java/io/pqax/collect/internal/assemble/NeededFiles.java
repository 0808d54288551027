package io.pqax.collect.internal.assemble;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Files that tables need outside their folders, to be found by the end of their paths. */
final class NeededFiles {
    /** By the path read backwards, so that paths with one ending are neighbours. Names alone can repeat by the million. */
    private final NavigableMap<String, List<Need>> byReversedPath = new TreeMap<>();

    /** @param table the position of the one that needs the file */
    record Need(int table, String path) {}

    void add(Need need) {
        byReversedPath
                .computeIfAbsent(reversed(need.path), unused -> new ArrayList<>(1))
                .add(need);
    }

    boolean isEmpty() {
        return byReversedPath.isEmpty();
    }

    Stream<Need> all() {
        return byReversedPath.values().stream().flatMap(List::stream);
    }

    /** The needs for a file of this path, relative to any folder. */
    Stream<Need> endingWith(String path) {
        String ending = reversed(path);
        // '0' follows '/', so the range holds the paths that have a slash before this ending.
        return byReversedPath.subMap(ending + "/", ending + "0").values().stream()
                .flatMap(List::stream);
    }

    private static String reversed(String path) {
        return new StringBuilder(path).reverse().toString();
    }
}
