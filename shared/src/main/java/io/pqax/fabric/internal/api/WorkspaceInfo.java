package io.pqax.fabric.internal.api;

import org.jspecify.annotations.Nullable;

/** A workspace, with the capacity and domain that it is assigned to. */
public record WorkspaceInfo(
        String id,
        String name,
        @Nullable String capacityId,
        @Nullable String domainId) {}
