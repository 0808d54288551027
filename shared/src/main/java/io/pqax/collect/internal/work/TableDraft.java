package io.pqax.collect.internal.work;

import io.pqax.collect.internal.totals.IssueLog;
import io.pqax.format.Row;
import io.pqax.format.RowSet;
import io.pqax.format.fields.TableFields;
import io.pqax.internal.BinaryReader;
import io.pqax.internal.BinaryWriter;
import io.pqax.table.internal.Snapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table before its footers are read: all its rows but the files, which are in its slices.
 *
 * @param attempt names the work files that belong to this reading of the table
 * @param slices 0 when the live files are unknown
 */
public record TableDraft(
        String attempt,
        @Nullable String fingerprint,
        RowSet rows,
        IssueLog issues,
        Snapshot.Columns columns,
        List<String> hiddenColumns,
        int slices) {

    public Row table() {
        return rows.rows(TableFields.SCHEMA).row(0);
    }

    byte[] encode() {
        BinaryWriter out = new BinaryWriter().writeText(attempt).writeText(fingerprint);
        RowsCodec.writeSet(out, rows);
        issues.writeTo(out);
        RowsCodec.writeValue(out.writeText(columns.name()), hiddenColumns);
        return out.writeLong(slices).toBytes();
    }

    static TableDraft decode(byte[] bytes) {
        BinaryReader in = new BinaryReader(bytes);
        return new TableDraft(
                in.readText(),
                in.readNullableText(),
                RowsCodec.readSet(in),
                IssueLog.readFrom(in),
                Snapshot.Columns.valueOf(in.readText()),
                RowsCodec.readTexts(in),
                in.readInt());
    }
}
