package io.pqax.table.internal;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The identity of a partition.
 *
 * @param spec the id of its row in the snapshot's {@code partitionSpecs}
 * @param values one for each field of the spec
 */
public record Partition(long spec, List<@Nullable String> values) {}
