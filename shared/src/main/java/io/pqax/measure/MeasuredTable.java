package io.pqax.measure;

import io.pqax.format.Field;
import io.pqax.format.Row;
import io.pqax.format.fields.IssueFields;
import io.pqax.format.fields.SourceFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.measure.internal.NanMath;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table with its measures.
 *
 * @param row its row in {@code tables}
 * @param source the row of its source
 * @param measures its row of {@link TableMeasureFields}
 * @param issues its rows in {@code issues}
 */
public record MeasuredTable(
        Row row, @Nullable Row source, Row measures, List<MeasuredColumn> columns, List<Row> issues) {
    /** What names a table within a footprint. Ids mean nothing across footprints. */
    public record Place(
            @Nullable String sourceKind, @Nullable String sourceName, List<String> namespace, String name) {}

    /** Its namespace and name, joined by dots. */
    public String label() {
        return measures.getOr(TableMeasureFields.LABEL, "");
    }

    public Place place() {
        return new Place(
                source == null ? null : source.get(SourceFields.KIND),
                measures.get(TableMeasureFields.SOURCE_NAME),
                row.getOr(TableFields.NAMESPACE, List.of()),
                row.getOr(TableFields.NAME, ""));
    }

    /** Whether its live files are known. Without them, the size of a log alone would pass for that of its table. */
    public boolean isRead() {
        return NanMath.isPresent(term(TableMeasureFields.LIVE));
    }

    /** Whether an issue kept the collection from finding its live files. */
    public boolean isUnread() {
        return !isRead() && !issues.isEmpty() && !isCountedElsewhere();
    }

    public boolean hasIssue(IssueCode code) {
        return issues.stream().anyMatch(issue -> code.label().equals(issue.get(IssueFields.CODE)));
    }

    /** Whether it is a shortcut to another table of the footprint, where its bytes are counted. */
    public boolean isCountedElsewhere() {
        return hasIssue(IssueCode.SHORTCUT_NOT_COUNTED);
    }

    /** A numeric measure as a term: NaN if it is absent. */
    public double term(Field<? extends Number> measure) {
        return NanMath.unbox(measures.get(measure));
    }
}
