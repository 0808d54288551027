package io.pqax.cli;

import io.pqax.collect.Source;
import io.pqax.table.SharingProfile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Where the tables are. */
@SuppressWarnings("NullAway.Init")
final class SourceOptions {
    private static final String CHOICES = "--workspace, --adls, --local, --mount, --folder or --share";
    static final String HELP = "SOURCE is one of " + CHOICES + ".";

    /** More than a profile may have, so that a larger file is refused without being read whole. */
    private static final int LONGEST_PROFILE = 2 << 20;

    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    @Option(names = "--workspace", paramLabel = "NAME_OR_ID", description = "A OneLake workspace.")
    private @Nullable String workspace;

    @Option(
            names = "--item",
            paramLabel = "NAME.KIND",
            description = "An item, such as Sales.Lakehouse; by id if the workspace is. Repeatable. Default: all.")
    private List<String> items = new ArrayList<>();

    @Option(names = "--endpoint", paramLabel = "URL", description = "Another DFS endpoint than OneLake's global one.")
    private @Nullable String endpoint;

    @Option(
            names = "--adls",
            paramLabel = "URL",
            description =
                    "A folder in a storage account:%nhttps://host/container/folder or abfss://container@host/folder.")
    private @Nullable String adls;

    @Option(
            names = "--local",
            paramLabel = "DIR",
            description = "A folder in a workspace's layout: <item>.<Kind>/Tables.")
    private @Nullable Path local;

    @Option(names = "--mount", paramLabel = "DIR", description = "The folder of one item, which --item may name.")
    private @Nullable Path mount;

    @Option(names = "--folder", paramLabel = "DIR", description = "Any local folder, searched for tables.")
    private @Nullable Path folder;

    @Option(names = "--share", paramLabel = "PROFILE", description = "A Delta Sharing profile file.")
    private @Nullable Path share;

    Source required() {
        return given().orElseThrow(() -> mistake("Name a source with one of " + CHOICES + "."));
    }

    Optional<Source> given() {
        if (Stream.of(workspace, adls, local, mount, folder, share)
                        .filter(Objects::nonNull)
                        .count()
                > 1) {
            throw mistake("Give only one of " + CHOICES + ".");
        }
        if (endpoint != null && workspace == null) {
            throw mistake("--endpoint goes with --workspace.");
        }
        List<String> names = items.stream().map(String::strip).toList();
        if (workspace != null) {
            String url = Objects.requireNonNullElse(endpoint, Source.ONELAKE).strip();
            return Optional.of(new Source.Workspace(url, workspace.strip(), names));
        }
        if (local != null) {
            return Optional.of(new Source.Local(existing(local, "--local"), names));
        }
        if (mount != null && names.size() <= 1) {
            return Optional.of(new Source.Mount(existing(mount, "--mount"), names.isEmpty() ? null : names.get(0)));
        }
        if (!names.isEmpty()) {
            throw mistake("--item goes with --workspace or --local, or once with --mount.");
        }
        if (share != null) {
            return Optional.of(new Source.Share(profile(share)));
        }
        if (adls != null) {
            return Optional.of(new Source.Adls(adls.strip()));
        }
        return Optional.ofNullable(folder).map(path -> new Source.Folder(existing(path, "--folder")));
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
