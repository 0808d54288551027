package io.pqax.advice.internal.rules;

import io.pqax.measure.internal.NanMath;
import java.util.Arrays;

/** What a rule makes of a table, folder or model: a {@link Proposal}, or one of the ways to have none. */
public sealed interface Outcome permits Proposal, Outcome.Quiet {
    /** The rule was checked and does not fire. Only this resolves a finding. */
    Outcome CLEAR = Quiet.CHECKED;

    /** The footprint lacks the facts. */
    Outcome UNKNOWN = Quiet.LACKS_FACTS;

    Outcome NOT_CONCERNED = Quiet.SKIPPED;
    Outcome SILENCED = Quiet.TURNED_OFF;

    enum Quiet implements Outcome {
        CHECKED,
        LACKS_FACTS,
        SKIPPED,
        TURNED_OFF
    }

    /** For a rule that does not fire: clear if the figures that it needs are known. */
    static Outcome clearIfKnown(double... needed) {
        return Arrays.stream(needed).allMatch(NanMath::isPresent) ? CLEAR : UNKNOWN;
    }
}
