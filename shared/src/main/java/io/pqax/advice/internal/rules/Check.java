package io.pqax.advice.internal.rules;

import io.pqax.advice.Rule;
import io.pqax.advice.internal.settings.Threshold;
import io.pqax.advice.internal.subject.AdvisedFolder;
import io.pqax.advice.internal.subject.AdvisedModel;
import io.pqax.advice.internal.subject.AdvisedTable;
import io.pqax.measure.internal.Upkeep;
import java.util.List;

/** The logic of one {@link Rule}. It only proposes a remedy: whether that gets SQL is for the policy to decide. */
public interface Check {
    /** The thresholds that it reads, which the settings may change. */
    default List<Threshold> thresholds() {
        return List.of();
    }

    /** Whether to check a table at all. Most rules are for those that the user maintains and that were read whole. */
    default boolean concerns(AdvisedTable table) {
        return table.upkeep().kind() != Upkeep.Kind.MANAGED;
    }

    /** Whether it can judge a table whose live files are unknown. */
    default boolean needsOnlyStoredSize() {
        return false;
    }

    default Outcome check(AdvisedTable table) {
        return Outcome.NOT_CONCERNED;
    }

    default Outcome check(AdvisedFolder folder) {
        return Outcome.NOT_CONCERNED;
    }

    default Outcome check(AdvisedModel model) {
        return Outcome.NOT_CONCERNED;
    }
}
