package io.pqax.collect.internal.listing;

import io.pqax.storage.Entry;
import io.pqax.storage.Tier;

/** The bytes that are not billed as hot files. */
public record TierSizes(long cool, long cold, long archive, long softDeleted) {
    public static final TierSizes NONE = new TierSizes(0, 0, 0, 0);

    public static TierSizes of(Entry file) {
        long size = file.size();
        Tier tier = file.tier();
        return file.kind() == Entry.Kind.DELETED
                ? new TierSizes(0, 0, 0, size)
                : new TierSizes(
                        tier == Tier.COOL ? size : 0, tier == Tier.COLD ? size : 0, tier == Tier.ARCHIVE ? size : 0, 0);
    }

    public TierSizes plus(TierSizes other) {
        return new TierSizes(
                cool + other.cool, cold + other.cold, archive + other.archive, softDeleted + other.softDeleted);
    }

    /** Files can be added between the two listings, and the tiers must still be parts of the stored size. */
    public TierSizes within(long storedSize) {
        long archived = Math.min(archive, storedSize);
        long coldPart = Math.min(cold, storedSize - archived);
        return new TierSizes(Math.min(cool, storedSize - archived - coldPart), coldPart, archived, softDeleted);
    }
}
