package io.pqax.table.internal.parquet.thrift;

import io.pqax.internal.BinaryWriter;
import io.pqax.table.internal.parquet.FileSchema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A footer between its parser and its compact form, which still lacks what level 3 reads. */
public record ParsedFooter(
        int size,
        FileSchema schema,
        @Nullable String createdBy,
        boolean isVOrdered,
        @Nullable String vOrderLevel,
        boolean hasBounds,
        List<Group> rowGroups) {

    private static final int ROOM_FOR_HEAD = 128;
    private static final int ROOM_FOR_GROUP = 24;

    /** @param encoded the chunks, already in their compact form */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Chunks(int count, long compressedSize, byte[] encoded, long[] dictionaryHeaderOffsets) {}

    record Group(long rowCount, long uncompressedSize, long compressedSize, Chunks chunks) {}

    /** For each chunk of each row group in turn; {@code UNKNOWN} where there is no header to read. */
    public long[] dictionaryHeaderOffsets() {
        int width = schema.leaves().size();
        long[] offsets = new long[rowGroups.size() * width];
        for (int group = 0; group < rowGroups.size(); group++) {
            System.arraycopy(rowGroups.get(group).chunks().dictionaryHeaderOffsets(), 0, offsets, group * width, width);
        }
        return offsets;
    }

    /** The form that {@link FooterDecoder} reads. Change {@link FooterReader}'s cache key along with it. */
    public byte[] encode(DictionaryHeaders.Result dictionaries) {
        int room = ROOM_FOR_HEAD + schema.toBytes().length;
        for (Group group : rowGroups) {
            room += ROOM_FOR_GROUP + group.chunks().encoded().length;
        }
        BinaryWriter out = new BinaryWriter(room);
        out.writeLong(size).writeBytes(schema.toBytes()).writeText(createdBy);
        out.writeFlag(isVOrdered).writeText(vOrderLevel).writeFlag(hasBounds);
        dictionaries.encode(out);
        out.writeLong(rowGroups.size());
        for (Group group : rowGroups) {
            out.writeLong(group.rowCount()).writeLong(group.uncompressedSize()).writeLong(group.compressedSize());
            out.writeBytes(group.chunks().encoded());
        }
        return out.toBytes();
    }
}
