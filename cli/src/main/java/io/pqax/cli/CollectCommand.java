package io.pqax.cli;

import io.pqax.PqaxException;
import io.pqax.cli.options.CollectionOptions;
import io.pqax.cli.options.CollectionRunner;
import io.pqax.cli.options.Commands;
import io.pqax.cli.options.Destinations;
import io.pqax.cli.options.SourceOptions;
import io.pqax.collect.CollectOptions;
import io.pqax.collect.Collected;
import io.pqax.collect.Source;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "collect",
        description = "Collect the footprint of a workspace, a storage folder or a share.",
        customSynopsis = "pqax collect SOURCE --output=FILE [OPTIONS]",
        footer = SourceOptions.HELP)
@SuppressWarnings("NullAway.Init")
final class CollectCommand implements Callable<Integer> {
    @Mixin
    private SourceOptions sourceOptions;

    @Option(names = "--output", required = true, paramLabel = "FILE", description = "The .pqax file to write.")
    private Path output;

    @Option(
            names = "--cache",
            paramLabel = "DIR",
            description = "Keep what was read here, so that the next collection reads only what is new.")
    private @Nullable Path cache;

    @Mixin
    private CollectionOptions collecting;

    @Override
    public Integer call() {
        Source source = sourceOptions.required();
        CollectOptions options = collecting.options();
        CollectionRunner runner =
                collecting.runner(List.of(source), /* writesAzure= */ false, cache, /* isAlone= */ true);
        Destinations.requireFile("--output", output);
        if (cache != null) {
            Destinations.requireApart("--cache", cache, source);
            options = Destinations.excluding(options, source, cache);
        }
        Collected collected = runner.collect(source, options, output);
        if (collected.isSpoiledByOutage()) {
            throw new PqaxException(String.valueOf(collected.refusal()));
        }
        return collected.validation().isValid() ? Commands.FINE : Commands.INVALID;
    }
}
