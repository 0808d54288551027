package io.pqax.advice.internal.rules.idle;

import io.pqax.advice.FindingSubject;
import io.pqax.advice.internal.rules.Cause;
import io.pqax.advice.internal.rules.Check;
import io.pqax.advice.internal.rules.Gauge;
import io.pqax.advice.internal.rules.Proposal;
import io.pqax.advice.internal.rules.Stakes;
import io.pqax.advice.internal.settings.Threshold;
import io.pqax.advice.internal.settings.Vouch;
import io.pqax.advice.internal.subject.AdvisedTable;
import io.pqax.advice.internal.subject.Subject;
import io.pqax.format.fields.TableFields;
import io.pqax.measure.internal.NanMath;
import java.util.List;
import java.util.stream.Stream;

/** A rule about all that a table or folder stores, whoever maintains it. */
abstract class IdleCheck implements Check {
    /** Each finding takes a person's time to follow up, which fewer bytes do not repay. */
    static final Threshold SIZE = Threshold.size("idleSize", Stakes.GIB);

    @Override
    public List<Threshold> thresholds() {
        return List.of(SIZE);
    }

    /** A footprint from before stored sizes were recorded has nothing to check. */
    @Override
    public boolean concerns(AdvisedTable table) {
        return table.isStoredHere() && (NanMath.isPresent(table.storedSize()) || !table.areFilesKnown());
    }

    @Override
    public boolean needsOnlyStoredSize() {
        return true;
    }

    static boolean isLarge(Subject subject, double size) {
        return size > 0 && size >= subject.threshold(SIZE);
    }

    /** A proposal to delete all of it. */
    static Proposal whole(Subject subject) {
        return new Proposal(Stakes.ofBytes(subject.storedSize()))
                .cause(Cause.IDLE)
                .gain(subject.storedSize(), Gauge.STORED, false);
    }

    /** Adds what is known to depend on the table. */
    static Proposal withDependants(AdvisedTable table, Proposal proposal) {
        List<FindingSubject> dependants = Stream.concat(
                        table.directLake().possibleReaders().stream().map(Subject::name), table.clones().stream())
                .toList();
        if (!dependants.isEmpty()) {
            proposal.caution("It is still used by " + proposal.mention(dependants) + ".");
        }
        return table.is(TableFields.MAY_BE_SHORTCUT)
                        && !table.settings().vouched().contains(Vouch.NO_SHORTCUT)
                ? proposal.caution(
                        "It may be a shortcut, which stores nothing. Deleting its files would delete those of its target.")
                : proposal;
    }
}
