package io.pqax.advice;

import io.pqax.measure.JsonObject;
import io.pqax.measure.MeasuredTable;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What advice makes of one table.
 *
 * @param tableId the id of the table's row in the footprint
 * @param table the table's label
 * @param reason why it is not the user's to maintain, or what is not known of it; else null
 * @param unchecked rules that apply to it but were silenced, or that the footprint lacks the facts for
 */
public record Verdict(
        long tableId,
        String table,
        String workspace,
        MeasuredTable.Place place,
        Kind kind,
        @Nullable String reason,
        List<Rule> unchecked,
        boolean isSilenced) {
    public enum Kind {
        /** It has findings. */
        ATTENTION,
        /** No rule that could be checked fires. */
        HEALTHY,
        /** The evidence is incomplete, so nothing new is advised. */
        UNKNOWN,
        /** Something else maintains it, as with a warehouse or a shortcut. */
        MANAGED;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Whether something that matters is not known of it. That can be so for a table with findings too. */
    boolean isInDoubt() {
        return kind != Kind.MANAGED && reason != null;
    }

    boolean failsGate() {
        return isInDoubt() && !isSilenced;
    }

    JsonObject json() {
        return new JsonObject()
                .put("table", table)
                .put("source", place.sourceName())
                .put("workspace", workspace)
                .put("verdict", kind.label())
                .put("reason", reason)
                .put("unchecked", unchecked.stream().map(Rule::id));
    }
}
