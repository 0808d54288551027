package io.pqax.fabric;

import io.pqax.PqaxException;
import io.pqax.fabric.internal.model.ModelFiles;
import io.pqax.storage.Storage;
import io.pqax.storage.Traffic;
import io.pqax.storage.internal.Locations;
import io.pqax.storage.internal.azure.Address;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Where a collection learns about Fabric.
 *
 * @param api the origin of Fabric's REST API, {@link #OFF}, or null to call Fabric's own API for Fabric's own hosts
 * @param models paths or URLs of semantic models: each a {@code model.bim}, a model's folder, or a folder of such
 */
public record FabricOptions(@Nullable String api, List<String> models) {
    public static final String OFF = "off";
    public static final FabricOptions DEFAULT = new FabricOptions(null, List.of());

    /**
     * @throws PqaxException if {@code api} is neither {@link #OFF} nor of the form {@code https://host}, or a model's URL
     *     is not in Azure's storage
     */
    public FabricOptions {
        models = List.copyOf(models);
        models.stream().filter(Locations::isUrl).forEach(FabricOptions::requireStorage);
        if (api != null) {
            api = api.strip().toLowerCase(Locale.ROOT).replaceFirst("(/v1)?/*$", "");
            if (!api.equals(OFF) && !api.matches("https://[a-z0-9.-]+(:\\d{1,5})?")) {
                throw new PqaxException("Give Fabric's API as https://host, such as https://api.fabric.microsoft.com,"
                        + " or as 'off'.");
            }
        }
    }

    /** Reads the models on this machine, so that a wrong path is a {@link PqaxException} before any work is done. */
    public void checkLocalModels() {
        models.stream()
                .filter(location -> !Locations.isUrl(location))
                .forEach(path -> new ModelFiles(new Storage(new Traffic(1))).read(path));
    }

    /** Models are kept in Git, so a repository's URL is an easy mistake. It would be sent the token for storage. */
    private static void requireStorage(String url) {
        try {
            if (!Address.parse(url).isKnownStorage()) {
                throw new PqaxException("A model's URL must lead to OneLake or a storage account, since it is read with"
                        + " the identity's token. For a model in Git, clone the repository and give the folder.");
            }
        } catch (IllegalArgumentException malformed) {
            throw new PqaxException("A model's URL is not usable. " + malformed.getMessage());
        }
    }
}
