package io.pqax.table.internal.parquet;

import static io.pqax.format.Unknown.UNKNOWN;
import static io.pqax.format.Unknown.plus;

import io.pqax.internal.BinaryReader;
import io.pqax.table.internal.parquet.thrift.Bounds;
import io.pqax.table.internal.parquet.thrift.DictionaryHeaders;
import io.pqax.table.internal.parquet.thrift.EnumNames;
import io.pqax.table.internal.parquet.thrift.ThriftReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns what {@link FooterReader} gives into footers. Among those of one decoder, equal schemas are the same object, and
 * so are equal lists of encodings. For one thread at a time.
 */
public final class FooterDecoder {
    private static final Encodings NO_ENCODINGS = new Encodings(new byte[0], List.of());

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Encodings(byte[] thrift, List<String> names) {}

    private final Map<Key, FileSchema> schemas = new HashMap<>();
    private final Map<Key, Encodings> encodingsByThrift = new HashMap<>();
    private final Map<List<String>, List<String>> sortedEncodings = new HashMap<>();
    private @Nullable FileSchema lastSchema;

    /** By leaf. A column nearly always has the encodings that it had in the file before. */
    private Encodings[] lastEncodings = {};

    public Footer decode(byte[] encoded) {
        BinaryReader in = new BinaryReader(encoded);
        int size = in.readInt();
        FileSchema schema = readSchema(in);
        String createdBy = in.readNullableText();
        boolean isVOrdered = in.readFlag();
        String vOrderLevel = in.readNullableText();
        boolean hasBounds = in.readFlag();
        DictionaryHeaders.Result dictionaries = DictionaryHeaders.Result.decode(in);
        int groupCount = in.readInt();
        List<Leaf> leaves = schema.leaves();
        List<RowGroup> groups = new ArrayList<>(groupCount);
        long fileRows = 0;
        for (int group = 0; group < groupCount; group++) {
            long rowCount = in.readLong();
            long uncompressedSize = in.readLong();
            long compressedSize = in.readLong();
            in.readInt(); // The length of the chunks, which follow.
            List<Chunk> chunks = new ArrayList<>(leaves.size());
            for (int leaf = 0; leaf < leaves.size(); leaf++) {
                long entryCount = dictionaries.entryCount(group * leaves.size() + leaf);
                chunks.add(decodeChunk(in, leaf, entryCount, hasBounds ? leaves.get(leaf) : null));
            }
            groups.add(new RowGroup(rowCount, uncompressedSize, compressedSize, chunks));
            fileRows = plus(fileRows, rowCount);
        }
        return new Footer(size, fileRows, schema, createdBy, isVOrdered, vOrderLevel, groups, dictionaries.issues());
    }

    @SuppressWarnings("ReferenceEquality") // The reader gives the same array for equal bytes.
    private FileSchema readSchema(BinaryReader in) {
        byte[] encoded = lastSchema == null ? in.readBytes() : in.readBytesLike(lastSchema.toBytes());
        if (lastSchema == null || encoded != lastSchema.toBytes()) {
            lastSchema = schemas.computeIfAbsent(new Key(encoded), key -> FileSchema.fromBytes(key.bytes));
            lastEncodings = new Encodings[lastSchema.leaves().size()];
            Arrays.fill(lastEncodings, NO_ENCODINGS);
        }
        return lastSchema;
    }

    private List<String> readEncodings(BinaryReader in, int leaf) {
        byte[] thrift = in.readBytesLike(lastEncodings[leaf].thrift);
        if (thrift != lastEncodings[leaf].thrift) {
            lastEncodings[leaf] = encodingsByThrift.computeIfAbsent(
                    new Key(thrift), key -> new Encodings(thrift, nameEncodings(key)));
        }
        return lastEncodings[leaf].names;
    }

    /** The arguments are in the order in which {@link ChunkParser} wrote them. */
    private Chunk decodeChunk(BinaryReader in, int leaf, long dictionaryEntryCount, @Nullable Leaf boundedLeaf) {
        return new Chunk(
                EnumNames.CODEC.name(in.readLong()),
                readEncodings(in, leaf),
                /* valueCount= */ in.readLong(),
                /* nullCount= */ in.readLong(),
                /* compressedSize= */ in.readLong(),
                /* uncompressedSize= */ in.readLong(),
                /* hasDictionary= */ in.readFlag(),
                /* fellBack= */ in.readNullableFlag(),
                /* dictionaryPageSize= */ in.readLong(),
                /* dataPageCount= */ in.readLong(),
                /* dictionaryEncodedPageCount= */ in.readLong(),
                /* unencodedByteArrayDataBytes= */ in.readLong(),
                /* bloomFilterSize= */ in.readLong(),
                /* distinctCount= */ in.readLong(),
                dictionaryEntryCount,
                /* minValue= */ decodeBound(in, boundedLeaf),
                /* maxValue= */ decodeBound(in, boundedLeaf));
    }

    private static @Nullable String decodeBound(BinaryReader in, @Nullable Leaf leaf) {
        return leaf != null && in.readFlag() ? Bounds.spell(leaf, in.readBytes()) : null;
    }

    private List<String> nameEncodings(Key thrift) {
        ThriftReader in = ThriftReader.ofList(thrift.bytes);
        String[] names = new String[in.enterIntegers()];
        for (int index = 0; index < names.length; index++) {
            names[index] = EnumNames.ENCODING.name(in.integerOr(UNKNOWN));
        }
        Arrays.sort(names);
        return sortedEncodings.computeIfAbsent(List.of(names), list -> list);
    }

    /** Comparable, so that keys made to collide still cost the map only a logarithm. */
    private static final class Key implements Comparable<Key> {
        private final byte[] bytes;

        Key(byte[] bytes) {
            this.bytes = bytes;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Key key && Arrays.equals(bytes, key.bytes);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(bytes);
        }

        @Override
        public int compareTo(Key other) {
            return Arrays.compare(bytes, other.bytes);
        }
    }
}
