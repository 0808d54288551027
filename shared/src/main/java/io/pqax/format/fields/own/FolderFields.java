package io.pqax.format.fields.own;

import io.pqax.format.Field;
import io.pqax.format.Field.Trait;
import io.pqax.format.TableSchema;
import java.util.Map;

/**
 * A folder, with the files that belong to no table. A row counts the files directly in its folder and in the subfolders
 * that have no row. So the rows of a source add up, with its tables, to all that it stores. Every source that was listed
 * has a row with the empty path, and every other row comes after that of its parent.
 */
public final class FolderFields {
    public static final TableSchema SCHEMA = new TableSchema("pqaz_folders");

    public static final Field<Long> SOURCE = SCHEMA.reference("source", "sources", Trait.REQUIRED);

    /** Relative to the source. {@code #} stands for dates, numbers, ids and values, whose folders share one row. */
    public static final Field<String> PATH = SCHEMA.text("path", Trait.REQUIRED, Trait.PATH);

    public static final Field<Long> FILE_COUNT = SCHEMA.integer("fileCount");
    public static final Field<Long> STORED_SIZE = SCHEMA.integer("storedSize");
    public static final Field<Long> LAST_MODIFIED_AT = SCHEMA.timestamp("lastModifiedAt");

    /** The subfolders that are counted here because they are not among the largest. */
    public static final Field<Long> SMALL_FOLDER_COUNT = SCHEMA.integer("smallFolderCount");

    /** Decimal numbers by {@link FileKind#label} and {@link FileAge#label}. What has no file is left out. */
    public static final Field<Map<String, String>> SIZE_BY_KIND = SCHEMA.map("sizeByKind", Trait.KEYWORD);

    public static final Field<Map<String, String>> FILES_BY_KIND = SCHEMA.map("filesByKind", Trait.KEYWORD);
    public static final Field<Map<String, String>> SIZE_BY_AGE = SCHEMA.map("sizeByAge", Trait.KEYWORD);
    public static final Field<Map<String, String>> FILES_BY_AGE = SCHEMA.map("filesByAge", Trait.KEYWORD);

    /** Parts of the stored size; the rest is hot. Null where the listing gave no tiers. */
    public static final Field<Long> COOL_SIZE = SCHEMA.integer("coolSize");

    public static final Field<Long> COLD_SIZE = SCHEMA.integer("coldSize");
    public static final Field<Long> ARCHIVE_SIZE = SCHEMA.integer("archiveSize");

    /** Deleted files that are still kept and billed. They are no part of the stored size. */
    public static final Field<Long> SOFT_DELETED_SIZE = SCHEMA.integer("softDeletedSize");

    /** Some of it could not be listed, so its sizes, and all totals above it, are lower bounds. */
    public static final Field<Boolean> IS_NOT_LISTED = SCHEMA.flag("isNotListed");

    /** The selection left out this folder, or some of those that the row stands for. */
    public static final Field<Boolean> IS_EXCLUDED = SCHEMA.flag("isExcluded");

    /** This folder, or one that the row stands for, is a shortcut or link. What lies behind it is not counted. */
    public static final Field<Boolean> IS_SHORTCUT = SCHEMA.flag("isShortcut");

    private FolderFields() {}
}
