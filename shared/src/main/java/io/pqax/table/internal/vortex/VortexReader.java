package io.pqax.table.internal.vortex;

import io.pqax.format.fields.labels.IssueCode;
import io.pqax.internal.BinaryReader;
import io.pqax.internal.BinaryWriter;
import io.pqax.storage.Entry;
import io.pqax.storage.RangeReader;
import io.pqax.storage.StorageException;
import io.pqax.table.internal.ParseCache;
import io.pqax.table.internal.parquet.ColumnType.Struct;
import io.pqax.table.internal.parquet.FooterColumn;
import io.pqax.table.internal.parquet.FooterException;
import io.pqax.table.internal.parquet.TailReader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Reads the footers of one table's Vortex files. A file ends in a postscript, which says where its schema, layout and
 * segment map are, all FlatBuffers. Its statistics hold data values and are never parsed. Safe for many threads.
 */
public final class VortexReader {
    private static final String CACHE_KEY = "vortex-1";

    /** The format's version, the postscript's length and the magic number. */
    private static final int TRAILER_SIZE = 8;

    private static final int VTXF = 0x46585456;
    private static final int VERSION = 1;

    /** No real file comes near, and totals of more would leave the range of a footprint's integers. */
    private static final long MAX_ROWS = 1L << 48;

    private record Schema(FooterColumn root, List<FooterColumn> columns) {}

    private record Segment(long offset, long length) {}

    private final TailReader tails;
    private final ParseCache cache;
    private final Map<ByteBuffer, Schema> schemas = new ConcurrentHashMap<>();

    public VortexReader(RangeReader reader, ParseCache cache) {
        this.tails = new TailReader(reader);
        this.cache = cache;
    }

    /** Throws {@link FooterException} for any failure, of the storage too. */
    public VortexFooter read(Entry file) {
        byte[] encoded = cache.find(CACHE_KEY, file);
        if (encoded == null) {
            try {
                encoded = fetch(file);
            } catch (StorageException failure) {
                throw FooterException.of(failure);
            }
            cache.keep(CACHE_KEY, file, encoded);
        }
        BinaryReader in = new BinaryReader(encoded);
        long size = in.readLong();
        long rowCount = in.readLong();
        long dataSize = in.readLong();
        List<FooterColumn> columns = schemaOf(in.readBytes()).columns();
        List<Long> columnSizes = new ArrayList<>();
        while (in.hasMore()) {
            columnSizes.add(in.readLong());
        }
        return new VortexFooter(size, rowCount, dataSize, columns, columnSizes);
    }

    private byte[] fetch(Entry file) {
        if (file.size() < TRAILER_SIZE) {
            throw FooterException.invalid("the file has only " + file.size() + " bytes");
        }
        byte[] tail = tails.readTail(file);
        int postscriptSize = postscriptSize(tail, file.size());
        long postscriptOffset = file.size() - TRAILER_SIZE - postscriptSize;
        FlatTable postscript = tails.parseLast(
                file,
                tail,
                postscriptSize + TRAILER_SIZE,
                bytes -> FlatTable.root(slice(file, bytes, new Segment(postscriptOffset, postscriptSize))));
        FlatTable dtypeSpec = postscript.findTable(0);
        if (dtypeSpec == null) {
            throw unsupported("it was written without its schema");
        }
        Segment dtype = locate(dtypeSpec, postscriptOffset);
        Segment layout = locate(postscript.table(1), postscriptOffset);
        Segment footer = locate(postscript.table(3), postscriptOffset);
        long size = file.size() - TRAILER_SIZE - Math.min(dtype.offset(), Math.min(layout.offset(), footer.offset()));
        if (size > TailReader.MAX_FOOTER_SIZE) {
            throw FooterException.tooLarge(size + " bytes, over the limit of 64 MiB");
        }
        return tails.parseLast(file, tail, (int) size + TRAILER_SIZE, bytes -> {
            ByteBuffer type = slice(file, bytes, dtype);
            return encode(
                    file,
                    size,
                    Arrays.copyOfRange(bytes, type.position(), type.limit()),
                    FlatTable.root(slice(file, bytes, layout)),
                    FlatTable.root(slice(file, bytes, footer)));
        });
    }

    private byte[] encode(Entry file, long size, byte[] dtype, FlatTable layout, FlatTable footer) {
        LayoutSizes sizes = new LayoutSizes(footer, layout, schemaOf(dtype).root());
        long rowCount = layout.number(1, 8);
        if (rowCount < 0 || rowCount > MAX_ROWS || sizes.total() > file.size()) {
            throw FooterException.invalid("it claims more rows or bytes than the file can have");
        }
        BinaryWriter out = new BinaryWriter();
        out.writeLong(size).writeLong(rowCount).writeLong(sizes.total()).writeBytes(dtype);
        for (long columnSize : sizes.columnSizes()) {
            out.writeLong(columnSize);
        }
        return out.toBytes();
    }

    private Schema schemaOf(byte[] dtype) {
        return schemas.computeIfAbsent(ByteBuffer.wrap(dtype), bytes -> {
            FooterColumn root = VortexTypes.root(FlatTable.root(bytes));
            if (root.type() instanceof Struct struct) {
                // Every field of a row that is null is null.
                return new Schema(
                        root,
                        struct.fields().stream()
                                .map(field -> new FooterColumn(
                                        field.name(), field.type(), field.isNullable() || root.isNullable()))
                                .toList());
            }
            return new Schema(root, List.of(root));
        });
    }

    private static int postscriptSize(byte[] tail, long fileSize) {
        ByteBuffer trailer =
                ByteBuffer.wrap(tail, tail.length - TRAILER_SIZE, TRAILER_SIZE).order(ByteOrder.LITTLE_ENDIAN);
        int version = Short.toUnsignedInt(trailer.getShort());
        int size = Short.toUnsignedInt(trailer.getShort());
        if (trailer.getInt() != VTXF) {
            throw FooterException.invalid("the file does not end in VTXF");
        }
        if (version != VERSION) {
            throw unsupported("it has version " + version + " of the Vortex format, and only 1 is known");
        }
        if (size > fileSize - TRAILER_SIZE) {
            throw FooterException.invalid("its length does not fit in the file's " + fileSize + " bytes");
        }
        return size;
    }

    private static Segment locate(FlatTable spec, long postscriptOffset) {
        FlatTable compression = spec.findTable(3);
        if (spec.findTable(4) != null) {
            throw FooterException.encrypted();
        }
        if (compression != null && compression.flag(0)) {
            throw unsupported("it is compressed");
        }
        Segment segment = new Segment(spec.number(0, 8), spec.number(1, 4));
        if (segment.offset() < 0 || segment.offset() > postscriptOffset - segment.length()) {
            throw FooterException.invalid("a part of it lies outside the file");
        }
        return segment;
    }

    private static ByteBuffer slice(Entry file, byte[] lastBytes, Segment segment) {
        long start = segment.offset() - (file.size() - lastBytes.length);
        return ByteBuffer.wrap(lastBytes, (int) start, (int) segment.length());
    }

    private static FooterException unsupported(String cause) {
        return new FooterException(
                IssueCode.FOOTER_NOT_READ,
                "The footer was not read, because " + cause + ". Rewrite the file with Vortex's defaults.");
    }
}
