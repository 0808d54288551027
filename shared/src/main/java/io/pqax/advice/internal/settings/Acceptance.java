package io.pqax.advice.internal.settings;

import io.pqax.advice.Rule;
import io.pqax.internal.Input;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;

/**
 * The user's decision to live with a finding for a while.
 *
 * @param until the last day on which it holds, in UTC
 */
public record Acceptance(Rule rule, TablePattern pattern, LocalDate until, String reason) {
    static Acceptance parse(Input entry) {
        entry.object(List.of("rule", "table", "until", "reason"));
        Input until = entry.field("until");
        try {
            return new Acceptance(
                    entry.field("rule").oneOf(List.of(Rule.values()), Rule::id),
                    new TablePattern(entry.field("table").text()),
                    LocalDate.parse(until.text()),
                    entry.field("reason").text());
        } catch (DateTimeParseException notADate) {
            throw until.wrong("must be a date such as 2027-03-31.");
        }
    }
}
