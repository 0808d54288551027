package io.pqax.estate.internal;

import io.pqax.advice.Advice;
import io.pqax.advice.AdviceSettings;
import io.pqax.estate.internal.Holding.Movement;
import io.pqax.measure.Measures;
import io.pqax.measure.UnlistedPlaces;
import java.util.List;

/**
 * The tables and folders of one source on one night.
 *
 * @param gone those of the night before that no longer exist
 * @param unlisted the places that could not be listed
 * @param hasLedger files outside tables were counted, which the first release and other collectors do not do
 */
public record NightInventory(List<Holding> holdings, List<Holding> gone, List<String> unlisted, boolean hasLedger) {
    /** As if there were no night before. */
    public static NightInventory of(Measures measures, AdviceSettings settings, Advice advice) {
        return new NightInventory(
                Holdings.of(measures, settings, advice).stream()
                        .map(holding -> Succession.moved(holding, Movement.Kind.FIRST, null, List.of()))
                        .toList(),
                List.of(),
                new UnlistedPlaces(measures.summary()).storedForm(),
                measures.hasLedger());
    }
}
