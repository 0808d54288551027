package io.pqax.advice.internal.safety;

import io.pqax.advice.internal.rules.AdvisedTable;
import io.pqax.advice.internal.rules.FindingDraft;
import io.pqax.format.Row;
import io.pqax.format.fields.DeltaFields;
import io.pqax.format.fields.IssueCode;
import io.pqax.format.fields.IssueFields;
import io.pqax.format.fields.TableFields;
import io.pqax.measure.internal.Figures;
import io.pqax.measure.internal.NanMath;
import io.pqax.table.internal.delta.DeltaTable;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Whether a table is the user's to maintain, and whether enough is known of it to advise. */
public final class Eligibility {
    /** These concern one file or another table, and the table's log still says all that matters. */
    private static final Set<String> HARMLESS_ISSUES = Stream.of(
                    IssueCode.FOOTER_NOT_READ,
                    IssueCode.FOOTER_INVALID,
                    IssueCode.FOOTER_ENCRYPTED,
                    IssueCode.FOOTER_TOO_LARGE,
                    IssueCode.FOOTER_COLUMNS_ENCRYPTED,
                    IssueCode.DICTIONARY_PAGE_NOT_READ,
                    IssueCode.NESTED_TABLE_NOT_READ)
            .map(IssueCode::label)
            .collect(Collectors.toUnmodifiableSet());

    private Eligibility() {}

    /** Why something else maintains the table; null if the user does. */
    public static @Nullable String whyManaged(AdvisedTable subject) {
        String kind = Objects.requireNonNullElse(subject.table().place().sourceKind(), "")
                .toLowerCase(Locale.ROOT);
        String location = subject.facts().getOr(TableFields.LOCATION, "");
        if (kind.contains("warehouse")) {
            return "A warehouse compacts, checkpoints and deletes by itself. Only its retention changes its size.";
        }
        if (kind.contains("mirrored") || kind.contains("sql database")) {
            return "Mirroring maintains this table.";
        }
        if (kind.contains("sharing") || kind.contains("share")) {
            return "Only its provider can maintain a shared table.";
        }
        if (subject.facts().getOr(TableFields.IS_SHORTCUT, false)) {
            return "It is a shortcut. Collect its target for advice.";
        }
        if (location.contains("/__unitystorage/") || location.contains("DatabricksCatalog/")) {
            return "Databricks maintains this table.";
        }
        if (subject.isIceberg() && subject.facts().get(TableFields.OTHER_FORMAT) != null) {
            return "Its Iceberg metadata may be a generated view of a Delta table. Maintain only the original.";
        }
        return null;
    }

    /** Says why the table may not be the user's to maintain after all, where storage cannot settle it. */
    public static void addDoubts(AdvisedTable subject, FindingDraft draft) {
        draft.cautionIf(
                        mayBeGenerated(subject),
                        "The table also has Iceberg metadata. If that is the original, maintain it and not its Delta view.")
                .cautionIf(
                        isOfUnknownKind(subject),
                        "The item's kind is unknown, as when it is given by id. Skip this if it is not a lakehouse: others maintain themselves.");
    }

    /** Only the suffix of an item's name tells a lakehouse from a warehouse, and an id has none. */
    public static boolean isOfUnknownKind(AdvisedTable subject) {
        return "OneLake item".equals(subject.table().place().sourceKind());
    }

    /** OneLake generates either format from the other, and storage shows which came first only under UniForm. */
    private static boolean mayBeGenerated(AdvisedTable subject) {
        return subject.facts().get(TableFields.OTHER_FORMAT) != null
                && subject.property("delta.universalFormat.enabledFormats").isEmpty();
    }

    /** Why the evidence is incomplete; null if it is not. */
    public static @Nullable String whyUnknown(AdvisedTable subject, List<Row> issues) {
        String codes = issues.stream()
                .map(issue -> issue.getOr(IssueFields.CODE, ""))
                .filter(code -> !HARMLESS_ISSUES.contains(code))
                .distinct()
                .collect(Collectors.joining(", "));
        if (!codes.isEmpty()) {
            return "Its collection reported " + codes + ".";
        }
        if (!NanMath.isPresent(subject.total(TableFields.FILE_COUNT) + subject.total(TableFields.FILE_SIZE))) {
            return "Its live files are not known.";
        }
        if (subject.total(TableFields.MISSING_FILE_COUNT) > 0) {
            return "Storage lacks " + Figures.count(subject.total(TableFields.MISSING_FILE_COUNT), "live file") + ".";
        }
        return subject.hasOwnFields() || isProtocolPlain(subject.facts())
                ? null
                : "It uses a reader feature that its collector may not know.";
    }

    /** Another collector may report no issue for a feature that it does not know, or for commits that a catalog holds. */
    private static boolean isProtocolPlain(Row table) {
        List<String> features = table.getOr(TableFields.DELTA, Map.of()).get(DeltaFields.READER_FEATURES.name())
                        instanceof List<?> names
                ? names.stream().map(String::valueOf).toList()
                : List.of();
        double version = NanMath.orElse(NanMath.member(table, TableFields.DELTA, DeltaFields.MIN_READER_VERSION), 1);
        return DeltaTable.isKnownProtocol((long) version, features)
                && features.stream().noneMatch(feature -> feature.startsWith("catalog"));
    }
}
