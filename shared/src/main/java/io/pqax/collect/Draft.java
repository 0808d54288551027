package io.pqax.collect;

import io.pqax.format.BinaryReader;
import io.pqax.format.BinaryWriter;
import io.pqax.format.Row;
import io.pqax.format.RowSet;
import io.pqax.format.fields.TableFields;
import io.pqax.snapshot.Snapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table before its footers are read: all its rows but the files, which are in its slices.
 *
 * @param attempt names the work files that belong to this reading of the table
 * @param slices 0 when the live files are unknown
 */
record Draft(
        String attempt,
        @Nullable String fingerprint,
        RowSet rows,
        IssueLog issues,
        Snapshot.Columns columns,
        List<String> hiddenColumns,
        int slices) {

    Row table() {
        return rows.rows(TableFields.SCHEMA).row(0);
    }

    byte[] encode() {
        BinaryWriter out = new BinaryWriter().writeText(attempt).writeText(fingerprint);
        RowsCodec.writeSet(out, rows);
        issues.writeTo(out);
        RowsCodec.writeValue(out.writeText(columns.name()), hiddenColumns);
        return out.writeLong(slices).toBytes();
    }

    static Draft decode(byte[] bytes) {
        BinaryReader in = new BinaryReader(bytes);
        return new Draft(
                in.readText(),
                in.readNullableText(),
                RowsCodec.readSet(in),
                IssueLog.readFrom(in),
                Snapshot.Columns.valueOf(in.readText()),
                RowsCodec.readTexts(in),
                in.readInt());
    }
}
