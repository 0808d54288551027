package io.pqax.measure;

import io.pqax.format.Field;
import io.pqax.format.TableSchema;
import java.util.List;

/** The measures of a table, whose {@code id} the row has. docs/reference/measures.md gives the formulas. */
public final class TableMeasureFields {
    public static final TableSchema SCHEMA = new TableSchema("tableMeasures");

    public static final Field<Long> ID = SCHEMA.integer("id");
    public static final Field<String> NAME = SCHEMA.text("name");
    public static final Field<String> LABEL = SCHEMA.text("label");
    public static final Field<String> SOURCE_NAME = SCHEMA.text("sourceName");
    public static final Field<String> DETAIL_DEPTH = SCHEMA.text("detailDepth");
    public static final Field<Long> ROW_COUNT = SCHEMA.integer("rowCount");
    public static final Field<Long> FILE_COUNT = SCHEMA.integer("fileCount");
    public static final Field<Long> FILE_SIZE = SCHEMA.integer("fileSize");
    public static final Field<Double> LIVE = SCHEMA.number("live");
    public static final Field<Double> NON_LIVE = SCHEMA.number("nonLive");
    public static final Field<Double> UNREFERENCED = SCHEMA.number("unreferenced");
    public static final Field<Double> DELETED = SCHEMA.number("deleted");
    public static final Field<Double> STALE = SCHEMA.number("stale");
    public static final Field<Double> METADATA = SCHEMA.number("metadata");
    public static final Field<Double> FOOTERS = SCHEMA.number("footers");
    public static final Field<String> DELETED_SOURCE = SCHEMA.text("deletedSource");
    public static final Field<Boolean> LISTED = SCHEMA.flag("listed");
    public static final Field<Double> WASTE = SCHEMA.number("waste");
    public static final Field<Double> OVERHEAD = SCHEMA.number("overhead");
    public static final Field<Double> DATA = SCHEMA.number("data");
    public static final Field<Double> TOTAL = SCHEMA.number("total");
    public static final Field<Double> WASTE_SHARE = SCHEMA.number("wasteShare");
    public static final Field<Double> OVERHEAD_SHARE = SCHEMA.number("overheadShare");
    public static final Field<Double> LIVE_DATA_SHARE = SCHEMA.number("liveDataShare");
    public static final Field<Double> NON_LIVE_DATA_SHARE = SCHEMA.number("nonLiveDataShare");
    public static final Field<Double> UNREFERENCED_DATA_SHARE = SCHEMA.number("unreferencedDataShare");
    public static final Field<Double> DELETED_DATA_SHARE = SCHEMA.number("deletedDataShare");
    public static final Field<Double> STALE_DATA_SHARE = SCHEMA.number("staleDataShare");
    public static final Field<Double> METADATA_DATA_SHARE = SCHEMA.number("metadataDataShare");
    public static final Field<Double> FOOTERS_DATA_SHARE = SCHEMA.number("footersDataShare");
    public static final Field<Long> NON_LIVE_FILE_COUNT = SCHEMA.integer("nonLiveFileCount");
    public static final Field<Long> NON_LIVE_OLDEST_REMOVED_AT = SCHEMA.timestamp("nonLiveOldestRemovedAt");
    public static final Field<Long> NON_LIVE_NEWEST_REMOVED_AT = SCHEMA.timestamp("nonLiveNewestRemovedAt");
    public static final Field<Long> UNREFERENCED_FILE_COUNT = SCHEMA.integer("unreferencedFileCount");
    public static final Field<Long> SMALL_FILE_SIZE = SCHEMA.integer("smallFileSize");
    public static final Field<Long> SMALL_FILE_COUNT = SCHEMA.integer("smallFileCount");
    public static final Field<Double> SMALL_FILE_SHARE = SCHEMA.number("smallFileShare");
    public static final Field<Long> TINY_FILE_SIZE = SCHEMA.integer("tinyFileSize");
    public static final Field<Long> TINY_FILE_COUNT = SCHEMA.integer("tinyFileCount");
    public static final Field<Double> TINY_FILE_SHARE = SCHEMA.number("tinyFileShare");
    public static final Field<Long> FILE_SIZES_COUNT = SCHEMA.integer("fileSizesCount");
    public static final Field<Long> FILE_SIZES_SUM = SCHEMA.integer("fileSizesSum");
    public static final Field<Long> FILE_SIZES_MINIMUM = SCHEMA.integer("fileSizesMinimum");
    public static final Field<Long> FILE_SIZES_FIRST_QUARTILE = SCHEMA.integer("fileSizesFirstQuartile");
    public static final Field<Long> FILE_SIZES_MEDIAN = SCHEMA.integer("fileSizesMedian");
    public static final Field<Long> FILE_SIZES_THIRD_QUARTILE = SCHEMA.integer("fileSizesThirdQuartile");
    public static final Field<Long> FILE_SIZES_MAXIMUM = SCHEMA.integer("fileSizesMaximum");
    public static final Field<Double> V_ORDER_SHARE = SCHEMA.number("vOrderShare");
    public static final Field<Double> V_ORDER_BYTES_SHARE = SCHEMA.number("vOrderBytesShare");
    public static final Field<Double> COMPRESSION_RATIO = SCHEMA.number("compressionRatio");
    public static final Field<Double> DELETED_ROW_SHARE = SCHEMA.number("deletedRowShare");
    public static final Field<Double> AVERAGE_FILE_SIZE = SCHEMA.number("averageFileSize");
    public static final Field<Double> AVERAGE_ROW_GROUP_ROWS = SCHEMA.number("averageRowGroupRows");
    public static final Field<Double> FOOTER_COVERAGE = SCHEMA.number("footerCoverage");
    public static final Field<Double> STALE_COLUMN_SHARE = SCHEMA.number("staleColumnShare");
    public static final Field<Double> NON_LIVE_SHARE = SCHEMA.number("nonLiveShare");
    public static final Field<Double> AVERAGE_PARTITION_SIZE = SCHEMA.number("averagePartitionSize");
    public static final Field<Double> DICTIONARY_FALLBACK_SHARE = SCHEMA.number("dictionaryFallbackShare");
    public static final Field<Long> LAST_COMMIT_AT = SCHEMA.timestamp("lastCommitAt");
    public static final Field<Double> COMMITS_PER_DAY = SCHEMA.number("commitsPerDay");
    public static final Field<Long> DAYS_SINCE_LAST_COMMIT = SCHEMA.integer("daysSinceLastCommit");
    public static final Field<Boolean> HAS_VACUUM = SCHEMA.flag("hasVacuum");
    public static final Field<Long> LAST_VACUUM_AT = SCHEMA.timestamp("lastVacuumAt");
    public static final Field<Boolean> HAS_OPTIMIZE = SCHEMA.flag("hasOptimize");
    public static final Field<Long> LAST_OPTIMIZE_AT = SCHEMA.timestamp("lastOptimizeAt");
    public static final Field<Long> PARTITIONS = SCHEMA.integer("partitions");
    public static final Field<Long> PARTITIONS_KEPT = SCHEMA.integer("partitionsKept");
    public static final Field<Long> PARTITIONS_OLDEST_MODIFIED_AT = SCHEMA.timestamp("partitionsOldestModifiedAt");
    public static final Field<Long> PARTITIONS_NEWEST_MODIFIED_AT = SCHEMA.timestamp("partitionsNewestModifiedAt");

    /** The storage stack, in the order of the JSON answers. */
    public static final List<Field<?>> STACK = List.of(
            LIVE,
            NON_LIVE,
            UNREFERENCED,
            DELETED,
            STALE,
            METADATA,
            FOOTERS,
            DELETED_SOURCE,
            LISTED,
            DATA,
            TOTAL,
            WASTE,
            OVERHEAD,
            WASTE_SHARE,
            OVERHEAD_SHARE);

    public static final List<Field<?>> RATIOS =
            SCHEMA.fields().subList(COMPRESSION_RATIO.index(), DICTIONARY_FALLBACK_SHARE.index() + 1).stream()
                    .toList();

    private TableMeasureFields() {}
}
