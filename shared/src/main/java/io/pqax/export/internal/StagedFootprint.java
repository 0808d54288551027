package io.pqax.export.internal;

import java.util.List;

/**
 * All rows of one footprint, in scratch files.
 *
 * @param tables the last one is the table of footprints
 */
public record StagedFootprint(String id, List<StagedTable> tables) {}
