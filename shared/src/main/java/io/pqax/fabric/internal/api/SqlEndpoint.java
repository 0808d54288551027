package io.pqax.fabric.internal.api;

import org.jspecify.annotations.Nullable;

/**
 * The SQL endpoint of a lakehouse or mirrored database.
 *
 * @param id null while it is being provisioned
 * @param host the same for all of a workspace's endpoints; empty if unknown
 */
public record SqlEndpoint(String itemId, @Nullable String id, String host) {}
