package io.pqax.advice.internal.rules;

import io.pqax.advice.Finding;
import io.pqax.advice.Gain;
import io.pqax.advice.Rule;
import io.pqax.advice.Severity;
import io.pqax.measure.MeasuredTable;
import io.pqax.measure.internal.NanMath;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A finding while a rule puts it together. */
public final class FindingDraft {
    /** How much of a table a remedy rewrites. Of several, the one furthest down is advised. */
    public enum Rewrite {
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

    FindingDraft(Rule rule, Severity severity, String evidence) {
        this.rule = rule;
        this.severity = severity;
        this.evidence = evidence;
    }

    public Rule rule() {
        return rule;
    }

    public Rewrite rewrite() {
        return rewrite;
    }

    public boolean hasSql() {
        return !isWithheld && !sql.isEmpty();
    }

    FindingDraft action(String words) {
        action = words;
        return this;
    }

    /** An absent amount, or one of nothing, is no gain. */
    FindingDraft gain(double amount, Gain.Unit unit, boolean isEstimate) {
        gain = amount > 0 ? new Gain(Math.round(amount), unit, isEstimate) : null;
        return this;
    }

    FindingDraft rewrites(Rewrite kind, double bytes) {
        rewrite = kind;
        cost = NanMath.integer(bytes);
        return this;
    }

    FindingDraft sql(String... statements) {
        Collections.addAll(sql, statements);
        // Spark expands these before it parses, so no quoting keeps them text.
        return withholdIf(
                !isWithheld && String.join("", statements).contains("${"),
                "a name holds a dollar sign and a brace, which Spark would expand as a variable.");
    }

    FindingDraft caution(String words) {
        return cautionIf(true, words);
    }

    public FindingDraft cautionIf(boolean holds, String words) {
        if (holds) {
            cautions.add(words);
        }
        return this;
    }

    public FindingDraft withholdIf(boolean holds, String reason) {
        isWithheld |= holds;
        return cautionIf(holds, "No SQL is given: " + reason);
    }

    public Finding finish(MeasuredTable table) {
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
