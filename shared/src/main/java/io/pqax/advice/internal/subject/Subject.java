package io.pqax.advice.internal.subject;

import io.pqax.advice.FindingSubject;
import io.pqax.advice.Rule;
import io.pqax.advice.internal.settings.Acceptance;
import io.pqax.advice.internal.settings.OwnSettings;
import io.pqax.advice.internal.settings.Threshold;
import io.pqax.measure.TierShares;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A table, folder or model that can have findings. */
public abstract sealed class Subject permits AdvisedTable, AdvisedFolder, AdvisedModel {
    private final AdvisedSource source;
    private final FindingSubject name;
    private final OwnSettings settings;
    private Trend earlier = Trend.NONE;
    private @Nullable Long servedNoModelAt;

    Subject(AdvisedSource source, FindingSubject name) {
        this.source = source;
        this.name = name;
        this.settings = source.ruleSettings().of(name);
    }

    public AdvisedSource source() {
        return source;
    }

    public FindingSubject name() {
        return name;
    }

    public OwnSettings settings() {
        return settings;
    }

    public double threshold(Threshold threshold) {
        return settings.thresholds().getOrDefault(threshold, threshold.byDefault());
    }

    /** The user's acceptance of this rule's finding, if one holds at the time of the collection. */
    public Optional<Acceptance> acceptance(Rule rule) {
        return settings.acceptance(rule, Days.of(Objects.requireNonNullElse(source.collectedAt(), 0L)));
    }

    /** How it developed up to the previous footprint. */
    public Trend earlier() {
        return earlier;
    }

    /** The last of the earlier nights on which Fabric showed that no model reads it. */
    @Nullable
    Long servedNoModelAt() {
        return servedNoModelAt;
    }

    public void setEarlier(Trend trend, @Nullable Long withoutModelAt) {
        earlier = trend;
        servedNoModelAt = withoutModelAt;
    }

    /** The bytes that it stores itself; NaN if they are unknown. */
    public abstract double storedSize();

    /** Where it lies within its item; empty for a model. */
    public abstract String path();

    /** Fabric's id of its item, or of the model, which outlasts a rename. */
    public abstract @Nullable String fabricId();

    public abstract TierShares tiers();
}
