package io.pqax.table.internal.parquet.thrift;

import static io.pqax.format.Unknown.UNKNOWN;
import static io.pqax.format.Unknown.isKnown;
import static io.pqax.format.Unknown.orElse;
import static io.pqax.format.Unknown.plus;
import static io.pqax.table.internal.parquet.thrift.ChunkParser.isCount;
import static io.pqax.table.internal.parquet.thrift.ThriftReader.STOP;

import io.pqax.internal.BinaryWriter;
import io.pqax.table.internal.parquet.FileSchema;
import io.pqax.table.internal.parquet.FooterException;
import io.pqax.table.internal.parquet.thrift.ParsedFooter.Chunks;
import io.pqax.table.internal.parquet.thrift.ParsedFooter.Group;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Parses one Thrift {@code FileMetaData}, with the field ids of {@code parquet.thrift}. For any bytes it gives a footer
 * or a {@link FooterException}, in linear time. Of a field that is repeated, the last wins.
 */
public final class FooterParser {
    static final int MAX_CHUNKS = 1 << 22;

    private static final int ROOM_FOR_CHUNK = 32;

    private final ThriftReader in;
    private final int size;
    private final boolean keepsBounds;
    private final ChunkParser chunkParser;
    private final SchemaParser schemas;
    private int chunkCount;
    private boolean isVOrdered;
    private @Nullable String vOrderLevel;

    public FooterParser(byte[] bytes, int from, int size, boolean keepsBounds, SchemaParser schemas) {
        this.in = new ThriftReader(bytes, from, from + size);
        this.size = size;
        this.keepsBounds = keepsBounds;
        this.chunkParser = new ChunkParser(in, keepsBounds);
        this.schemas = schemas;
    }

    public ParsedFooter parse() {
        long version = UNKNOWN;
        long statedRows = UNKNOWN;
        FileSchema schema = null;
        List<Group> groups = null;
        String createdBy = null;
        for (int id = in.nextField(0); id != STOP; id = in.nextField(id)) {
            switch (id) {
                case 1 -> version = in.integerOr(version);
                case 2 -> schema = schemas.parseOr(in, schema);
                case 3 -> statedRows = in.integerOr(statedRows);
                case 4 -> groups = parseRowGroupsOr(groups);
                case 5 -> parseKeyValues();
                case 6 -> createdBy = in.textOr(createdBy);
                default -> in.skip();
            }
        }
        if (!isKnown(version) || !isKnown(statedRows) || schema == null || groups == null) {
            throw FooterException.invalid("it lacks its version, schema, row count or row groups");
        }
        for (Group group : groups) {
            if (group.chunks().count() != schema.leaves().size()) {
                throw FooterException.invalid(
                        "a row group has " + group.chunks().count() + " column chunks for "
                                + schema.leaves().size() + " leaf columns");
            }
        }
        return new ParsedFooter(size, schema, createdBy, isVOrdered, vOrderLevel, keepsBounds, groups);
    }

    private @Nullable List<Group> parseRowGroupsOr(@Nullable List<Group> fallback) {
        int count = in.enterStructs();
        if (count < 0) {
            return fallback;
        }
        List<Group> groups = new ArrayList<>();
        while (groups.size() < count) {
            groups.add(parseRowGroup());
        }
        return groups;
    }

    private Group parseRowGroup() {
        Chunks chunks = null;
        long uncompressedSize = UNKNOWN;
        long rowCount = UNKNOWN;
        long compressedSize = UNKNOWN;
        for (int id = in.nextField(0); id != STOP; id = in.nextField(id)) {
            switch (id) {
                case 1 -> chunks = parseChunksOr(chunks);
                case 2 -> uncompressedSize = in.integerOr(uncompressedSize);
                case 3 -> rowCount = in.integerOr(rowCount);
                case 6 -> compressedSize = in.integerOr(compressedSize);
                default -> in.skip();
            }
        }
        if (chunks == null
                || !isCount(rowCount)
                || !isCount(uncompressedSize)
                || !isCount(chunks.compressedSize())
                || !isCount(orElse(compressedSize, 0))) {
            throw FooterException.invalid("a row group has no valid column chunks, row count or size");
        }
        return new Group(rowCount, uncompressedSize, orElse(compressedSize, chunks.compressedSize()), chunks);
    }

    private @Nullable Chunks parseChunksOr(@Nullable Chunks fallback) {
        int count = in.enterStructs();
        if (count < 0) {
            return fallback;
        }
        chunkCount += count;
        if (chunkCount > MAX_CHUNKS) {
            throw FooterException.tooLarge("over " + MAX_CHUNKS + " column chunks");
        }
        BinaryWriter out = new BinaryWriter(ROOM_FOR_CHUNK * count);
        long[] dictionaryHeaderOffsets = new long[count];
        long compressedSize = 0;
        for (int index = 0; index < count; index++) {
            chunkParser.parse(out);
            compressedSize = plus(compressedSize, chunkParser.compressedSize());
            dictionaryHeaderOffsets[index] = chunkParser.dictionaryHeaderOffset();
        }
        return new Chunks(count, compressedSize, out.toBytes(), dictionaryHeaderOffsets);
    }

    /** Other values can hold data, as when Fabric copies the log's statistics here, so they never become strings. */
    private void parseKeyValues() {
        int count = in.enterStructs();
        if (count >= 0) {
            isVOrdered = false;
            vOrderLevel = null;
        }
        for (int index = 0; index < count; index++) {
            parseKeyValue();
        }
    }

    private void parseKeyValue() {
        boolean isEnabledKey = false;
        boolean isLevelKey = false;
        int valueEnd = 0;
        int valueLength = -1;
        for (int id = in.nextField(0); id != STOP; id = in.nextField(id)) {
            int length = in.passBinary();
            if (id == 1 && length >= 0) {
                isEnabledKey = in.endsWith(length, "vorder.enabled");
                isLevelKey = in.endsWith(length, "vorder.level");
            } else if (id == 2 && length >= 0) {
                valueEnd = in.position();
                valueLength = length;
            }
        }
        if (isEnabledKey || isLevelKey) {
            String value = valueLength < 0 ? null : in.textAt(valueEnd - valueLength, valueLength);
            isVOrdered = isEnabledKey ? "true".equalsIgnoreCase(value) : isVOrdered;
            vOrderLevel = isLevelKey ? value : vOrderLevel;
        }
    }
}
