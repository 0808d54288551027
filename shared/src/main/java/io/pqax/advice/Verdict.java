package io.pqax.advice;

import io.pqax.measure.JsonObject;
import io.pqax.measure.MeasuredTable;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What advice makes of one table.
 *
 * @param tableId the id of the table's row in the footprint
 * @param table the table's label
 * @param reason why it is unknown or not the user's to maintain; else null
 * @param unchecked rules that apply to it but were silenced, or that the footprint lacks the facts for
 */
public record Verdict(
        long tableId,
        String table,
        MeasuredTable.Place place,
        Kind kind,
        @Nullable String reason,
        Set<Rule> unchecked) {
    public enum Kind {
        /** It has findings. */
        ATTENTION,
        /** No rule that could be checked fires. */
        HEALTHY,
        /** The evidence is incomplete, so nothing is advised. */
        UNKNOWN,
        /** Something else maintains it, as with a warehouse or a shortcut. */
        MANAGED;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    boolean covers(Rule rule) {
        return (kind == Kind.ATTENTION || kind == Kind.HEALTHY) && !unchecked.contains(rule);
    }

    JsonObject json() {
        return new JsonObject()
                .put("table", table)
                .put("source", place.sourceName())
                .put("verdict", kind.label())
                .put("reason", reason)
                .put("unchecked", unchecked.stream().map(Rule::id));
    }
}
