package io.pqax.fabric.internal.api;

/** A capacity. One that is paused is not active, and OneLake then serves none of its workspaces. */
public record Capacity(String id, String name, String sku, boolean isActive) {}
