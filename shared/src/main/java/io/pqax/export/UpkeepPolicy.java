package io.pqax.export;

import java.time.Clock;

/**
 * When the Delta tables of an export are compacted, and by which clock their old files expire.
 *
 * @param filesPerMerge how many files of about one size become one file
 * @param fullFileRows a file with this many rows is never rewritten
 */
record UpkeepPolicy(int filesPerMerge, long fullFileRows, Clock clock) {
    /** Five sizes below full: at most 75 small files remain after a compaction, and a row is rewritten five times. */
    static final UpkeepPolicy DEFAULT = new UpkeepPolicy(16, 1 << 20, Clock.systemUTC());
}
