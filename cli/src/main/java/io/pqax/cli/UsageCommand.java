package io.pqax.cli;

import io.pqax.advice.AdviceSettings;
import io.pqax.cli.options.Commands;
import io.pqax.cli.options.FootprintFile;
import io.pqax.cli.options.TopOption;
import io.pqax.format.FootprintException;
import io.pqax.format.FootprintReader;
import io.pqax.job.KeptFootprints;
import io.pqax.measure.Measures;
import io.pqax.measure.UsageListing;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "usage", description = "Show where the bytes of one or more footprints are, and what they cost.")
@SuppressWarnings("NullAway.Init")
final class UsageCommand implements Callable<Integer> {
    /** Keeps the tree of a large workspace to a few screens. */
    private static final int LINES_SHOWN = 10;

    @Spec
    private CommandSpec spec;

    @Mixin
    private FootprintFile file;

    @Parameters(
            index = "1..*",
            paramLabel = "MORE",
            description = "Footprints of further sources. Of each source the newest counts.")
    private List<Path> moreFiles = new ArrayList<>();

    @Option(
            names = "--by",
            paramLabel = "LEVEL",
            description = "Go down to workspace, item or folder (the default); or group by team.")
    private UsageListing.Grouping grouping = UsageListing.Grouping.FOLDER;

    @Mixin
    private TopOption top;

    @Option(
            names = "--settings",
            paramLabel = "FILE",
            description =
                    "A JSON file of settings, for its teams and prices. Default: those of the run that made the footprint.")
    private @Nullable Path settingsFile;

    @Option(names = "--json", description = "Write one JSON object with the whole tree.")
    private boolean json;

    @Override
    public Integer call() {
        int lines = Objects.requireNonNullElse(
                top.value(), json || grouping != UsageListing.Grouping.FOLDER ? Integer.MAX_VALUE : LINES_SHOWN);
        List<Path> files =
                Stream.concat(Stream.of(file.path()), moreFiles.stream()).toList();
        AdviceSettings given = settingsFile == null ? null : AdviceSettings.read(settingsFile);
        KeptFootprints kept = new KeptFootprints(files, file.part(), given == null ? null : ofRun -> given);
        UsageListing listing = new UsageListing(grouping);
        Map<Path, Long> times = new LinkedHashMap<>();
        for (Path path : files) {
            try {
                Long time = FootprintReader.manifestOf(path, file.part())
                        .collection()
                        .collectedAt();
                times.put(path, Objects.requireNonNullElse(time, 0L));
            } catch (FootprintException refused) {
                spec.commandLine().getErr().println("pqax: " + path + ": " + refused.getMessage());
                return Commands.INVALID;
            }
        }
        List<Path> newestFirst = times.keySet().stream()
                .sorted(Comparator.<Path, Long>comparing(times::get).reversed())
                .toList();
        for (Path path : newestFirst) {
            int code = FootprintFile.read(spec, path, file.part(), footprint -> {
                AdviceSettings settings = kept.settingsOf(path);
                listing.add(path.toString(), Measures.ofSummary(footprint), settings.prices(), settings.teams());
                return Commands.FINE;
            });
            if (code != Commands.FINE) {
                return code;
            }
        }
        if (json) {
            listing.json(lines).write(spec.commandLine().getOut());
        } else {
            listing.print(lines, spec.commandLine().getOut());
        }
        return Commands.FINE;
    }
}
