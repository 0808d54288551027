package io.pqax.estate;

import io.pqax.measure.Teams;
import org.jspecify.annotations.Nullable;

/**
 * One source of a run, as the estate takes it.
 *
 * @param target tells it from the other sources, and stays the same from night to night
 * @param name what to call it while it has no summary
 * @param team whose it is while it has no summary
 * @param summary that of its newest good footprint
 * @param failure why it could not be collected tonight
 * @param reportLink the address of its report, relative to the estate's page
 */
public record EstateSource(
        String target,
        String name,
        String team,
        @Nullable NightSummary summary,
        @Nullable String failure,
        @Nullable String reportLink) {

    public static EstateSource of(String target, NightSummary summary) {
        return new EstateSource(target, summary.workspace(), Teams.UNASSIGNED, summary, null, null);
    }
}
