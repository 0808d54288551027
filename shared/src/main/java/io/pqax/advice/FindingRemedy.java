package io.pqax.advice;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to do about a finding.
 *
 * @param action in words
 * @param guard statements that change nothing, and fail in Spark unless the others are still safe to run
 * @param statements Spark SQL, without semicolons
 * @param whyNoSql a sentence, if there are no statements
 * @param staleAt when the guard starts to fail
 * @param cautions what to check first
 * @param cost the bytes that the remedy rewrites; null if that is unknown
 */
public record FindingRemedy(
        String action,
        List<String> guard,
        List<String> statements,
        @Nullable String whyNoSql,
        @Nullable Long staleAt,
        List<String> cautions,
        @Nullable Long cost) {

    public FindingRemedy withoutSql(String why) {
        return new FindingRemedy(action, List.of(), List.of(), why, null, cautions, cost);
    }
}
