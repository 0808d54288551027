package io.pqax.fabric.internal.api;

/** A group of workspaces, such as a department. */
public record FabricDomain(String id, String name) {}
