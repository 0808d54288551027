package io.pqax.advice.internal.rules.idle;

import io.pqax.advice.internal.rules.Gauge;
import io.pqax.advice.internal.rules.Outcome;
import io.pqax.advice.internal.rules.Proposal;
import io.pqax.advice.internal.rules.Stakes;
import io.pqax.advice.internal.settings.Threshold;
import io.pqax.advice.internal.subject.AdvisedFolder;
import io.pqax.advice.internal.subject.AdvisedTable;
import io.pqax.advice.internal.subject.Days;
import io.pqax.advice.internal.subject.Subject;
import io.pqax.advice.internal.subject.Trend;
import io.pqax.measure.internal.Figures;
import java.util.List;

/** A table or folder that has grown much more since the previous footprint than it usually does. */
public final class FastGrowth extends IdleCheck {
    /** A Monday's load can be three times that of other days, so only more is unusual. */
    private static final Threshold FACTOR = Threshold.number("growthFactor", 3);

    @Override
    public List<Threshold> thresholds() {
        return List.of(SIZE, FACTOR);
    }

    @Override
    public Outcome check(AdvisedTable table) {
        return checkGrowth(table);
    }

    /** Only the deepest folder that grew is named, not every one above it. */
    @Override
    public Outcome check(AdvisedFolder folder) {
        Outcome outcome = checkGrowth(folder);
        return outcome instanceof Proposal && hasGrowthBelow(folder) ? Outcome.NOT_CONCERNED : outcome;
    }

    private static boolean hasGrowthBelow(AdvisedFolder folder) {
        return folder.children().stream()
                .anyMatch(child -> checkGrowth(child) instanceof Proposal || hasGrowthBelow(child));
    }

    private static Outcome checkGrowth(Subject subject) {
        Trend.Growth earlier = subject.earlier().stored();
        Long now = subject.source().collectedAt();
        if (earlier == null || earlier.steps() == 0 || now == null) {
            return Outcome.NOT_CONCERNED;
        }
        double size = subject.storedSize();
        double added = size - (double) earlier.size();
        if (!isLarge(subject, added)
                || earlier.perDay(now, size) <= subject.threshold(FACTOR) * (double) earlier.usualPerDay()) {
            return Outcome.clearIfKnown(size);
        }
        String evidence = "It has grown by " + Figures.size(added) + " to " + Figures.size(size) + " since "
                + Days.of(earlier.at()) + ". Before that it grew by " + Figures.size(earlier.usualPerDay()) + " a day.";
        return new Proposal(Stakes.ofBytes(added), evidence)
                .gain(added, Gauge.GROWTH, true)
                .action(
                        "Find the job that wrote it, and check that it was meant to. A rewrite of a table looks the same until its old files are deleted.");
    }
}
