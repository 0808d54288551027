package io.pqax.cli;

import io.pqax.PqaxException;
import io.pqax.advice.AdviceSettings;
import io.pqax.cli.options.AdviceOptions;
import io.pqax.cli.options.CollectionOptions;
import io.pqax.cli.options.CollectionRunner;
import io.pqax.cli.options.Commands;
import io.pqax.cli.options.Destinations;
import io.pqax.cli.options.SourceOptions;
import io.pqax.collect.CollectOptions;
import io.pqax.collect.Source;
import io.pqax.export.ExportFormat;
import io.pqax.export.ExportOptions;
import io.pqax.internal.Input;
import io.pqax.job.FolderJob;
import io.pqax.job.OutputFolder;
import io.pqax.job.Target;
import io.pqax.job.Webhook;
import io.pqax.job.internal.TargetParser;
import io.pqax.job.internal.WebhookParser;
import io.pqax.storage.LocalStore;
import io.pqax.storage.Storage;
import io.pqax.storage.WritableStore;
import io.pqax.storage.internal.Locations;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "run",
        description = "The nightly job: collect, validate, advise, report and export. With no source, a sample.",
        customSynopsis = "pqax run [SOURCE]... [OPTIONS]",
        footer = {SourceOptions.HELP, "Several sources, --workspace '*' or --targets also give estate.html."})
@SuppressWarnings("NullAway.Init")
final class RunCommand implements Callable<Integer> {
    private static final Set<String> SAMPLE_OPTIONS =
            Set.of("--to", "--format", "--details", "--no-cache", "--settings", "--sku", "--verbose");

    @Spec
    private CommandSpec spec;

    @Mixin
    private SourceOptions sourceOptions;

    @Option(
            names = "--targets",
            paramLabel = "FILE",
            description = "A JSON file of targets, as the function app takes.")
    private List<Path> targetFiles = new ArrayList<>();

    @Option(names = "--to", paramLabel = "DIR", description = "For the outputs and the cache. Default pqax-out.")
    private Path to = Path.of("pqax-out");

    @Option(
            names = "--export-to",
            paramLabel = "FOLDER",
            description = "The folder of the export, or its https:// or abfss:// URL. Default: export in --to.")
    private @Nullable String exportTo;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "Of the export: delta (the default), parquet or csv.")
    private ExportFormat format = ExportFormat.DELTA;

    @Option(names = "--details", description = "Also export a row for each file, row group and column chunk.")
    private boolean details;

    @Option(names = "--no-cache", description = "Read everything again, and keep nothing for the next run.")
    private boolean noCache;

    @Option(
            names = "--webhooks",
            paramLabel = "FILE",
            description = "A JSON file of the Teams or Slack channels that get a digest of new serious findings.")
    private @Nullable Path webhooks;

    @Mixin
    private AdviceOptions adviceOptions;

    @Mixin
    private CollectionOptions collecting;

    @Override
    public Integer call() {
        if (sourceOptions.all().isEmpty() && targetFiles.isEmpty()) {
            return runSample();
        }
        List<Target> targets = targets();
        boolean isEstate = targets.size() != 1 || targets.get(0).isEveryWorkspace() || !targetFiles.isEmpty();
        OutputFolder folder = new OutputFolder(to);
        String export = Objects.requireNonNullElse(exportTo, folder.export().toString());
        List<Source> sources = targets.stream().map(Target::source).toList();
        CollectionRunner runner =
                collecting.runner(sources, Locations.isUrl(export), noCache ? null : folder.cache(), !isEstate);
        FolderJob job = new FolderJob(to)
                .withLog(new PrintedLog(spec))
                .withCollecting(runner.storage(), runner::collect)
                .withExport(destination(export, runner.storage()), exportOptions())
                .withWebhooks(webhooks());
        checkFolders(folder, sources);

        return close(isEstate ? job.runEstate(targets) : job.runOne(targets.get(0)), folder, export);
    }

    private int runSample() {
        for (OptionSpec given : spec.commandLine().getParseResult().matchedOptions()) {
            if (!SAMPLE_OPTIONS.contains(given.longestName())) {
                throw new ParameterException(
                        spec.commandLine(), given.longestName() + " needs a source. " + SourceOptions.HELP);
            }
        }
        OutputFolder folder = new OutputFolder(to.resolve("sample"));
        Destinations.requireFolder("--to", to);
        SampleEstate sample = SampleEstate.in(folder.root());
        AdviceSettings settings = adviceOptions.settingsOr(sample.settings());
        FolderJob job = new FolderJob(folder.root())
                .withLog(new PrintedLog(spec))
                .withExport(new LocalStore(folder.export()), exportOptions());
        PrintWriter out = spec.commandLine().getOut();
        out.println("No source was named, so pqax measures seven nights of a small estate.");
        out.println(SampleEstate.NOTICE);
        out.flush();
        return close(sample.run(job, settings), folder, folder.export().toString());
    }

    private List<Webhook> webhooks() {
        return webhooks == null
                ? List.of()
                : WebhookParser.parseAll(Input.read("webhooks", webhooks), RunCommand::variable);
    }

    private ExportOptions exportOptions() {
        return details ? ExportOptions.of(format) : ExportOptions.of(format).withoutDetails();
    }

    /** Prints the closing lines, and gives the exit code. */
    private int close(FolderJob.Result result, OutputFolder folder, String export) {
        new ClosingLines(spec.commandLine().getOut(), folder).print(result, export + " (" + format.label() + ")");
        boolean isInvalid = result.sources().stream()
                .anyMatch(source -> source.collected() != null
                        && !source.collected().validation().isValid());
        return result.isWhole() ? Commands.FINE : isInvalid ? Commands.INVALID : Commands.FAILED;
    }

    private List<Target> targets() {
        AdviceSettings settings = adviceOptions.settings();
        CollectOptions options = collecting.options();
        List<Target> targets = new ArrayList<>();
        sourceOptions.all().forEach(source -> targets.add(Target.of(source, without(options, source), settings)));
        Set<String> names = new HashSet<>();
        for (Path file : targetFiles) {
            TargetParser parser = new TargetParser(
                    RunCommand::variable,
                    options,
                    collecting.chunkBudgetOfTargets(),
                    settings,
                    file.toAbsolutePath().getParent());
            for (Target target : parser.parseAll(Input.read("targets", file))) {
                if (!names.add(target.name())) {
                    throw new PqaxException("Two files of targets have one named " + target.name() + ". Rename one.");
                }
                targets.add(target.narrowedTo(
                        target.source(),
                        without(target.options(), target.source()).selection()));
            }
        }
        if (targets.isEmpty()) {
            throw new PqaxException("The file given with --targets holds no target.");
        }
        return targets;
    }

    /** What this command writes is never collected as part of a source. */
    private CollectOptions without(CollectOptions options, Source source) {
        CollectOptions apart = Destinations.excluding(options, source, to);
        return exportTo == null || Locations.isUrl(exportTo)
                ? apart
                : Destinations.excluding(apart, source, Path.of(exportTo));
    }

    private WritableStore destination(String export, Storage storage) {
        if (Locations.isUrl(export) && format == ExportFormat.CSV) {
            throw new ParameterException(
                    spec.commandLine(), "CSV needs a local folder. Export to Azure as parquet or delta.");
        }
        return storage.open(export);
    }

    private void checkFolders(OutputFolder folder, List<Source> sources) {
        for (Source source : sources) {
            Destinations.requireApart("--to", to, source);
            if (exportTo != null && !Locations.isUrl(exportTo)) {
                Destinations.requireApart("--export-to", Path.of(exportTo), source);
            }
        }
        Destinations.requireFolder("--to", to);
        Destinations.requireFolder("--to", folder.histories());
        Destinations.requireFile("--to", folder.footprint());
    }

    private static Input variable(String name) {
        return Input.of(name, System.getenv(name));
    }
}
