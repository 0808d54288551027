package io.pqax.format;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the {@link Validator} found.
 *
 * @param checks how many entries, columns and totals were looked at
 * @param embeddedPart the entry of a package that was taken for the footprint
 */
public record Validation(
        List<Violation> issues, int checks, @Nullable String embeddedPart) {
    public boolean isValid() {
        return issues.isEmpty();
    }
}
