package io.pqax.storage;

import com.azure.core.credential.TokenCredential;
import io.pqax.storage.internal.Locations;
import io.pqax.storage.internal.azure.Address;
import io.pqax.storage.internal.azure.AzureClient;
import io.pqax.storage.internal.azure.AzureStore;
import io.pqax.storage.internal.azure.BlobListing;
import io.pqax.storage.internal.azure.DfsListing;
import io.pqax.storage.internal.azure.Tokens;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Supplier;

/** Opens stores by location, all under one identity and one limit. Safe for many threads. */
public final class Storage {
    private final AzureClient client;

    /** The credential is asked for at the first request to Azure, so local use never builds it. */
    public Storage(Supplier<TokenCredential> credential, Traffic traffic) {
        this(new AzureClient(new Tokens(credential, InstantSource.system()), traffic));
    }

    private Storage(AzureClient client) {
        this.client = client;
    }

    /**
     * The store at a local path, {@code https://host/container/folder} or {@code abfss://container@host/folder}, with
     * names unescaped. A {@code .blob.} host is a flat account, and so is the emulator's
     * {@code https://host:port/devstoreaccount1/container/folder}. Makes no request.
     *
     * @throws IllegalArgumentException if the location has none of these forms
     */
    public WritableStore open(String location) {
        if (!Locations.isUrl(location)) {
            return new LocalStore(Path.of(location), traffic());
        }
        Address address = Address.parse(location);
        if (address.container().isEmpty()) {
            throw new IllegalArgumentException(
                    "The location names no container or workspace: write " + address.endpoint() + "/<container>.");
        }
        return new AzureStore(client, address);
    }

    /** The same token, with requests counted in {@code other}, which comes from {@link Traffic#separateCounts}. */
    public Storage counting(Traffic other) {
        return new Storage(new AzureClient(client.tokens(), other));
    }

    public Traffic traffic() {
        return client.traffic();
    }

    /** The names of the workspaces or containers that the identity sees at {@code https://host}, in ordinal order. */
    public List<String> containers(String endpoint) {
        Address account = Address.parse(endpoint);
        List<String> names =
                account.isFlat() ? BlobListing.containers(client, account) : DfsListing.containers(client, account);
        return names.stream().sorted().toList();
    }
}
