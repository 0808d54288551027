/** Reads a Delta checkpoint's Parquet columns as actions, fetching only the columns that are needed. */
package io.pqax.table.internal.delta.checkpoint;
