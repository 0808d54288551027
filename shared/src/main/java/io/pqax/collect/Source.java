package io.pqax.collect;

import io.pqax.table.SharingProfile;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the tables of a collection are. */
public sealed interface Source {
    String ONELAKE = "https://onelake.dfs.fabric.microsoft.com";

    /** Switch over this, so that a new kind of source cannot compile until every place has an answer for it. */
    enum Kind {
        WORKSPACE,
        ADLS,
        LOCAL,
        MOUNT,
        SHARE,
        FOLDER
    }

    Kind kind();

    /** What people call it: the workspace, the last folder, or else the container. */
    default String name() {
        String address = address().replaceFirst("(?<=.)/+$", "");
        String name = address.substring(Math.max(address.lastIndexOf('/'), address.lastIndexOf('\\')) + 1);
        boolean isContainer = name.contains("@") && address.endsWith("://" + name);
        return isContainer ? name.substring(0, name.lastIndexOf('@')) : name;
    }

    /** The URL or full path of the folder in which the search for tables starts. */
    String address();

    /** The items searched; empty for all. */
    default List<String> items() {
        return List.of();
    }

    private static String full(Path folder) {
        return folder.toAbsolutePath().normalize().toString();
    }

    /**
     * A OneLake workspace, or a container in its layout.
     *
     * @param items such as {@code Sales.Lakehouse}, or ids if the workspace is given by id; empty for every item
     */
    record Workspace(String endpoint, String workspace, List<String> items) implements Source {
        @Override
        public Kind kind() {
            return Kind.WORKSPACE;
        }

        @Override
        public String address() {
            return endpoint.replaceFirst("/+$", "") + "/" + workspace;
        }
    }

    /** A folder of a storage account: {@code https://host/container/folder} or {@code abfss://container@host/folder}. */
    record Adls(String url) implements Source {
        @Override
        public Kind kind() {
            return Kind.ADLS;
        }

        @Override
        public String address() {
            return url;
        }
    }

    /** A local folder in a workspace's layout. */
    record Local(Path folder, List<String> items) implements Source {
        @Override
        public Kind kind() {
            return Kind.LOCAL;
        }

        @Override
        public String address() {
            return full(folder);
        }
    }

    /** The local folder of one item, which is named after the folder unless {@code item} names it. */
    record Mount(Path folder, @Nullable String item) implements Source {
        @Override
        public Kind kind() {
            return Kind.MOUNT;
        }

        @Override
        public String address() {
            return full(folder);
        }
    }

    /** All that a Delta Sharing server shows one recipient. */
    record Share(SharingProfile profile) implements Source {
        @Override
        public Kind kind() {
            return Kind.SHARE;
        }

        @Override
        public String address() {
            return profile.endpoint();
        }
    }

    /** Any local folder, walked like {@link Adls}. */
    record Folder(Path folder) implements Source {
        @Override
        public Kind kind() {
            return Kind.FOLDER;
        }

        @Override
        public String address() {
            return full(folder);
        }
    }
}
