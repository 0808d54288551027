package io.pqax.advice.internal.history;

import io.pqax.advice.Finding;
import io.pqax.advice.FindingSubject;
import io.pqax.advice.internal.rules.Gauge;
import io.pqax.advice.internal.subject.AdvisedSource;
import io.pqax.advice.internal.subject.Trend;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What is kept of a table, folder or model for the next night.
 *
 * @param key what the ids of its findings are made from. It never changes.
 * @param item the name of its item
 * @param fabricId the id of its item, or of the model
 * @param path where it lies within its item
 * @param needs the keys of the other folders in which it needed files, as a clone does
 * @param servedNoModelAt when Fabric last showed that no model reads it
 */
public record Remembered(
        String key,
        FindingSubject.Kind kind,
        @Nullable String item,
        @Nullable String fabricId,
        String label,
        String path,
        @Nullable String tableUuid,
        long seenAt,
        Trend trend,
        List<Tracked> findings,
        List<String> needs,
        @Nullable Long servedNoModelAt) {

    /**
     * A finding that is not resolved, as it was when its rule last fired.
     *
     * @param isCovered another finding stood for it
     * @param reading of the gauge at that time
     * @param retention the table's settings that decide which of its files count as dead
     * @param models the models that it rested on
     * @param mentioned the tables and models that its texts name, whose teams may change
     */
    public record Tracked(
            Finding finding,
            boolean isCovered,
            @Nullable Gauge gauge,
            @Nullable Long reading,
            String retention,
            List<String> models,
            Map<String, FindingSubject> mentioned) {

        /** The finding, ready to be shown tonight to the team of {@code name}. */
        Finding shownAs(FindingSubject name, AdvisedSource source) {
            return finding.withNamesOfOtherTeams(source.namesOutside(name.team(), mentioned));
        }
    }

    Remembered with(List<Tracked> remaining) {
        return new Remembered(
                key, kind, item, fabricId, label, path, tableUuid, seenAt, trend, remaining, needs, servedNoModelAt);
    }
}
