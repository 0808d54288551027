package io.pqax.collect;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the tables of a collection are. */
public sealed interface Source {
    String ONELAKE = "https://onelake.dfs.fabric.microsoft.com";

    /**
     * A OneLake workspace, or a container in its layout.
     *
     * @param items such as {@code Sales.Lakehouse}, or ids if the workspace is given by id; empty for every item
     */
    record Workspace(String endpoint, String workspace, List<String> items) implements Source {}

    /** A folder of a storage account: {@code https://host/container/folder} or {@code abfss://container@host/folder}. */
    record Adls(String url) implements Source {}

    /** A local folder in a workspace's layout. */
    record Local(Path folder, List<String> items) implements Source {}

    /** The local folder of one item, which is named after the folder unless {@code item} names it. */
    record Mount(Path folder, @Nullable String item) implements Source {}

    /** Any local folder, walked like {@link Adls}. */
    record Folder(Path folder) implements Source {}
}
