package io.pqax.table.internal.vortex;

import io.pqax.table.internal.parquet.FooterColumn;
import java.util.List;

/**
 * What a footprint needs of the end of a Vortex file.
 *
 * @param size the bytes of its schema, layout, statistics, segment map and postscript, without the 8 that follow
 * @param dataSize the bytes of all segments that its layout refers to
 * @param columns the same list for all files of one {@link VortexReader} that have the same schema
 * @param columnSizes for each column, with its dictionaries and zone maps; {@code UNKNOWN} if the layout does not tell
 */
public record VortexFooter(
        long size, long rowCount, long dataSize, List<FooterColumn> columns, List<Long> columnSizes) {}
