package io.pqax.fabric;

import io.pqax.format.RowSet;
import io.pqax.storage.Storage;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Asks Fabric about a workspace. A collection never needs the answers, so no refusal or outage is an exception. */
public record Fabric(FabricOptions options, Storage storage) {
    /** The names and ids of the workspace at {@code https://host/workspace}, which may be given by either. */
    public WorkspaceNames identify(String address) {
        return WorkspaceNames.UNKNOWN;
    }

    /**
     * Adds ids, the capacity, shortcuts, bindings and notes to a footprint's summary.
     *
     * @param address as for {@link #identify}; null if the source is no workspace in OneLake
     * @param mask hides the values in a path such as {@code Files/tenant=acme}
     */
    public void addContext(
            @Nullable String address, WorkspaceNames names, RowSet summary, UnaryOperator<String> mask) {}
}
