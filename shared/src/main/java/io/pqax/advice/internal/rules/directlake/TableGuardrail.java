package io.pqax.advice.internal.rules.directlake;

import io.pqax.advice.FindingSubject;
import io.pqax.advice.Severity;
import io.pqax.advice.Sku;
import io.pqax.advice.internal.rules.Outcome;
import io.pqax.advice.internal.rules.Proposal;
import io.pqax.advice.internal.settings.Threshold;
import io.pqax.advice.internal.subject.AdvisedTable;
import io.pqax.advice.internal.subject.DirectLakeUse;
import io.pqax.advice.internal.subject.Subject;
import io.pqax.advice.internal.subject.Trend;
import io.pqax.measure.internal.Figures;
import io.pqax.measure.internal.NanMath;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A limit that a capacity sets on each table of a Direct Lake model. */
abstract class TableGuardrail extends DirectLakeCheck {
    /** Leaves time to act before the limit. */
    static final Threshold SHARE = Threshold.share("guardrailShare", 0.8);

    /** So does a month's notice for a table that is still far from it. */
    private static final Threshold DAYS = Threshold.number("guardrailDays", 30);

    static final String CONSEQUENCE = "Over the limit, a Direct Lake model falls back to DirectQuery or fails.";

    private final String noun;

    TableGuardrail(String noun) {
        this.noun = noun;
    }

    abstract double value(AdvisedTable table);

    abstract long limit(Sku sku);

    abstract Trend.@Nullable Rise rise(Trend earlier);

    /** @param needed how far the value must fall for a rewrite to be worth it */
    abstract void addRemedy(AdvisedTable table, Proposal proposal, double needed);

    /** Words to put after the value. */
    String note(AdvisedTable table) {
        return "";
    }

    @Override
    public List<Threshold> thresholds() {
        return List.of(SHARE, DAYS);
    }

    @Override
    boolean applies(DirectLakeUse use) {
        return use.sku() != null;
    }

    @Override
    Outcome checkInUse(AdvisedTable table) {
        Sku sku = Objects.requireNonNull(table.directLake().sku());
        double value = value(table);
        double limit = (double) limit(sku);
        double daysLeft = daysLeft(table, value, limit);
        boolean isNear = value >= table.threshold(SHARE) * limit;
        if (!isNear && !(daysLeft <= table.threshold(DAYS))) {
            return table.directLake().hasReaderOfUnknownSku() ? Outcome.UNKNOWN : Outcome.clearIfKnown(value);
        }
        String evidence = "The table has " + Figures.count(value, noun) + ", " + Figures.share(value / limit)
                + " of the "
                + Figures.count(limit) + " that " + sku.name() + " allows." + note(table)
                + (NanMath.isPresent(daysLeft)
                        ? " At its recent growth it crosses the limit in " + Figures.count(daysLeft, "day") + "."
                        : "");
        Proposal proposal =
                new Proposal(value > limit ? Severity.CRITICAL : isNear ? Severity.HIGH : Severity.MEDIUM, evidence);
        List<FindingSubject> models =
                table.directLake().possibleReaders().stream().map(Subject::name).toList();
        proposal.caution(CONSEQUENCE + (models.isEmpty() ? "" : " That concerns " + proposal.mention(models) + "."));
        // A rewrite is worth it only if it ends under the limit, and with some room.
        addRemedy(table, proposal, Math.max(value - limit, value / 10));
        return proposal;
    }

    private double daysLeft(AdvisedTable table, double value, double limit) {
        Trend.Rise rise = rise(table.earlier());
        Long now = table.source().collectedAt();
        double perDay = rise == null || now == null ? NanMath.ABSENT : rise.perDay(now, value);
        return perDay > 0 && value <= limit ? Math.floor((limit - value) / perDay) + 1 : NanMath.ABSENT;
    }
}
