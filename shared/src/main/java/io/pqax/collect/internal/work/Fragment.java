package io.pqax.collect.internal.work;

import io.pqax.format.Row;
import io.pqax.format.RowSet;
import io.pqax.format.fields.IssueFields;
import io.pqax.format.fields.TableFields;
import io.pqax.internal.BinaryReader;
import io.pqax.internal.BinaryWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A finished table, with ids that count from 1. Assembly holds every table's fragment at once, so the summary stays
 * encoded, and the details are in work files of their own.
 *
 * @param attempt names those work files
 * @param pieceSizes the bytes of each piece of the details
 * @param fingerprint equal for a table and a shortcut to it; null if the files are unknown
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Fragment(
        String attempt,
        int slices,
        List<Long> pieceSizes,
        long chunks,
        long footers,
        long issues,
        @Nullable String fingerprint,
        byte[] encodedSummary) {

    public static Fragment of(TableDraft draft, List<Long> pieceSizes, long chunks) {
        Row table = draft.table();
        BinaryWriter summary = new BinaryWriter();
        RowsCodec.writeSet(summary, draft.rows());
        return new Fragment(
                draft.attempt(),
                draft.slices(),
                pieceSizes,
                chunks,
                table.getOr(TableFields.FOOTER_COUNT, 0L),
                draft.rows().rows(IssueFields.SCHEMA).size(),
                draft.slices() == 0 ? null : table.get(TableFields.TABLE_ID) + " " + draft.fingerprint(),
                summary.toBytes());
    }

    public RowSet summary() {
        return RowsCodec.readSet(new BinaryReader(encodedSummary));
    }

    byte[] encode() {
        BinaryWriter out = new BinaryWriter().writeLong(pieceSizes.size());
        pieceSizes.forEach(out::writeLong);
        out.writeText(attempt)
                .writeLong(slices)
                .writeLong(chunks)
                .writeLong(footers)
                .writeLong(issues);
        return out.writeText(fingerprint).writeBytes(encodedSummary).toBytes();
    }

    static Fragment decode(byte[] bytes) {
        BinaryReader in = new BinaryReader(bytes);
        List<Long> pieceSizes = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            pieceSizes.add(in.readLong());
        }
        return new Fragment(
                in.readText(),
                in.readInt(),
                pieceSizes,
                in.readLong(),
                in.readLong(),
                in.readLong(),
                in.readNullableText(),
                in.readBytes());
    }
}
