package io.pqax.diff.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Pairs the items of two lists one to one, in passes. Each pass is linear, and pairs equal keys in list order. */
public final class Pairing<T> {
    /**
     * Two items that are the same.
     *
     * @param matchedBy what the pass that paired them compared
     */
    public record Pair<T>(T older, T newer, String matchedBy) {}

    private final List<T> older;
    private final List<T> newer;
    private final BitSet pairedOlder = new BitSet();
    private final List<@Nullable Pair<T>> pairOfNewer;

    public Pairing(List<T> older, List<T> newer) {
        this.older = older;
        this.newer = newer;
        this.pairOfNewer = new ArrayList<>(Collections.nCopies(newer.size(), null));
    }

    /** By id and name, then by id, then by name where a side has no id. Two ids under one name do not pair. */
    public static <T> Pairing<T> byIdThenName(
            List<T> older,
            List<T> newer,
            String idName,
            Function<T, @Nullable Object> id,
            Function<T, @Nullable Object> name) {
        return new Pairing<>(older, newer)
                .pass(idName, item -> id.apply(item) == null ? null : List.of(id.apply(item), name.apply(item)))
                .pass(idName, id)
                .pass("name", name, item -> id.apply(item) == null);
    }

    /** An item whose key is null sits the pass out. */
    public Pairing<T> pass(String matchedBy, Function<T, @Nullable Object> key) {
        return pass(matchedBy, key, item -> true);
    }

    /**
     * A pass that pairs only some items.
     *
     * @param isFree must hold for at least one of two items for them to pair
     */
    public Pairing<T> pass(String matchedBy, Function<T, @Nullable Object> key, Predicate<T> isFree) {
        if (pairedOlder.cardinality() == Math.min(older.size(), newer.size())) {
            return this;
        }
        Map<Object, Deque<Integer>> bound = new HashMap<>();
        Map<Object, Deque<Integer>> free = new HashMap<>();
        for (int index = pairedOlder.nextClearBit(0);
                index < older.size();
                index = pairedOlder.nextClearBit(index + 1)) {
            T item = older.get(index);
            Object value = key.apply(item);
            if (value != null) {
                (isFree.test(item) ? free : bound)
                        .computeIfAbsent(value, absent -> new ArrayDeque<>(1))
                        .add(index);
            }
        }
        for (int index = 0; index < newer.size(); index++) {
            T item = newer.get(index);
            Object value = pairOfNewer.get(index) == null ? key.apply(item) : null;
            int match = value == null ? -1 : takeFirst(free.get(value), isFree.test(item) ? bound.get(value) : null);
            if (match >= 0) {
                pairedOlder.set(match);
                pairOfNewer.set(index, new Pair<>(older.get(match), item, matchedBy));
            }
        }
        return this;
    }

    /** In the order of the newer list. */
    public List<Pair<T>> kept() {
        return pairOfNewer.stream().filter(Objects::nonNull).toList();
    }

    public List<T> added() {
        return IntStream.range(0, newer.size())
                .filter(index -> pairOfNewer.get(index) == null)
                .mapToObj(newer::get)
                .toList();
    }

    public List<T> removed() {
        return IntStream.range(0, older.size())
                .filter(index -> !pairedOlder.get(index))
                .mapToObj(older::get)
                .toList();
    }

    private static int takeFirst(@Nullable Deque<Integer> one, @Nullable Deque<Integer> other) {
        if (one != null && !one.isEmpty() && (other == null || other.isEmpty() || one.getFirst() < other.getFirst())) {
            return one.removeFirst();
        }
        return other == null || other.isEmpty() ? -1 : other.removeFirst();
    }
}
