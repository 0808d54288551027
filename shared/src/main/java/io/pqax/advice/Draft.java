package io.pqax.advice;

import io.pqax.measure.MeasuredTable;
import io.pqax.measure.Terms;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A finding while a rule puts it together. */
final class Draft {
    /** How much of a table a remedy rewrites. Of several, the one furthest down is advised. */
    enum Rewrite {
        NONE,
        COMPACT,
        V_ORDER,
        PURGE,
        WHOLE,
        REDESIGN
    }

    private final Rule rule;
    private final Severity severity;
    private final String evidence;
    private final List<String> sql = new ArrayList<>();
    private final List<String> cautions = new ArrayList<>();
    private String action = "";
    private @Nullable Gain gain;
    private @Nullable Long cost = 0L;
    private Rewrite rewrite = Rewrite.NONE;
    private boolean isWithheld;

    Draft(Rule rule, Severity severity, String evidence) {
        this.rule = rule;
        this.severity = severity;
        this.evidence = evidence;
    }

    Rule rule() {
        return rule;
    }

    Rewrite rewrite() {
        return rewrite;
    }

    boolean hasSql() {
        return !isWithheld && !sql.isEmpty();
    }

    Draft action(String words) {
        action = words;
        return this;
    }

    /** An absent amount, or one of nothing, is no gain. */
    Draft gain(double amount, Gain.Unit unit, boolean isEstimate) {
        gain = amount > 0 ? new Gain(Math.round(amount), unit, isEstimate) : null;
        return this;
    }

    Draft rewrites(Rewrite kind, double bytes) {
        rewrite = kind;
        cost = Terms.integer(bytes);
        return this;
    }

    Draft sql(String... statements) {
        Collections.addAll(sql, statements);
        // Spark expands these before it parses, so no quoting keeps them text.
        return withholdIf(
                !isWithheld && String.join("", statements).contains("${"),
                "a name holds a dollar sign and a brace, which Spark would expand as a variable.");
    }

    Draft caution(String words) {
        return cautionIf(true, words);
    }

    Draft cautionIf(boolean holds, String words) {
        if (holds) {
            cautions.add(words);
        }
        return this;
    }

    Draft withholdIf(boolean holds, String reason) {
        isWithheld |= holds;
        return cautionIf(holds, "No SQL is given: " + reason);
    }

    Finding finish(MeasuredTable table) {
        MeasuredTable.Place place = table.place();
        return new Finding(
                Finding.id(rule, place),
                rule,
                severity,
                table.row().id(),
                table.label(),
                place.sourceName(),
                evidence,
                action,
                gain,
                cost,
                isWithheld ? List.of() : List.copyOf(sql),
                List.copyOf(cautions));
    }
}
