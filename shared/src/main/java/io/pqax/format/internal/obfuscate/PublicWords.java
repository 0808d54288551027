package io.pqax.format.internal.obfuscate;

import java.util.regex.Pattern;

/** The keys and values in a footprint's maps that are known to hold no name. Obfuscation replaces or drops the rest. */
public final class PublicWords {
    public static final Pattern PROPERTY = Pattern.compile(
            "delta\\.(appendOnly|autoOptimize\\.(autoCompact|optimizeWrite)|checkpoint(Interval|Policy|RetentionDuration)"
                    + "|columnMapping\\.(mode|maxColumnId)|dataSkippingNumIndexedCols|(deletedFile|log)RetentionDuration"
                    + "|enable(ChangeDataFeed|DeletionVectors|ExpiredLogCleanup|InCommitTimestamps|RowTracking"
                    + "|TypeWidening|IcebergCompatV[0-9])|min(Reader|Writer)Version|parquet\\.vorder\\.(enabled|default)"
                    + "|targetFileSize(\\.adaptive(\\.enabled)?)?|universalFormat\\.enabledFormats"
                    + "|parquet\\.compression\\.codec)"
                    + "|format-version|gc\\.enabled|history\\.expire\\.(max-(snapshot|ref)-age-ms|min-snapshots-to-keep)"
                    + "|write\\.(target-file-size-bytes|format\\.default|(delete|update|merge)\\.mode"
                    + "|parquet\\.(compression-codec|compression-level|(row-group|page|dict)-size-bytes)"
                    + "|metadata\\.(delete-after-commit\\.enabled|previous-versions-max))"
                    + "|parquet\\.(block\\.size|dictionary\\.page\\.size|compression)",
            Pattern.CASE_INSENSITIVE);

    public static final Pattern PROPERTY_VALUE = Pattern.compile(
            "true|false|-?[0-9]+ ?[kmgt]?b?|(interval )?([0-9]+ (week|day|hour|minute|(milli|micro)?second)s? ?){1,7}"
                    + "|none|name|id|classic|v2|iceberg|parquet|orc|avro|copy-on-write|merge-on-read"
                    + "|uncompressed|snappy|gzip|zstd|lz4|brotli",
            Pattern.CASE_INSENSITIVE);

    public static final Pattern IDENTIFIER = Pattern.compile("workspaceId|itemId");

    public static final Pattern DOMAIN = Pattern.compile("delta\\.(clustering|rowTracking|liquid)");

    /** Delta's operation metrics and Iceberg's snapshot summary, which also takes whatever a user puts in. */
    public static final Pattern METRIC = Pattern.compile(
            "(?:num|total|added|deleted|removed|changed|execution|scan|rewrite|min|max|p25|p50|p75)"
                    + "(?:[-_]?(?:added|removed|deleted|updated|inserted|copied|output|source|target|matched|change"
                    + "|deletion|vectors|files?|rows|bytes|records|data|size|position|equality|deletes?|dvs"
                    + "|partitions?|count|time|ms)){1,8}",
            Pattern.CASE_INSENSITIVE);

    public static final Pattern METRIC_VALUE = Pattern.compile("[0-9]+");

    private PublicWords() {}
}
