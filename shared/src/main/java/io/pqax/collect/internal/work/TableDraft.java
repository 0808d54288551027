package io.pqax.collect.internal.work;

import io.pqax.collect.internal.totals.IssueLog;
import io.pqax.format.Row;
import io.pqax.format.RowSet;
import io.pqax.format.fields.TableFields;
import io.pqax.table.internal.Snapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table before its footers are read: all its rows but the files, which are in its slices.
 *
 * @param slices 0 when the live files are unknown
 */
public record TableDraft(
        RowSet rows,
        @Nullable String fingerprint,
        IssueLog issues,
        Snapshot.Columns columns,
        List<String> hiddenColumns,
        int slices) {

    /** The form in which it passes to another step. The rows lie apart, since they can be many. */
    public record Stored(
            Place rows,
            @Nullable String fingerprint,
            IssueLog issues,
            Snapshot.Columns columns,
            List<String> hiddenColumns,
            int slices) {
        public TableDraft load(WorkFiles work) {
            return new TableDraft(
                    RowsCodec.decode(work.read(rows)), fingerprint, issues.copy(), columns, hiddenColumns, slices);
        }
    }

    public Row table() {
        return rows.rows(TableFields.SCHEMA).row(0);
    }

    public Stored store(WorkPacker work) {
        return new Stored(work.add(RowsCodec.encode(rows)), fingerprint, issues, columns, hiddenColumns, slices);
    }
}
