package io.pqax.collect;

import java.util.List;

/**
 * What a step made of a table.
 *
 * @param table its label, for logs and progress
 * @param slices above 0 for a large table that is not done yet: read each slice, then finish the table
 * @param isSearched whether what looked like a table had to be searched as a folder, and so counts as no table
 * @param more the tables that this search found, to be collected in its place
 */
public record TableOutcome(
        String table, int slices, boolean isSearched, List<TableList> more, long footers, long issues) {}
