package io.pqax.functions.settings;

import io.pqax.collect.Source;
import io.pqax.internal.Input;
import io.pqax.internal.InputException;
import io.pqax.job.Target;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The part of a target that a caller asks for. An empty list leaves the target as it is. */
public record Narrowing(List<String> items, List<String> tables) {
    private static final int LONGEST_BODY = 64 << 10;
    private static final int MOST_NAMES = 100;
    private static final int LONGEST_NAME = 256;

    /** Null if the body narrows nothing. A caller can only ever take away from what the owner configured. */
    public static @Nullable Narrowing parse(String body, Target target) {
        if (body.length() > LONGEST_BODY) {
            throw new InputException("body", "is longer than 64 KB.");
        }
        Input input = Input.parse("body", body);
        if (!input.isSet()) {
            return null;
        }
        input.object(List.of("items", "tables"));
        Narrowing narrowing = new Narrowing(names(input.field("items")), names(input.field("tables")));
        if (narrowing.items.isEmpty() && narrowing.tables.isEmpty()) {
            return null;
        }
        if (target.isEveryWorkspace()) {
            throw input.wrong("cannot narrow a target for every workspace. Start one of its members instead.");
        }
        if (!narrowing.items.stream().allMatch(item -> mayHold(target.source(), item))) {
            throw input.field("items").wrong("names an item that is not part of the target.");
        }
        return narrowing;
    }

    public Target applyTo(Target whole) {
        Source part = whole.source();
        if (!items.isEmpty() && part instanceof Source.Workspace workspace) {
            part = new Source.Workspace(workspace.endpoint(), workspace.workspace(), items);
        } else if (!items.isEmpty() && part instanceof Source.Local local) {
            part = new Source.Local(local.folder(), items);
        }
        // Any pattern, even this one, keeps the run from evicting cache entries.
        List<String> patterns = tables.isEmpty() ? List.of("*") : tables;
        return whole.narrowedTo(part, whole.options().selection().narrowedTo(patterns));
    }

    private static boolean mayHold(Source source, String item) {
        return (source instanceof Source.Workspace || source instanceof Source.Local)
                && (source.items().isEmpty()
                        ? Target.isOneName(item)
                        : source.items().contains(item));
    }

    /** An empty list is refused, since a script whose selection came out empty does not mean everything. */
    private static List<String> names(Input list) {
        List<String> names = list.texts();
        if (list.isSet() && (names.isEmpty() || names.size() > MOST_NAMES)) {
            throw list.wrong("must hold 1 to " + MOST_NAMES + " names.");
        }
        if (names.stream().anyMatch(name -> name.length() > LONGEST_NAME)) {
            throw list.wrong("holds a name of more than " + LONGEST_NAME + " characters.");
        }
        return names;
    }
}
