package io.pqax.fabric.internal.api;

import java.util.List;
import java.util.Map;

/** A part of the graph of which item depends on which, with the names of its workspaces by id. */
public record Relations(List<FabricItem> items, List<Dependency> dependencies, Map<String, String> workspaceNames) {
    public record Dependency(String itemId, String onItemId, String type) {}
}
