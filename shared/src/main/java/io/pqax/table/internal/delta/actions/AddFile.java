package io.pqax.table.internal.delta.actions;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An {@code add} action.
 *
 * @param partitionValues by physical name, without the nulls
 */
public record AddFile(
        String path,
        long size,
        long modifiedAt,
        Map<String, String> partitionValues,
        FileStats stats,
        @Nullable DeletionVector vector,
        @Nullable String clusteringProvider,
        @Nullable Boolean isVOrdered)
        implements FileAction {

    static AddFile of(String path, Struct add, FileStats stats) {
        return new AddFile(
                path,
                add.count("size"),
                add.time("modificationTime"),
                add.map("partitionValues"),
                stats,
                DeletionVector.findIn(add),
                add.text("clusteringProvider"),
                vOrderTag(add.map("tags")));
    }

    private static @Nullable Boolean vOrderTag(Map<String, String> tags) {
        for (Map.Entry<String, String> tag : tags.entrySet()) {
            if (tag.getKey().equalsIgnoreCase("VORDER")) {
                boolean isOn = Boolean.parseBoolean(tag.getValue());
                return (isOn || tag.getValue().equalsIgnoreCase("false")) ? isOn : null;
            }
        }
        return null;
    }
}
