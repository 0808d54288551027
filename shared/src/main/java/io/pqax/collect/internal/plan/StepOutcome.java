package io.pqax.collect.internal.plan;

import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What one or more steps came to.
 *
 * @param next the steps that they ask for
 * @param pauseMillis how long to wait before the steps that were put off
 * @param outage why they were put off
 * @param failure why the collection cannot go on
 */
public record StepOutcome(
        List<Step> next,
        int tablesFound,
        int tablesDone,
        long pauseMillis,
        @Nullable String outage,
        @Nullable String failure) {
    public static final StepOutcome NOTHING = then(List.of());

    public static StepOutcome then(List<Step> next) {
        return new StepOutcome(next, 0, 0, 0, null, null);
    }

    public static StepOutcome found(int tables, List<Step> next) {
        return new StepOutcome(next, tables, 0, 0, null, null);
    }

    public static StepOutcome done(int tables, List<Step> next) {
        return new StepOutcome(next, 0, tables, 0, null, null);
    }

    public static StepOutcome failed(String cause) {
        return new StepOutcome(List.of(), 0, 0, 0, null, cause);
    }

    public static StepOutcome join(List<StepOutcome> outcomes) {
        return new StepOutcome(
                outcomes.stream().flatMap(each -> each.next.stream()).toList(),
                outcomes.stream().mapToInt(StepOutcome::tablesFound).sum(),
                outcomes.stream().mapToInt(StepOutcome::tablesDone).sum(),
                outcomes.stream().mapToLong(StepOutcome::pauseMillis).max().orElse(0),
                first(outcomes, StepOutcome::outage),
                first(outcomes, StepOutcome::failure));
    }

    private static @Nullable String first(List<StepOutcome> outcomes, Function<StepOutcome, @Nullable String> text) {
        return outcomes.stream().map(text).filter(Objects::nonNull).findFirst().orElse(null);
    }
}
