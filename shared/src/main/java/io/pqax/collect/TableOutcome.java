package io.pqax.collect;

/**
 * A table that a collection is done with.
 *
 * @param table its label, with values masked
 */
public record TableOutcome(String table, long footers, long issues) {}
