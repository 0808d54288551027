package io.pqax.advice.internal.rules;

import io.pqax.advice.FindingSubject;
import io.pqax.advice.Gain;
import io.pqax.advice.Rule;
import io.pqax.advice.Severity;
import io.pqax.measure.internal.NanMath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A rule that fires, with what it proposes. */
public final class Proposal implements Outcome {
    private final List<String> cautions = new ArrayList<>();
    private final List<Rule> covers = new ArrayList<>();
    private final Map<String, String> options = new LinkedHashMap<>();
    private final Map<String, FindingSubject> mentioned = new HashMap<>();
    private Severity severity;
    private String evidence = "";
    private String action = "";
    private Remedy remedy = Remedy.BY_HAND;
    private @Nullable Long cost = 0L;
    private @Nullable Gain gain;
    private @Nullable Gauge gauge;
    private @Nullable Cause cause;
    private @Nullable String objection;
    private boolean needsModels;

    public Proposal(Severity severity) {
        this.severity = severity;
    }

    public Proposal(Severity severity, String evidence) {
        this(severity);
        this.evidence = evidence;
    }

    public Proposal evidence(String words) {
        evidence = words;
        return this;
    }

    public Proposal action(String words) {
        action = words;
        return this;
    }

    public Proposal remedy(Remedy kind) {
        remedy = kind;
        return this;
    }

    public Proposal rewrite(Remedy kind, double bytes) {
        cost = NanMath.integer(bytes);
        return remedy(kind);
    }

    /** A setting of the Spark session for a Delta table's remedy, or an option of Iceberg's procedure. */
    public Proposal option(String name, String value) {
        options.put(name, value);
        return this;
    }

    /** An absent amount, or one of nothing, is no gain. */
    public Proposal gain(double amount, Gauge measuredBy, boolean isEstimate) {
        gain = amount > 0 ? new Gain(Math.round(amount), measuredBy.unit(), isEstimate) : null;
        gauge = measuredBy;
        return this;
    }

    public Proposal cause(Cause shared) {
        cause = shared;
        return this;
    }

    public Proposal caution(String words) {
        cautions.add(words);
        return this;
    }

    /** A reason of the rule's own why its remedy should get no SQL. */
    public Proposal object(String why) {
        objection = why;
        return this;
    }

    /** Marks it as resting on the models that read the table, so that it is not resolved while those are unknown. */
    public Proposal fromModels() {
        needsModels = true;
        return this;
    }

    /** Names other tables or models for a text. Every such name goes through here, so that it can be hidden. */
    public String mention(List<FindingSubject> others) {
        int shown = Math.min(others.size(), 5);
        List<String> names = new ArrayList<>();
        for (FindingSubject other : others.subList(0, shown)) {
            String name = other.kind() == FindingSubject.Kind.MODEL ? other.label() : other.fullName();
            mentioned.put(name, other);
            names.add('"' + name + '"');
        }
        return String.join(", ", names) + (shown < others.size() ? " and " + (others.size() - shown) + " more" : "");
    }

    /** Takes in another rule that fired for the same cause. */
    void cover(Rule rule, Proposal other) {
        covers.add(rule);
        severity = other.severity.isAtLeast(severity) ? other.severity : severity;
        evidence += " " + other.evidence;
        mentioned.putAll(other.mentioned);
    }

    public Severity severity() {
        return severity;
    }

    public String evidence() {
        return evidence;
    }

    public String action() {
        return action;
    }

    public Remedy remedy() {
        return remedy;
    }

    public Map<String, String> options() {
        return options;
    }

    public @Nullable Long cost() {
        return cost;
    }

    public @Nullable Gain gain() {
        return gain;
    }

    public @Nullable Gauge gauge() {
        return gauge;
    }

    @Nullable
    Cause cause() {
        return cause;
    }

    public List<String> cautions() {
        return cautions;
    }

    public List<Rule> covers() {
        return covers;
    }

    public @Nullable String objection() {
        return objection;
    }

    public boolean needsModels() {
        return needsModels;
    }

    /** The tables and models that its texts name, by the names used there. */
    public Map<String, FindingSubject> mentioned() {
        return mentioned;
    }
}
