package io.pqax.format.internal.validate;

import io.pqax.format.Unknown;
import java.util.Arrays;
import java.util.Random;

/** A map from {@code long} to {@code long} without boxes, in the order of insertion. */
final class IdMap {
    /** Random, so that no file can make its ids collide. Nothing that can be observed depends on it. */
    private static final long MULTIPLIER = new Random().nextLong() | 1;

    private long[] keys = new long[8];
    private long[] values = new long[8];
    /** For each slot, the index of its key plus one. */
    private int[] slots = new int[16];

    private int size;

    int size() {
        return size;
    }

    long keyAt(int index) {
        return keys[index];
    }

    long valueAt(int index) {
        return values[index];
    }

    boolean has(long key) {
        return slots[slotOf(key)] != 0;
    }

    long getOr(long key, long fallback) {
        int index = slots[slotOf(key)] - 1;
        return index < 0 ? fallback : values[index];
    }

    void put(long key, long value) {
        int index = indexOrInsert(key);
        values[index] = value;
    }

    /** Adds to the key's total, which starts at 0, as {@link Unknown#plus} does. */
    void add(long key, long term) {
        int index = indexOrInsert(key);
        values[index] = Unknown.plus(values[index], term);
    }

    private int indexOrInsert(long key) {
        int slot = slotOf(key);
        if (slots[slot] == 0) {
            if (size == keys.length) {
                grow();
                slot = slotOf(key);
            }
            keys[size++] = key;
            slots[slot] = size;
        }
        return slots[slot] - 1;
    }

    private int slotOf(long key) {
        long mixed = key * MULTIPLIER;
        int mask = slots.length - 1;
        int slot = (int) (((mixed ^ (mixed >>> 32)) * 0x9E3779B97F4A7C15L) >>> 32) & mask;
        while (slots[slot] != 0 && keys[slots[slot] - 1] != key) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private void grow() {
        keys = Arrays.copyOf(keys, 2 * size);
        values = Arrays.copyOf(values, 2 * size);
        slots = new int[4 * size];
        for (int index = 0; index < size; index++) {
            slots[slotOf(keys[index])] = index + 1;
        }
    }
}
