package io.pqax.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pqax.advice.AdviceSettings;
import io.pqax.collect.CollectOptions;
import io.pqax.collect.Selection;
import io.pqax.collect.Source;
import io.pqax.storage.Storage;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A source with its options, under the name of its history. A target for every workspace is never collected itself: it
 * has a member for each workspace.
 *
 * @param givenName the name that the user gave to it or to the target of which it is a member, if any
 * @param isMember whether it stands for one of the workspaces of a target for every workspace
 */
public record Target(
        String name,
        Source source,
        CollectOptions options,
        AdviceSettings advice,
        @Nullable String givenName,
        boolean isMember) {
    /** In place of a workspace's name. */
    public static final String EVERY_WORKSPACE = "*";

    /** Its members are named {@code <name>.<workspace>}. */
    public static Target named(String name, Source source, CollectOptions options, AdviceSettings advice) {
        return new Target(name, source, options, advice, name, false);
    }

    /** Named after its source and its selection of tables, so that each selection has a history of its own. */
    public static Target of(Source source, CollectOptions options, AdviceSettings advice) {
        return new Target(nameOf(source, options.selection()), source, options, advice, null, false);
    }

    /** Whether the text, put into a path, can only ever name one folder there. */
    public static boolean isOneName(String text) {
        return text.matches("[^/\\\\\\p{Cntrl}]{1,256}") && !text.matches("\\.{1,2}");
    }

    public boolean isEveryWorkspace() {
        return source instanceof Source.Workspace every && every.workspace().equals(EVERY_WORKSPACE);
    }

    /** The targets to collect: itself, or a member for each workspace that the identity sees now. */
    public List<Target> members(Storage storage) {
        if (!(source instanceof Source.Workspace workspace) || !(isEveryWorkspace() || isMember)) {
            return List.of(this);
        }
        List<String> seen = storage.containers(workspace.endpoint());
        if (isMember) {
            return seen.contains(workspace.workspace()) ? List.of(this) : List.of();
        }
        return seen.stream().filter(Target::isOneName).map(this::member).toList();
    }

    /** This target or one of its members, if it has the name. Makes no request. */
    public Optional<Target> resolve(String wanted) {
        if (isEveryWorkspace() && wanted.startsWith(name + ".")) {
            return Optional.of(wanted.substring(name.length() + 1))
                    .filter(each -> isOneName(each) && !each.equals(EVERY_WORKSPACE))
                    .map(this::member);
        }
        return wanted.equals(name) ? Optional.of(this) : Optional.empty();
    }

    /** A part of this target, under the same name. */
    public Target narrowedTo(Source part, Selection selection) {
        return new Target(name, part, options.withSelection(selection), advice, givenName, isMember);
    }

    /** The workspace's name or id as it was given. Only for a target whose source is one. */
    String workspace() {
        return ((Source.Workspace) source).workspace();
    }

    Target member(String workspace) {
        return new Target(
                givenName == null ? nameIfSpelled(workspace) : givenName + "." + workspace,
                spelled(workspace),
                options,
                advice,
                givenName,
                true);
    }

    /** The name that this target would have, had its workspace been given in another way. */
    String nameIfSpelled(String workspace) {
        return givenName == null ? nameOf(spelled(workspace), options.selection()) : name;
    }

    private Source spelled(String workspace) {
        return source instanceof Source.Workspace given
                ? new Source.Workspace(given.endpoint(), workspace, given.items())
                : source;
    }

    private static String nameOf(Source source, Selection selection) {
        String identity = source.address() + source.items() + selection.include() + selection.exclude();
        String hash = UUID.nameUUIDFromBytes(identity.getBytes(UTF_8)).toString();
        return source.name().replaceAll("[^\\w.-]+", "_") + "-" + hash.substring(0, 6);
    }
}
