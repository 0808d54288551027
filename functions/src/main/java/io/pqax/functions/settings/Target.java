package io.pqax.functions.settings;

import io.pqax.advice.AdviceSettings;
import io.pqax.collect.CollectOptions;
import io.pqax.collect.Source;
import io.pqax.storage.Storage;
import java.util.List;
import java.util.Optional;

/**
 * A named source with its options. A target for every workspace is never collected itself: it has a member for each
 * workspace, named {@code <target>.<workspace>}.
 *
 * @param kind the field of the setting that gave the source, or {@code everyWorkspace}
 */
public record Target(String name, String kind, Source source, CollectOptions options, AdviceSettings advice) {
    static final String EVERY_WORKSPACE = "everyWorkspace";

    public boolean isEveryWorkspace() {
        return kind.equals(EVERY_WORKSPACE);
    }

    /** Configured names hold no dot. */
    public boolean isMember() {
        return name.contains(".");
    }

    /** The names of the targets to run: its own, or those of the workspaces that the identity sees now. */
    public List<String> members(Storage storage) {
        if (!(source instanceof Source.Workspace workspace) || !(isEveryWorkspace() || isMember())) {
            return List.of(name);
        }
        return storage.containers(workspace.endpoint()).stream()
                .filter(seen -> isEveryWorkspace() ? isOneName(seen) : seen.equals(workspace.workspace()))
                .map(seen -> isEveryWorkspace() ? name + "." + seen : name)
                .toList();
    }

    public Target narrowed(Narrowing narrowing) {
        Source part = source;
        if (!narrowing.items().isEmpty() && source instanceof Source.Workspace workspace) {
            part = new Source.Workspace(workspace.endpoint(), workspace.workspace(), narrowing.items());
        } else if (!narrowing.items().isEmpty() && source instanceof Source.Local local) {
            part = new Source.Local(local.folder(), narrowing.items());
        }
        // Any pattern, even this one, keeps the run from evicting cache entries.
        List<String> tables = narrowing.tables().isEmpty() ? List.of("*") : narrowing.tables();
        CollectOptions fewer = new CollectOptions(
                options.depth(),
                options.read(),
                options.partitionValues(),
                options.chunkBudget(),
                options.selection().narrowedTo(tables),
                options.filesPerSlice());
        return new Target(name, kind, part, fewer, advice);
    }

    /** This target or one of its members, if it has the name. */
    Optional<Target> resolve(String wanted) {
        if (isEveryWorkspace() && wanted.startsWith(name + ".") && source instanceof Source.Workspace every) {
            String workspace = wanted.substring(name.length() + 1);
            Source member = new Source.Workspace(every.endpoint(), workspace, List.of());
            return Optional.of(new Target(wanted, "workspace", member, options, advice))
                    .filter(unused -> isOneName(workspace));
        }
        return wanted.equals(name) ? Optional.of(this) : Optional.empty();
    }

    boolean mayHoldItem(String item) {
        List<String> configured = source instanceof Source.Workspace workspace
                ? workspace.items()
                : source instanceof Source.Local local ? local.items() : null;
        return configured != null && (configured.isEmpty() ? isOneName(item) : configured.contains(item));
    }

    /** Whether the text, put into a path, can only ever name one folder there. */
    static boolean isOneName(String text) {
        return text.matches("[^/\\\\\\p{Cntrl}]{1,256}") && !text.matches("\\.{1,2}");
    }
}
