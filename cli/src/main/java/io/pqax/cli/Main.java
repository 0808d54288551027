package io.pqax.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pqax.cli.options.Commands;
import io.pqax.internal.Product;
import io.pqax.storage.Traffic;
import java.io.PrintWriter;
import java.util.Collections;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The {@code pqax} command. */
public final class Main {
    private static final List<String> NAMES = List.of(
            "run",
            "collect",
            "usage",
            "show",
            "doctor",
            "check",
            "info",
            "tables",
            "diff",
            "advise",
            "report",
            "export",
            "obfuscate");
    private static final int HELP_WIDTH = 110;

    private Main() {}

    public static void main(String[] arguments) {
        if (!Collections.disjoint(List.of(arguments), List.of("--workspace", "--adls", "--share"))) {
            Traffic.warmUp();
        }
        int code = run(new PrintWriter(System.out, false, UTF_8), new PrintWriter(System.err, true, UTF_8), arguments);
        Traffic.stopThreads();
        System.exit(code);
    }

    static int run(PrintWriter out, PrintWriter err, String... arguments) {
        CommandSpec root = CommandSpec.create()
                .name("pqax")
                .version(Product.NAME + " " + Product.VERSION + ", reads format 0.x, writes format 0.2")
                .addOption(helpOption())
                .addOption(OptionSpec.builder("--version")
                        .versionHelp(true)
                        .description("Show the version.")
                        .build());
        root.usageMessage()
                .width(HELP_WIDTH)
                .description("Measures where the bytes of a lakehouse go, from metadata alone.")
                .footer("Exit codes: 0 fine, 1 an invalid or refused file, 2 a wrong command line or a failure.");
        // Reading a command's annotations takes time, so only the one that was named is read.
        boolean isNamed = arguments.length > 0 && NAMES.contains(arguments[0]);
        for (String name : isNamed ? List.of(arguments[0]) : NAMES) {
            CommandSpec command = CommandSpec.forAnnotatedObject(command(name))
                    .addOption(verboseOption())
                    .addOption(helpOption());
            command.usageMessage()
                    .sortOptions(false)
                    .abbreviateSynopsis(true)
                    .width(HELP_WIDTH)
                    .longOptionsMaxWidth(26);
            root.addSubcommand(name, command);
        }
        return Commands.execute(root, out, err, arguments);
    }

    private static Object command(String name) {
        return switch (name) {
            case "run" -> new RunCommand();
            case "collect" -> new CollectCommand();
            case "doctor" -> new DoctorCommand();
            case "usage" -> new UsageCommand();
            case "show" -> new ShowCommand();
            case "check" -> new CheckCommand();
            case "info" -> new InfoCommand();
            case "tables" -> new TablesCommand();
            case "diff" -> new DiffCommand();
            case "advise" -> new AdviseCommand();
            case "report" -> new ReportCommand();
            case "export" -> new ExportCommand();
            case "obfuscate" -> new ObfuscateCommand();
            default -> throw new IllegalArgumentException(name);
        };
    }

    private static OptionSpec verboseOption() {
        return OptionSpec.builder(Commands.VERBOSE)
                .description("Print the identity, every request of a collection, and the stack trace of a failure.")
                .build();
    }

    private static OptionSpec helpOption() {
        return OptionSpec.builder("-h", "--help")
                .usageHelp(true)
                .description("Show this help.")
                .build();
    }
}
