package io.pqax.storage.internal.azure;

import io.pqax.storage.Traffic;
import io.pqax.storage.WritableStore;
import io.pqax.storage.internal.StoreProvider;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Opens OneLake, ADLS Gen2 and Blob Storage. */
public record AzureProvider(Tokens tokens) implements StoreProvider {
    @Override
    public Set<String> schemes() {
        return Set.of("https", "abfss", "abfs", "wasbs", "wasb");
    }

    @Override
    public WritableStore open(String url, Traffic traffic) {
        Address address = Address.parse(url);
        if (address.container().isEmpty()) {
            throw new IllegalArgumentException(
                    "The location names no container or workspace: write " + address.endpoint() + "/<container>.");
        }
        return new AzureStore(new AzureClient(tokens, traffic), address);
    }

    /** The names of the workspaces or containers at {@code https://host}. */
    public List<String> containers(String endpoint, Traffic traffic) {
        Address account = Address.parse(endpoint);
        AzureClient client = new AzureClient(tokens, traffic);
        List<String> names = new ArrayList<>();
        ListingPage.forEachEntry(
                next -> account.isFlat()
                        ? BlobListing.containers(client, account, next)
                        : DfsListing.containers(client, account, next),
                entry -> names.add(entry.path()));
        return names;
    }
}
