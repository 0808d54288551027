package io.pqax.measure.internal;

import io.pqax.format.Row;
import io.pqax.format.fields.IssueFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.format.fields.labels.ItemKind;
import io.pqax.format.fields.labels.TableFormat;
import io.pqax.internal.facts.DeltaFeatures;
import io.pqax.measure.MeasuredTable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Whether a table is the user's to maintain, and whether enough is known of it to say how.
 *
 * @param reason a sentence, unless the kind is {@link Kind#OWN}
 */
public record Upkeep(Kind kind, @Nullable String reason) {
    public enum Kind {
        OWN,
        /** Its files are known, but some could not be shown to be sound, or it lacks a log where one belongs. */
        IN_DOUBT,
        UNKNOWN,
        /** Something else maintains it. */
        MANAGED
    }

    private static final Pattern TOP_FOLDER = Pattern.compile("[/\\\\](Tables|Files)[/\\\\]");

    private static final Set<String> DOUBTFUL_ISSUES = labels(IssueCode.FOOTER_NOT_READ, IssueCode.FOOTER_INVALID);

    /** These are no sign of damage, and the table's metadata still says all that matters. */
    private static final Set<String> HARMLESS_ISSUES = labels(
            IssueCode.FOOTER_ENCRYPTED,
            IssueCode.FOOTER_TOO_LARGE,
            IssueCode.FOOTER_COLUMNS_ENCRYPTED,
            IssueCode.DICTIONARY_PAGE_NOT_READ,
            IssueCode.NESTED_TABLE_NOT_READ);

    public static Upkeep of(MeasuredTable table) {
        String managed = whyManaged(table);
        if (managed != null) {
            return lacksOwnFiles(table)
                    ? new Upkeep(Kind.UNKNOWN, whyFilesAreUnknown(table.row()))
                    : new Upkeep(Kind.MANAGED, managed);
        }
        List<String> codes = table.issues().stream()
                .map(issue -> issue.getOr(IssueFields.CODE, ""))
                .filter(code -> !HARMLESS_ISSUES.contains(code))
                .distinct()
                .toList();
        String reported = "Its collection reported " + String.join(", ", codes) + ".";
        String unknown = DOUBTFUL_ISSUES.containsAll(codes) ? whyFilesAreUnknown(table.row()) : reported;
        if (unknown != null) {
            return new Upkeep(Kind.UNKNOWN, unknown);
        }
        if (TableFormat.PARQUET.isFormatOf(table.row())
                && isUnderTables(
                        ItemKind.of(table.row(), table.source()), table.row().get(TableFields.LOCATION))) {
            return new Upkeep(
                    Kind.IN_DOUBT, "It lies under Tables without a log, so it may be a Delta table that has lost it.");
        }
        return codes.isEmpty() ? new Upkeep(Kind.OWN, null) : new Upkeep(Kind.IN_DOUBT, reported);
    }

    /** Whether a location is below the {@code Tables} of a lakehouse, where all data should have a log. */
    public static boolean isUnderTables(ItemKind kind, @Nullable String location) {
        Matcher top = TOP_FOLDER.matcher(String.valueOf(location));
        return kind == ItemKind.LAKEHOUSE && top.find() && top.group(1).equals("Tables");
    }

    /** Why the table's live files cannot be relied on, whoever maintains it; null if they can. */
    public static @Nullable String whyFilesAreUnknown(Row table) {
        if (!NanMath.isPresent(NanMath.of(table, TableFields.FILE_COUNT) + NanMath.of(table, TableFields.FILE_SIZE))) {
            return "Its live files are not known.";
        }
        long missing = table.getOr(TableFields.MISSING_FILE_COUNT, 0L);
        if (missing > 0) {
            return "Storage lacks " + Figures.count(missing, "live file") + ".";
        }
        // Another collector may report no issue for a feature that it does not know.
        return DeltaFeatures.isReadable(table) ? null : "It uses a reader feature that its collector may not know.";
    }

    /** Whoever maintains a table, it should have its live files. A shortcut or a view only borrows them. */
    private static boolean lacksOwnFiles(MeasuredTable table) {
        Row row = table.row();
        return TableFormat.DELTA.isFormatOf(row)
                && !row.getOr(TableFields.IS_SHORTCUT, false)
                && !isGeneratedView(row)
                && whyFilesAreUnknown(row) != null;
    }

    private static @Nullable String whyManaged(MeasuredTable table) {
        Row row = table.row();
        String byItem = switch (ItemKind.of(row, table.source())) {
            case WAREHOUSE ->
                "A warehouse compacts, checkpoints and deletes by itself. Only its retention changes its size.";
            case MIRRORED_DATABASE, SQL_DATABASE -> "Mirroring maintains this table.";
            case SHARE -> "Only its provider can maintain a shared table.";
            case LAKEHOUSE, STORAGE, OTHER_ITEM -> null;
        };
        if (byItem != null) {
            return byItem;
        }
        if (row.getOr(TableFields.IS_SHORTCUT, false)) {
            return "It is a shortcut. Collect its target for advice.";
        }
        String location = row.getOr(TableFields.LOCATION, "");
        if (location.contains("/__unitystorage/") || location.contains("DatabricksCatalog/")) {
            return "Databricks maintains this table.";
        }
        if (isGeneratedView(row)) {
            return "Its metadata is a generated view of another format's files. Maintain only the original.";
        }
        return TableFormat.of(row).map(format -> whyManaged(format, row)).orElse(null);
    }

    private static @Nullable String whyManaged(TableFormat format, Row table) {
        return switch (format) {
            case DELTA -> DeltaFeatures.isManagedByCatalog(table) ? DeltaFeatures.whyNotMaintainable(table) : null;
            case HUDI, PAIMON, DUCKLAKE ->
                "Only its stored bytes are measured. Maintain it with the tools of " + format.label() + ".";
            case ICEBERG, PARQUET, VORTEX -> null;
        };
    }

    /** A footprint that does not record it may still show the signs. */
    private static boolean isGeneratedView(Row table) {
        return table.getOr(
                TableFields.IS_GENERATED_VIEW,
                table.getOr(TableFields.PROPERTIES, Map.of()).containsKey("XTABLE_METADATA")
                        || (TableFormat.ICEBERG.isFormatOf(table) && table.get(TableFields.OTHER_FORMAT) != null));
    }

    private static Set<String> labels(IssueCode... codes) {
        return Stream.of(codes).map(IssueCode::label).collect(Collectors.toUnmodifiableSet());
    }
}
