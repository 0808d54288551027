package io.pqax.cli;

import io.pqax.cli.options.Commands;
import io.pqax.cli.options.FabricArguments;
import io.pqax.cli.options.IdentityOptions;
import io.pqax.cli.options.SourceOptions;
import io.pqax.collect.CollectOptions;
import io.pqax.collect.Selection;
import io.pqax.collect.Source;
import io.pqax.doctor.Checkup;
import io.pqax.doctor.Doctor;
import io.pqax.storage.Storage;
import io.pqax.storage.Traffic;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "doctor",
        description = "Check in a few reads whether a source can be collected, and name the cure for each failure.",
        customSynopsis = "pqax doctor SOURCE [OPTIONS]",
        footer = {SourceOptions.HELP, "The exit code is 0 if a collection would be whole, and 1 if not."})
@SuppressWarnings("NullAway.Init")
final class DoctorCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private SourceOptions sourceOptions;

    @Option(names = "--include", paramLabel = "PATTERN", description = "Try only such tables. Repeatable.")
    private List<String> include = new ArrayList<>();

    @Option(names = "--exclude", paramLabel = "PATTERN", description = "Leave out such tables or folders. Repeatable.")
    private List<String> exclude = new ArrayList<>();

    @Option(names = "--names", description = "Show names. Without this, the output is safe to paste in public.")
    private boolean showsNames;

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    @Mixin
    private FabricArguments fabric;

    @Mixin
    private IdentityOptions identity;

    @Override
    public Integer call() {
        Source source = sourceOptions.required();
        identity.check(source instanceof Source.Workspace || source instanceof Source.Adls);
        CollectOptions options = CollectOptions.DEFAULT
                .withSelection(new Selection(include, exclude, Selection.DEFAULT_DEPTH))
                .withFabric(fabric.options(identity));
        PrintWriter err = spec.commandLine().getErr();
        Storage storage =
                new Storage(identity::credential, new Traffic(1, Commands.isVerbose(spec) ? err::println : null));
        Checkup checkup = Doctor.examine(source, options, storage, showsNames);
        spec.commandLine().getOut().print(json ? checkup.toJson().toPrettyString() + "\n" : checkup.toText());
        return checkup.isWhole() ? Commands.FINE : Commands.INVALID;
    }
}
