package io.pqax.cli.options;

import io.pqax.collect.Source;
import io.pqax.job.Target;
import io.pqax.table.SharingProfile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Where the tables are. */
@SuppressWarnings("NullAway.Init")
public final class SourceOptions {
    private static final String CHOICES = "--workspace, --adls, --local, --mount, --folder or --share";
    public static final String HELP = "SOURCE is one of " + CHOICES + ".";

    /** More than a profile may have, so that a larger file is refused without being read whole. */
    private static final int LONGEST_PROFILE = 2 << 20;

    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    @Option(names = "--workspace", paramLabel = "NAME_OR_ID", description = "A OneLake workspace.")
    private List<String> workspaces = new ArrayList<>();

    @Option(
            names = "--item",
            paramLabel = "NAME.KIND",
            description = "An item, such as Sales.Lakehouse, or its id. Repeatable. Default: all.")
    private List<String> items = new ArrayList<>();

    @Option(names = "--endpoint", paramLabel = "URL", description = "Another DFS endpoint than OneLake's global one.")
    private @Nullable String endpoint;

    @Option(
            names = "--adls",
            paramLabel = "URL",
            description =
                    "A folder in a storage account:%nhttps://host/container/folder or abfss://container@host/folder.")
    private List<String> urls = new ArrayList<>();

    @Option(
            names = "--local",
            paramLabel = "DIR",
            description = "A folder in a workspace's layout: <item>.<Kind>/Tables.")
    private List<Path> locals = new ArrayList<>();

    @Option(names = "--mount", paramLabel = "DIR", description = "The folder of one item, which --item may name.")
    private List<Path> mounts = new ArrayList<>();

    @Option(names = "--folder", paramLabel = "DIR", description = "Any local folder, searched for tables.")
    private List<Path> folders = new ArrayList<>();

    @Option(names = "--share", paramLabel = "PROFILE", description = "A Delta Sharing profile file.")
    private List<Path> shares = new ArrayList<>();

    /** For a command that takes one source. */
    public Source required() {
        List<Source> sources = all();
        if (sources.isEmpty()) {
            throw mistake("Name a source with one of " + CHOICES + ".");
        }
        if (sources.size() > 1 || hasEveryWorkspace()) {
            throw mistake("Give only one source. For several, or for every workspace, use pqax run.");
        }
        return sources.get(0);
    }

    /** Each source once, however often it was named. */
    public List<Source> all() {
        if (endpoint != null && workspaces.isEmpty()) {
            throw mistake("--endpoint goes with --workspace.");
        }
        List<String> names = items.stream().map(String::strip).toList();
        String url = Objects.requireNonNullElse(endpoint, Source.ONELAKE).strip();
        Set<Source> sources = new LinkedHashSet<>();
        workspaces.forEach(workspace -> sources.add(new Source.Workspace(url, workspace.strip(), names)));
        locals.forEach(local -> sources.add(new Source.Local(existing(local, "--local"), names)));
        mounts.forEach(mount ->
                sources.add(new Source.Mount(existing(mount, "--mount"), names.isEmpty() ? null : names.get(0))));
        boolean takesItems = sources.size() == 1 && !hasEveryWorkspace() && (mounts.isEmpty() || names.size() == 1);
        shares.stream().distinct().forEach(share -> sources.add(new Source.Share(profile(share))));
        urls.forEach(adls -> sources.add(new Source.Adls(adls.strip())));
        folders.forEach(folder -> sources.add(new Source.Folder(existing(folder, "--folder"))));
        if (!names.isEmpty() && (!takesItems || sources.size() > 1)) {
            throw mistake(
                    "--item goes with one --workspace or --local, or once with --mount. For several sources, give each its items in a --targets file.");
        }
        return List.copyOf(sources);
    }

    private boolean hasEveryWorkspace() {
        return workspaces.stream().map(String::strip).anyMatch(Target.EVERY_WORKSPACE::equals);
    }

    private SharingProfile profile(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return SharingProfile.parse(in.readNBytes(LONGEST_PROFILE));
        } catch (IOException unreadable) {
            // The value is not quoted: it may be the profile's text, token and all.
            throw mistake("The file given with --share cannot be read. Give the path of the profile file.");
        }
    }

    private Path existing(Path path, String option) {
        if (!Files.isDirectory(path)) {
            throw mistake("The folder given with " + option + " does not exist.");
        }
        return path.toAbsolutePath().normalize();
    }

    private ParameterException mistake(String message) {
        return new ParameterException(spec.commandLine(), message);
    }
}
