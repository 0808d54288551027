/** Fetches Parquet footers, and merges their schemas into columns. */
package io.pqax.table.internal.parquet;
