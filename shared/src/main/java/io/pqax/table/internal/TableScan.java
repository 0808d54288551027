package io.pqax.table.internal;

import io.pqax.internal.Workers;
import io.pqax.storage.Store;
import io.pqax.table.ReadOptions;

/**
 * All that the reader of a table format is given.
 *
 * @param store the table's folder
 * @param listedAt the time just before the listing began, in milliseconds since 1970
 */
public record TableScan(
        Store store, Listing listing, long listedAt, ReadOptions options, Workers workers, ParseCache cache) {}
