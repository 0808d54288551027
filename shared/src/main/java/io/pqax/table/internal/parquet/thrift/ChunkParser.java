package io.pqax.table.internal.parquet.thrift;

import static io.pqax.format.Unknown.UNKNOWN;
import static io.pqax.format.Unknown.isKnown;
import static io.pqax.table.internal.parquet.thrift.ThriftReader.STOP;

import io.pqax.format.fields.labels.IssueCode;
import io.pqax.internal.BinaryWriter;
import io.pqax.table.internal.parquet.FooterException;
import org.jspecify.annotations.Nullable;

/**
 * Turns a Thrift {@code ColumnChunk} into the compact form that {@link FooterDecoder} reads. One parser serves all the
 * chunks of a footer, and its fields describe the last.
 */
final class ChunkParser {
    /** No real count or size comes near, and totals of larger ones would leave the range of a footprint's integers. */
    private static final long MAX_COUNT = 1L << 48;

    private static final int PLAIN_DICTIONARY = 2;
    private static final int RLE = 3;
    private static final int BIT_PACKED = 4;
    private static final int RLE_DICTIONARY = 8;

    private static final int DATA_PAGE = 0;
    private static final int DICTIONARY_PAGE = 2;
    private static final int DATA_PAGE_V2 = 3;

    private static final byte[] NO_ENCODINGS = {0};

    private final ThriftReader in;
    private final boolean keepsBounds;

    private boolean arePagesReadable;
    private byte[] encodings = NO_ENCODINGS;
    private boolean listsDictionaryEncoding;
    private boolean listsOtherValueEncoding;
    private boolean countsDictionaryPage;
    private long codec;
    private long valueCount;
    private long uncompressedSize;
    private long compressedSize;
    private long dataPageOffset;
    private long dictionaryPageOffset;
    private long nullCount;
    private long distinctCount;
    private long dataPageCount;
    private long dictionaryEncodedPageCount;
    private long bloomFilterSize;
    private long unencodedBytes;
    private byte @Nullable [] minimum;
    private byte @Nullable [] maximum;

    ChunkParser(ThriftReader in, boolean keepsBounds) {
        this.in = in;
        this.keepsBounds = keepsBounds;
    }

    static boolean isCount(long value) {
        return value >= 0 && value <= MAX_COUNT;
    }

    void parse(BinaryWriter out) {
        boolean hasMetadata = false;
        arePagesReadable = true;
        for (int id = in.nextField(0); id != STOP; id = in.nextField(id)) {
            if (id == 3) {
                if (in.enterStruct()) {
                    hasMetadata = true;
                    parseMetadata();
                }
            } else if (id == 1) { // file_path: the pages are in another file.
                arePagesReadable &= in.passBinary() <= 0;
            } else {
                arePagesReadable &= id != 8; // crypto_metadata
                in.skip();
            }
        }
        if (!hasMetadata) {
            throw new FooterException(
                    IssueCode.FOOTER_COLUMNS_ENCRYPTED,
                    "Some columns are encrypted and have no sizes in the footer, so the file is left out of the"
                            + " footer totals.");
        }
        if (!isCount(valueCount)
                || !isCount(compressedSize)
                || !isCount(uncompressedSize)
                || !isKnown(dataPageOffset)) {
            throw FooterException.invalid("a column chunk has no valid value count, size or offset");
        }
        encode(out);
    }

    long compressedSize() {
        return compressedSize;
    }

    /** Where the dictionary page's header would be; {@code UNKNOWN} if there is none to read. */
    long dictionaryHeaderOffset() {
        if (!arePagesReadable || !hasDictionary()) {
            return UNKNOWN;
        }
        // Older writers give no dictionary offset, and point the data page offset at the dictionary.
        boolean isStated = dictionaryPageOffset > 0 && (dictionaryPageOffset < dataPageOffset || dataPageOffset == 0);
        return isStated ? dictionaryPageOffset : dataPageOffset;
    }

    private void encode(BinaryWriter out) {
        out.writeLong(codec).writeBytes(encodings).writeLong(valueCount).writeLong(countOrUnknown(nullCount));
        out.writeLong(compressedSize).writeLong(uncompressedSize);
        out.writeFlag(hasDictionary()).writeFlag(fellBack());
        out.writeLong(
                dictionaryPageOffset > 0 && dictionaryPageOffset < dataPageOffset
                        ? countOrUnknown(dataPageOffset - dictionaryPageOffset)
                        : UNKNOWN);
        out.writeLong(countOrUnknown(dataPageCount)).writeLong(countOrUnknown(dictionaryEncodedPageCount));
        out.writeLong(countOrUnknown(unencodedBytes)).writeLong(countOrUnknown(bloomFilterSize));
        out.writeLong(countOrUnknown(distinctCount));
        if (keepsBounds) {
            encodeBound(minimum, out);
            encodeBound(maximum, out);
        }
    }

    private static void encodeBound(byte @Nullable [] bound, BinaryWriter out) {
        out.writeFlag(bound != null);
        if (bound != null) {
            out.writeBytes(bound);
        }
    }

    /** Some writers say -1 for a count that they do not know. */
    private static long countOrUnknown(long value) {
        return isCount(value) ? value : UNKNOWN;
    }

    private boolean hasDictionary() {
        return dictionaryPageOffset > 0 || countsDictionaryPage || listsDictionaryEncoding;
    }

    private @Nullable Boolean fellBack() {
        if (!hasDictionary()) {
            return false;
        }
        if (isKnown(dataPageCount)) {
            return dictionaryEncodedPageCount < dataPageCount;
        }
        // PLAIN in the list may be the dictionary page's own encoding.
        return listsOtherValueEncoding ? null : false;
    }

    private void parseMetadata() {
        clear();
        for (int id = in.nextField(0); id != STOP; id = in.nextField(id)) {
            switch (id) {
                case 2 -> parseEncodings();
                case 4 -> codec = in.integerOr(codec);
                case 5 -> valueCount = in.integerOr(valueCount);
                case 6 -> uncompressedSize = in.integerOr(uncompressedSize);
                case 7 -> compressedSize = in.integerOr(compressedSize);
                case 9 -> dataPageOffset = in.integerOr(dataPageOffset);
                case 11 -> dictionaryPageOffset = in.integerOr(dictionaryPageOffset);
                case 12 -> parseStatistics();
                case 13 -> parsePageCounts();
                case 15 -> bloomFilterSize = in.integerOr(bloomFilterSize);
                case 16 -> unencodedBytes = in.enterStruct() ? in.integerField(1) : unencodedBytes;
                default -> in.skip();
            }
        }
        if (!isKnown(codec)) {
            throw FooterException.invalid("a column chunk has no codec");
        }
    }

    private void clear() {
        encodings = NO_ENCODINGS;
        listsDictionaryEncoding = listsOtherValueEncoding = countsDictionaryPage = false;
        codec = valueCount = uncompressedSize = compressedSize = dataPageOffset = dictionaryPageOffset = UNKNOWN;
        nullCount = distinctCount = dataPageCount = dictionaryEncodedPageCount = UNKNOWN;
        bloomFilterSize = unencodedBytes = UNKNOWN;
        minimum = maximum = null;
    }

    /** The list stays in Thrift's form: the decoder names and sorts each distinct one once. */
    private void parseEncodings() {
        int start = in.position();
        int count = in.enterIntegers();
        if (count < 0) {
            return;
        }
        listsDictionaryEncoding = listsOtherValueEncoding = false;
        for (int index = 0; index < count; index++) {
            long encoding = in.integerOr(UNKNOWN);
            listsDictionaryEncoding |= usesDictionary(encoding);
            listsOtherValueEncoding |= !usesDictionary(encoding) && encoding != RLE && encoding != BIT_PACKED;
        }
        encodings = in.bytesFrom(start);
    }

    private static boolean usesDictionary(long encoding) {
        return encoding == PLAIN_DICTIONARY || encoding == RLE_DICTIONARY;
    }

    private void parseStatistics() {
        if (!in.enterStruct()) {
            return;
        }
        byte[] legacyMinimum = null;
        byte[] legacyMaximum = null;
        minimum = maximum = null;
        nullCount = distinctCount = UNKNOWN;
        for (int id = in.nextField(0); id != STOP; id = in.nextField(id)) {
            switch (id) {
                case 1 -> legacyMaximum = boundOr(legacyMaximum);
                case 2 -> legacyMinimum = boundOr(legacyMinimum);
                case 3 -> nullCount = in.integerOr(nullCount);
                case 4 -> distinctCount = in.integerOr(distinctCount);
                case 5 -> maximum = boundOr(maximum);
                case 6 -> minimum = boundOr(minimum);
                default -> in.skip();
            }
        }
        minimum = minimum == null ? legacyMinimum : minimum;
        maximum = maximum == null ? legacyMaximum : maximum;
    }

    private byte @Nullable [] boundOr(byte @Nullable [] fallback) {
        if (keepsBounds) {
            return in.bytesOr(fallback);
        }
        in.skip();
        return null;
    }

    private void parsePageCounts() {
        int count = in.enterStructs();
        if (count < 0) {
            return;
        }
        dataPageCount = dictionaryEncodedPageCount = 0;
        countsDictionaryPage = false;
        for (int index = 0; index < count; index++) {
            parsePageCount();
        }
    }

    private void parsePageCount() {
        long pageType = UNKNOWN;
        long encoding = UNKNOWN;
        long pages = 0;
        for (int id = in.nextField(0); id != STOP; id = in.nextField(id)) {
            switch (id) {
                case 1 -> pageType = in.integerOr(pageType);
                case 2 -> encoding = in.integerOr(encoding);
                case 3 -> pages = in.integerOr(pages);
                default -> in.skip();
            }
        }
        if (pageType == DICTIONARY_PAGE) {
            countsDictionaryPage |= pages > 0;
        } else if (pageType == DATA_PAGE || pageType == DATA_PAGE_V2) {
            dataPageCount += pages;
            dictionaryEncodedPageCount += usesDictionary(encoding) ? pages : 0;
        }
    }
}
