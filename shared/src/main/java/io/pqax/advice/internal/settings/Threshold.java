package io.pqax.advice.internal.settings;

/** The numbers at which rules fire, with their keys in the settings. docs/advice.md says what each means. */
public enum Threshold {
    RECLAIMABLE_SIZE("reclaimableSize", Kind.SIZE, 1L << 30),
    RECLAIMABLE_SHARE("reclaimableShare", Kind.SHARE, 0.2),
    RECLAIMABLE_SHARE_SIZE("reclaimableShareSize", Kind.SIZE, 100L << 20),
    SMALL_FILE_COUNT("smallFileCount", Kind.NUMBER, 50),
    SMALL_FILE_FACTOR("smallFileFactor", Kind.NUMBER, 1.3),
    GUARDRAIL_SHARE("guardrailShare", Kind.SHARE, 0.8),
    GUARDRAIL_DAYS("guardrailDays", Kind.NUMBER, 30),
    ROW_GROUP_ROWS("rowGroupRows", Kind.NUMBER, 1_000_000),
    ROW_GROUP_COUNT("rowGroupCount", Kind.NUMBER, 16),
    DELETED_FILE_SHARE("deletedFileShare", Kind.SHARE, 0.05),
    DELETED_TABLE_SHARE("deletedTableShare", Kind.SHARE, 0.1),
    PARTITION_COUNT("partitionCount", Kind.NUMBER, 200),
    PARTITION_SIZE("partitionSize", Kind.SIZE, 1L << 30),
    CHECKPOINT_COMMITS("checkpointCommits", Kind.NUMBER, 100),
    LOG_SIZE("logSize", Kind.SIZE, 100L << 20),
    STALE_SIZE("staleSize", Kind.SIZE, 100L << 20),
    STALE_SHARE("staleShare", Kind.SHARE, 0.05),
    V_ORDER_SHARE("vOrderShare", Kind.SHARE, 0.9),
    FALLBACK_SHARE("fallbackShare", Kind.SHARE, 0.5),
    FALLBACK_COLUMN_SHARE("fallbackColumnShare", Kind.SHARE, 0.1),
    UNCOMPRESSED_SIZE("uncompressedSize", Kind.SIZE, 100L << 20),
    UNCOMPRESSED_SHARE("uncompressedShare", Kind.SHARE, 0.1),
    ICEBERG_SMALL_FILE_COUNT("icebergSmallFileCount", Kind.NUMBER, 5),
    ICEBERG_DELETED_SHARE("icebergDeletedShare", Kind.SHARE, 0.3);

    enum Kind {
        SIZE("a number of bytes, or a size such as \"100 MiB\""),
        SHARE("a number from 0 to 1"),
        NUMBER("a number of at least 0");

        final String expected;

        Kind(String expected) {
            this.expected = expected;
        }
    }

    final String key;
    final Kind kind;
    public final double byDefault;

    Threshold(String key, Kind kind, double byDefault) {
        this.key = key;
        this.kind = kind;
        this.byDefault = byDefault;
    }
}
