package io.pqax.table.internal.parquet;

import static io.pqax.format.Unknown.isKnown;

import io.pqax.format.fields.labels.IssueCode;
import io.pqax.storage.Entry;
import io.pqax.storage.RangeReader;
import io.pqax.storage.StorageException;
import io.pqax.table.Level;
import io.pqax.table.ReadOptions;
import io.pqax.table.internal.ParseCache;
import io.pqax.table.internal.parquet.thrift.DictionaryHeaders;
import io.pqax.table.internal.parquet.thrift.FooterParser;
import io.pqax.table.internal.parquet.thrift.ParsedFooter;
import io.pqax.table.internal.parquet.thrift.SchemaParser;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Reads the Parquet footers of one table, from the cache or from the ends of its files. Safe for many threads. */
public final class FooterReader {
    /** The footer's length and the magic number. */
    private static final int TRAILER_SIZE = 8;

    /** The magic number that opens the file, and the trailer. */
    private static final int FRAME_SIZE = 4 + TRAILER_SIZE;

    private static final int PAR1 = 0x31524150;
    private static final int PARE = 0x45524150;

    private final RangeReader reader;
    private final ReadOptions options;
    private final ParseCache cache;
    private final String cacheKey;
    private final TailReader tails;
    private final SchemaParser schemas = new SchemaParser();

    public FooterReader(RangeReader reader, ReadOptions options, ParseCache cache) {
        this.reader = reader;
        this.options = options;
        this.cache = options.dataValues() ? ParseCache.OFF : cache;
        this.cacheKey = options.level() != Level.DICTIONARIES ? "parquet-1-level-2" : "parquet-1-level-3";
        this.tails = new TailReader(reader);
    }

    /**
     * The footer in the compact form that {@link FooterDecoder} reads.
     *
     * @throws FooterException for any failure, of the storage too
     */
    public byte[] read(Entry file) {
        if (!isKnown(file.size())) {
            throw new FooterException(
                    IssueCode.FOOTER_NOT_READ, "The footer was not read, because the file's size is not recorded.");
        }
        byte[] cached = cache.find(cacheKey, file);
        if (cached != null) {
            return cached;
        }
        try {
            return fetch(file);
        } catch (StorageException failure) {
            throw FooterException.of(failure);
        }
    }

    private byte[] fetch(Entry file) {
        if (file.size() < FRAME_SIZE) {
            throw FooterException.invalid("the file has only " + file.size() + " bytes");
        }
        byte[] tail = tails.readTail(file);
        int size = footerSize(tail, file.size());
        ParsedFooter footer = tails.parseLast(file, tail, size + TRAILER_SIZE, bytes -> {
            int start = bytes.length - TRAILER_SIZE - size;
            return new FooterParser(bytes, start, size, options.dataValues(), schemas).parse();
        });
        DictionaryHeaders.Result dictionaries = options.level() != Level.DICTIONARIES
                ? DictionaryHeaders.Result.NOT_READ
                : new DictionaryHeaders(reader, file, tail).read(footer.dictionaryHeaderOffsets());
        byte[] encoded = footer.encode(dictionaries);
        if (dictionaries.problem() == null) {
            cache.keep(cacheKey, file, encoded);
        }
        return encoded;
    }

    private static int footerSize(byte[] tail, long fileSize) {
        ByteBuffer bytes = ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN);
        int magic = bytes.getInt(tail.length - 4);
        if (magic == PARE) {
            throw FooterException.encrypted();
        }
        if (magic != PAR1) {
            throw FooterException.invalid("the file does not end in PAR1");
        }
        long size = Integer.toUnsignedLong(bytes.getInt(tail.length - TRAILER_SIZE));
        if (size > fileSize - FRAME_SIZE) {
            throw FooterException.invalid("its length does not fit in the file's " + fileSize + " bytes");
        }
        if (size > TailReader.MAX_FOOTER_SIZE) {
            throw FooterException.tooLarge(size + " bytes, over the limit of 64 MiB");
        }
        return (int) size;
    }
}
