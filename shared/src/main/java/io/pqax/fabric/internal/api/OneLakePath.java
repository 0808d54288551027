package io.pqax.fabric.internal.api;

import java.util.ArrayList;
import java.util.List;

/** A folder of an item, by ids. */
public record OneLakePath(String workspaceId, String itemId, String path) {
    public OneLakePath plus(String rest) {
        return new OneLakePath(workspaceId, itemId, path + rest);
    }

    /** The folder's path and those of the folders above it, from the top down. */
    public List<String> ancestry() {
        List<String> paths = new ArrayList<>();
        for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
            paths.add(path.substring(0, slash));
        }
        paths.add(path);
        return paths;
    }

    public String location(String host) {
        return "abfss://" + workspaceId + "@" + host + "/" + itemId + (path.isEmpty() ? "" : "/" + path);
    }
}
