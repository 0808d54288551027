package io.pqax.advice.internal.rules;

/** What can make several rules fire for one table. They then share one finding. */
public enum Cause {
    PARTITIONS,
    SMALL_FILES,
    ROW_GROUP_SIZE,
    NO_CHECKPOINT,
    IDLE
}
