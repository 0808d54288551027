package io.pqax.advice;

import io.pqax.advice.internal.history.Remembered;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that advice needs of the earlier nights of one source, so that their footprints need not be opened. Store it as
 * JSON. If it is lost, advising on the old footprints again, oldest first, rebuilds it.
 *
 * @param collectedAt the time of the newest footprint that it covers
 * @param unseenClones the clones of earlier nights that this footprint could not read, or did not look for
 */
public record AdviceMemory(
        int version,
        @Nullable Long collectedAt,
        List<Remembered> subjects,
        List<Finding> resolved,
        Map<String, Saving> savedByTeam,
        List<SourceLinks.LinkedTable> unseenClones) {
    public static final int VERSION = 1;

    /** Before the first night. */
    public static final AdviceMemory NONE = new AdviceMemory(VERSION, null, List.of(), List.of(), Map.of(), List.of());

    /** A footprint without a time has no place in a history, and later nights are no history. */
    boolean precedes(@Nullable Long time) {
        return version == VERSION && collectedAt != null && time != null && collectedAt <= time;
    }
}
