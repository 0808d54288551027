package io.pqax.measure;

import io.pqax.format.Row;

/** How the bytes of a table or folder are spread over the storage tiers. Bytes of an unknown tier count as hot. */
public record TierShares(double cool, double cold, double archive) {
    public static final TierShares ALL_HOT = new TierShares(0, 0, 0);

    /** Of a row of {@code tables} or {@code pqaz_folders}. */
    public static TierShares of(Row tableOrFolder) {
        return ALL_HOT;
    }

    public double hot() {
        return Math.max(0, 1 - cool - cold - archive);
    }
}
