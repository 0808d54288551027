package io.pqax.format.fields;

import io.pqax.format.Field;
import io.pqax.format.Field.Trait;
import io.pqax.format.TableSchema;
import java.util.List;
import java.util.Map;

/** A table, with its totals over all that was read. */
public final class TableFields {
    public static final TableSchema SCHEMA = new TableSchema("tables");

    public static final Field<Long> ID = SCHEMA.id();
    public static final Field<Long> SOURCE = SCHEMA.reference("source", "sources");
    public static final Field<List<String>> NAMESPACE = SCHEMA.texts("namespace", Trait.NAME);
    public static final Field<String> NAME = SCHEMA.text("name", Trait.REQUIRED, Trait.NAME);
    public static final Field<String> LOCATION = SCHEMA.text("location", Trait.NAME);
    public static final Field<String> FORMAT = SCHEMA.text("format", Trait.REQUIRED);
    public static final Field<String> TABLE_ID = SCHEMA.text("tableId");
    public static final Field<String> DESCRIPTION = SCHEMA.text("description", Trait.NAME);
    public static final Field<Long> CREATED_AT = SCHEMA.timestamp("createdAt");
    public static final Field<Map<String, String>> PROPERTIES = SCHEMA.map("properties");
    public static final Field<String> SNAPSHOT_ID = SCHEMA.text("snapshotId");
    public static final Field<Long> SNAPSHOT_TIMESTAMP = SCHEMA.timestamp("snapshotTimestamp");
    public static final Field<Map<String, Object>> DELTA = SCHEMA.object("delta", DeltaFields.SCHEMA);
    public static final Field<Map<String, Object>> ICEBERG = SCHEMA.object("iceberg", IcebergFields.SCHEMA);
    public static final Field<List<Long>> CLUSTERING_COLUMNS = SCHEMA.references("clusteringColumns", "columns");
    public static final Field<Long> COLLECTED_LEVEL = SCHEMA.integer("collectedLevel");
    public static final Field<String> DETAIL_DEPTH = SCHEMA.text("detailDepth", Trait.REQUIRED);
    public static final Field<Long> FILE_COUNT = SCHEMA.integer("fileCount");
    public static final Field<Long> FILE_SIZE = SCHEMA.integer("fileSize");
    public static final Field<Long> ROW_COUNT = SCHEMA.integer("rowCount");
    public static final Field<Long> DELETED_ROW_COUNT = SCHEMA.integer("deletedRowCount");
    public static final Field<Long> LAST_MODIFIED_AT = SCHEMA.timestamp("lastModifiedAt");
    public static final Field<Long> V_ORDERED_FILE_COUNT = SCHEMA.integer("vOrderedFileCount");
    public static final Field<Long> PARTITION_COUNT = SCHEMA.integer("partitionCount");
    public static final Field<Long> DELETE_FILE_COUNT = SCHEMA.integer("deleteFileCount");
    public static final Field<Long> DELETE_FILE_SIZE = SCHEMA.integer("deleteFileSize");
    public static final Field<Long> COMMIT_COUNT = SCHEMA.integer("commitCount");
    public static final Field<Long> COMMITS_READ = SCHEMA.integer("commitsRead");
    public static final Field<Long> OLDEST_COMMIT_AT = SCHEMA.timestamp("oldestCommitAt");
    public static final Field<Long> NON_LIVE_FILE_COUNT = SCHEMA.integer("nonLiveFileCount");
    public static final Field<Long> NON_LIVE_FILE_SIZE = SCHEMA.integer("nonLiveFileSize");
    public static final Field<Long> NON_LIVE_OLDEST_REMOVED_AT = SCHEMA.timestamp("nonLiveOldestRemovedAt");
    public static final Field<Long> NON_LIVE_NEWEST_REMOVED_AT = SCHEMA.timestamp("nonLiveNewestRemovedAt");
    public static final Field<Long> UNREFERENCED_FILE_COUNT = SCHEMA.integer("unreferencedFileCount");
    public static final Field<Long> UNREFERENCED_FILE_SIZE = SCHEMA.integer("unreferencedFileSize");
    public static final Field<Long> METADATA_FILE_COUNT = SCHEMA.integer("metadataFileCount");
    public static final Field<Long> METADATA_SIZE = SCHEMA.integer("metadataSize");
    public static final Field<Long> FOOTER_COUNT = SCHEMA.integer("footerCount");
    public static final Field<Long> ROW_GROUP_COUNT = SCHEMA.integer("rowGroupCount");
    public static final Field<Long> COMPRESSED_SIZE = SCHEMA.integer("compressedSize");
    public static final Field<Long> UNCOMPRESSED_SIZE = SCHEMA.integer("uncompressedSize");
    public static final Field<Long> FOOTER_SIZE = SCHEMA.integer("footerSize");
    public static final Field<Long> STALE_COLUMN_SIZE = SCHEMA.integer("staleColumnSize");
    public static final Field<String> COLUMN_TOTALS_SOURCE = SCHEMA.text("columnTotalsSource");
    public static final Field<Map<String, Object>> FILE_SIZES = SCHEMA.object("fileSizes", DistributionFields.SCHEMA);
    public static final Field<Map<String, Object>> ROW_GROUP_ROW_COUNTS =
            SCHEMA.object("rowGroupRowCounts", DistributionFields.SCHEMA);
    public static final Field<Map<String, Object>> PARTITION_SIZES =
            SCHEMA.object("partitionSizes", DistributionFields.SCHEMA);

    /** What VACUUM (Iceberg: removing orphan files) would delete now. Null when the evidence is incomplete. */
    public static final Field<Long> RECLAIMABLE_FILE_COUNT = SCHEMA.integer("pqaz_reclaimableFileCount");

    public static final Field<Long> RECLAIMABLE_SIZE = SCHEMA.integer("pqaz_reclaimableSize");

    /** Dead files that the retention still keeps. */
    public static final Field<Long> TIME_TRAVEL_FILE_COUNT = SCHEMA.integer("pqaz_timeTravelFileCount");

    public static final Field<Long> TIME_TRAVEL_SIZE = SCHEMA.integer("pqaz_timeTravelSize");

    /** Stored bytes that the current version needs: data and deletion vector files. */
    public static final Field<Long> STORED_LIVE_SIZE = SCHEMA.integer("pqaz_storedLiveSize");

    /** All bytes of the table format's metadata, subfolders included. */
    public static final Field<Long> LOG_SIZE = SCHEMA.integer("pqaz_logSize");

    /** Log files past the log retention that a newer checkpoint makes needless. */
    public static final Field<Long> EXPIRED_LOG_SIZE = SCHEMA.integer("pqaz_expiredLogSize");

    /** The time before the table was listed, less its retention. */
    public static final Field<Long> RETENTION_CUTOFF = SCHEMA.timestamp("pqaz_retentionCutoff");

    /** Reclaimable files that do not look like the table's own, such as a nested table's, and shortcuts in its folder. */
    public static final Field<Long> FOREIGN_FILE_COUNT = SCHEMA.integer("pqaz_foreignFileCount");

    /** Live files that the listing does not have. */
    public static final Field<Long> MISSING_FILE_COUNT = SCHEMA.integer("pqaz_missingFileCount");

    /** Live files stored elsewhere, as in a shallow clone. */
    public static final Field<Long> OUTSIDE_FILE_COUNT = SCHEMA.integer("pqaz_outsideFileCount");

    /** Files that VACUUM would delete although another collected table uses them. */
    public static final Field<Long> CLONED_FILE_COUNT = SCHEMA.integer("pqaz_clonedFileCount");

    public static final Field<Long> CLONED_SIZE = SCHEMA.integer("pqaz_clonedSize");

    /** Iceberg snapshots past their maximum age, and the bytes that only they reach. */
    public static final Field<Long> EXPIRED_SNAPSHOT_COUNT = SCHEMA.integer("pqaz_expiredSnapshotCount");

    public static final Field<Long> EXPIRED_SNAPSHOT_SIZE = SCHEMA.integer("pqaz_expiredSnapshotSize");

    /** The current Iceberg metadata file was picked by its name, with no hint to confirm it. */
    public static final Field<Boolean> IS_METADATA_GUESSED = SCHEMA.flag("pqaz_isMetadataGuessed");

    /** The second format of a table that has both Delta and Iceberg metadata. */
    public static final Field<String> OTHER_FORMAT = SCHEMA.text("pqaz_otherFormat", Trait.KEYWORD);

    /** The table is a OneLake shortcut, or lies below one. */
    public static final Field<Boolean> IS_SHORTCUT = SCHEMA.flag("pqaz_isShortcut");

    /** For a shortcut, the location of the table that it leads to: by ids in OneLake. Null if that is not known. */
    public static final Field<String> SHORTCUT_TARGET = SCHEMA.text("pqaz_shortcutTarget", Trait.PATH);

    /** The location by Fabric's ids. Spark accepts it whatever the workspace is called, and it outlasts a rename. */
    public static final Field<String> ID_LOCATION = SCHEMA.text("pqaz_idLocation", Trait.PATH);

    /** Bytes of the files that hold a stale column, which a purge rewrites. */
    public static final Field<Long> STALE_FILE_SIZE = SCHEMA.integer("pqaz_staleFileSize");

    /** The size that compaction aims at. A file is small under half of it (Iceberg: three quarters). */
    public static final Field<Long> TARGET_FILE_SIZE = SCHEMA.integer("pqaz_targetFileSize");

    /** Small files that share their partition with another, and their bytes. */
    public static final Field<Long> MERGEABLE_FILE_COUNT = SCHEMA.integer("pqaz_mergeableFileCount");

    public static final Field<Long> MERGEABLE_SIZE = SCHEMA.integer("pqaz_mergeableSize");

    /** The files that compaction would make of the mergeable ones. */
    public static final Field<Long> MERGED_FILE_COUNT = SCHEMA.integer("pqaz_mergedFileCount");

    /** The most mergeable files, and the most bytes of them, that any one partition has. */
    public static final Field<Long> PEAK_SMALL_FILE_COUNT = SCHEMA.integer("pqaz_peakSmallFileCount");

    public static final Field<Long> PEAK_SMALL_SIZE = SCHEMA.integer("pqaz_peakSmallSize");

    /** The row groups that the live rows need at 8 million a group, partition by partition. */
    public static final Field<Long> IDEAL_ROW_GROUP_COUNT = SCHEMA.integer("pqaz_idealRowGroupCount");

    /** Bytes of the files that the table format marks as V-Ordered. Null if it does not tell for every file. */
    public static final Field<Long> V_ORDERED_SIZE = SCHEMA.integer("pqaz_vOrderedSize");

    /** Files by the percentage of their rows that is deleted, rounded up: "files bytes deletedBytes" for each. */
    public static final Field<Map<String, String>> DELETIONS = SCHEMA.map("pqaz_deletions", Trait.KEYWORD);

    /**
     * All that the table's folder stores. The bytes are the sum of those of {@link #STORED_LIVE_SIZE},
     * {@link #TIME_TRAVEL_SIZE}, {@link #RECLAIMABLE_SIZE}, {@link #CLONED_SIZE}, {@link #LOG_SIZE},
     * {@link #OTHER_SIZE} and {@link #UNEXPLAINED_SIZE} that are not null. Null if the folder could not be listed.
     */
    public static final Field<Long> STORED_SIZE = SCHEMA.integer("pqaz_storedSize");

    public static final Field<Long> STORED_FILE_COUNT = SCHEMA.integer("pqaz_storedFileCount");

    /** Stored files that the table neither uses nor cleans up, such as hidden ones. */
    public static final Field<Long> OTHER_SIZE = SCHEMA.integer("pqaz_otherSize");

    /** Stored files whose class is unknown, because the table's metadata was not read or cannot be trusted. */
    public static final Field<Long> UNEXPLAINED_SIZE = SCHEMA.integer("pqaz_unexplainedSize");

    /** When the first and the last of the time-travel bytes leave the retention. Null if none has a date. */
    public static final Field<Long> TIME_TRAVEL_FIRST_FREE_AT = SCHEMA.timestamp("pqaz_timeTravelFirstFreeAt");

    public static final Field<Long> TIME_TRAVEL_LAST_FREE_AT = SCHEMA.timestamp("pqaz_timeTravelLastFreeAt");

    /** The last write that was not maintenance. If the history read has none, the latest time it can have been. */
    public static final Field<Long> LAST_WRITE_AT = SCHEMA.timestamp("pqaz_lastWriteAt");

    /** The metadata that was read is a generated view of another format's files. Set for Delta and Iceberg. */
    public static final Field<Boolean> IS_GENERATED_VIEW = SCHEMA.flag("pqaz_isGeneratedView");

    /** Iceberg's metadata records the measured folder as the table's location, so its procedures act there. */
    public static final Field<Boolean> IS_AT_RECORDED_LOCATION = SCHEMA.flag("pqaz_isAtRecordedLocation");

    /** Files outside the table's folder that any retained version needs: a clone's, or imported ones. */
    public static final Field<Long> RETAINED_OUTSIDE_FILE_COUNT = SCHEMA.integer("pqaz_retainedOutsideFileCount");

    /** Live files whose size in the table's metadata differs from that in the listing. */
    public static final Field<Long> WRONG_SIZE_FILE_COUNT = SCHEMA.integer("pqaz_wrongSizeFileCount");

    /** The time before the table was listed, less the age at which Iceberg's snapshots expire. */
    public static final Field<Long> EXPIRY_CUTOFF = SCHEMA.timestamp("pqaz_expiryCutoff");

    /** A Delta table has a column whose values the engine generates as an identity. */
    public static final Field<Boolean> HAS_IDENTITY_COLUMN = SCHEMA.flag("pqaz_hasIdentityColumn");

    /**
     * Files of this table that some retained version of another collected table needs: dead ones of any age, and for
     * Iceberg live ones too. Set for each Delta and Iceberg table whose live files are known.
     */
    public static final Field<Long> NEEDED_FILE_COUNT = SCHEMA.integer("pqaz_neededFileCount");

    /** The collected tables that need any file of this one, live or dead. */
    public static final Field<List<Long>> NEEDED_BY = SCHEMA.references("pqaz_neededBy", "tables");

    /**
     * What this table needs outside its folder is not fully known. Never set for a shortcut, a table of an item that is
     * no lakehouse, a folder without a log, or a table that was last read as no clone.
     */
    public static final Field<Boolean> MAY_BE_CLONE = SCHEMA.flag("pqaz_mayBeClone");

    /** Opaque keys of the table's folder, one for each way in which a clone may spell it. */
    public static final Field<List<String>> FOLDER_KEYS = SCHEMA.texts("pqaz_folderKeys", Trait.NAME);

    /**
     * Keys of the folders in which this table needs files, apart from those of this footprint's tables. It may need
     * the files of each table, of any footprint, that has one of them in {@link #FOLDER_KEYS}.
     */
    public static final Field<List<String>> NEEDS_FOLDERS = SCHEMA.texts("pqaz_needsFolders", Trait.NAME);

    /** The {@link ItemKind#label} of what the table lies in, however that was addressed. See {@link ItemKind#of}. */
    public static final Field<String> ITEM_KIND = SCHEMA.text("pqaz_itemKind", Trait.KEYWORD);

    /** The table was reached in a way that shows a OneLake shortcut as a plain folder. */
    public static final Field<Boolean> MAY_BE_SHORTCUT = SCHEMA.flag("pqaz_mayBeShortcut");

    /** A {@code name=value} folder in the table's name and location is masked, so no statement can name the table. */
    public static final Field<Boolean> IS_NAME_MASKED = SCHEMA.flag("pqaz_isNameMasked");

    /** Parts of the stored size; the rest is hot. Null where the listing gave no tiers. */
    public static final Field<Long> COOL_SIZE = SCHEMA.integer("pqaz_coolSize");

    public static final Field<Long> COLD_SIZE = SCHEMA.integer("pqaz_coldSize");
    public static final Field<Long> ARCHIVE_SIZE = SCHEMA.integer("pqaz_archiveSize");

    /** Deleted files that are still kept and billed. They are no part of the stored size. */
    public static final Field<Long> SOFT_DELETED_SIZE = SCHEMA.integer("pqaz_softDeletedSize");

    private TableFields() {}
}
