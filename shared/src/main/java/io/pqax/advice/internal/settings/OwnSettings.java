package io.pqax.advice.internal.settings;

import io.pqax.advice.Rule;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the settings say of one table, folder or model.
 *
 * @param servesDirectLake null if the settings do not say which tables do
 */
public record OwnSettings(
        Set<Rule> silenced,
        Map<Threshold, Double> thresholds,
        Set<Vouch> vouched,
        List<Acceptance> acceptances,
        @Nullable Boolean servesDirectLake) {

    public boolean isSilenced() {
        return silenced.size() == Rule.values().length;
    }

    /** The acceptance of this rule's finding that holds longest, unless it ended before {@code day}. */
    public Optional<Acceptance> acceptance(Rule rule, LocalDate day) {
        return acceptances.stream()
                .filter(acceptance ->
                        acceptance.rule() == rule && !acceptance.until().isBefore(day))
                .max(Comparator.comparing(Acceptance::until));
    }
}
