package io.pqax.format.fields.labels;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** What can go wrong in a collection without stopping it. docs/reference/issues.md gives the cure for each. */
public enum IssueCode {
    ACCESS_DENIED,
    TABLE_NOT_READ,
    DATA_FILES_NOT_LISTED,
    FILE_OUTSIDE_TABLE,
    ISSUES_TRUNCATED,
    FILE_SIZE_WRONG,
    METADATA_ABANDONED,
    FORMAT_NOT_READ,
    COMMIT_FILE_NOT_READ,

    DELTA_LOG_MISSING,
    DELTA_LOG_INCOMPLETE,
    DELTA_LOG_INCONSISTENT,
    DELTA_LOG_MAY_BE_BEHIND,
    DELTA_PROTOCOL_UNKNOWN,
    DELTA_CHECKPOINT_NOT_READ,
    DELTA_CHECKPOINT_MISSING,
    DELTA_COMMIT_NOT_READ,
    DELTA_SCHEMA_NOT_PARSED,
    DELTA_STATS_NOT_PARSED,

    ICEBERG_METADATA_NOT_READ,
    ICEBERG_MANIFEST_NOT_READ,
    ICEBERG_FILE_REPEATED,

    SCHEMAS_CONFLICT,
    PARTITION_FOLDERS_CONFLICT,

    FOOTER_NOT_READ,
    FOOTER_INVALID,
    FOOTER_ENCRYPTED,
    FOOTER_TOO_LARGE,
    FOOTER_COLUMNS_ENCRYPTED,
    DICTIONARY_PAGE_NOT_READ,

    FOLDER_NOT_LISTED,
    FOLDER_TOO_DEEP,
    TIERS_NOT_LISTED,
    FORMAT_UNKNOWN,
    NESTED_TABLE_NOT_READ,
    SHORTCUT_NOT_COUNTED;

    /** Its text in a footprint, such as {@code AccessDenied}. */
    public String label() {
        return Arrays.stream(name().split("_"))
                .map(word -> word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT))
                .collect(Collectors.joining());
    }
}
