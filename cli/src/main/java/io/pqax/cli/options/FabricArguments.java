package io.pqax.cli.options;

import io.pqax.PqaxException;
import io.pqax.fabric.FabricOptions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a collection learns about Fabric. */
public final class FabricArguments {
    @Option(
            names = "--model",
            paramLabel = "PATH",
            description = "A semantic model: a model.bim, a TMDL or .SemanticModel folder, or a folder of such."
                    + " Repeatable.")
    private List<String> models = new ArrayList<>();

    @Option(
            names = "--fabric-api",
            paramLabel = "URL",
            description = "Fabric's REST API, or off. By default it is called for Fabric's own hosts.")
    private @Nullable String api;

    public FabricOptions options(IdentityOptions identity) {
        FabricOptions options =
                new FabricOptions(api == null && !identity.canCallFabric() ? FabricOptions.OFF : api, models);
        if (!identity.canCallFabric() && !FabricOptions.OFF.equals(options.api())) {
            throw new PqaxException("Fabric's API needs a token of its own. Give it with --fabric-token-env.");
        }
        options.checkLocalModels();
        return options;
    }
}
