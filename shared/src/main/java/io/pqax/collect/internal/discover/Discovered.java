package io.pqax.collect.internal.discover;

import io.pqax.table.internal.Issue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a source holds.
 *
 * @param issues for what was passed over
 * @param hasLooseFiles whether a source without tables still has files to account for
 */
public record Discovered(List<TableRef> tables, List<Issue> issues, boolean hasLooseFiles) {
    /** The folders that are still not listed for a cause that may pass. */
    public int passingFailures() {
        return (int) issues.stream().filter(Issue::isPassing).count();
    }

    public @Nullable String firstPassingFailure() {
        return issues.stream()
                .filter(Issue::isPassing)
                .map(Issue::message)
                .findFirst()
                .orElse(null);
    }
}
