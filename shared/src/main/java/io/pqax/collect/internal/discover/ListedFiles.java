package io.pqax.collect.internal.discover;

import io.pqax.collect.internal.listing.TierSizes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table's share of the source's listing.
 *
 * @param item the position of its item in the listing
 * @param listedAt the time just before the listing began
 * @param digest changes with the path, size, time, ETag or tier of any of its files
 * @param packs those that hold its entries
 * @param tiers null if the listing gave none
 */
public record ListedFiles(
        int item,
        long listedAt,
        long fileCount,
        long size,
        long digest,
        List<String> packs,
        @Nullable TierSizes tiers) {}
