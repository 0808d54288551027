/** Turns one table's snapshot and footers into its rows of a footprint. */
package io.pqax.collect.internal.totals;
