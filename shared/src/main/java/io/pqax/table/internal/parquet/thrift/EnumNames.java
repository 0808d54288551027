package io.pqax.table.internal.parquet.thrift;

import static io.pqax.format.Unknown.isKnown;

import org.jspecify.annotations.Nullable;

/** The names of an enum in {@code parquet.thrift}, from its value 0 on. */
public final class EnumNames {
    static final EnumNames PHYSICAL_TYPE =
            new EnumNames("BOOLEAN INT32 INT64 INT96 FLOAT DOUBLE BYTE_ARRAY FIXED_LEN_BYTE_ARRAY");
    static final EnumNames REPETITION = new EnumNames("REQUIRED OPTIONAL REPEATED");
    static final EnumNames CONVERTED_TYPE = new EnumNames(
            "UTF8 MAP MAP_KEY_VALUE LIST ENUM DECIMAL DATE TIME_MILLIS TIME_MICROS TIMESTAMP_MILLIS TIMESTAMP_MICROS"
                    + " UINT_8 UINT_16 UINT_32 UINT_64 INT_8 INT_16 INT_32 INT_64 JSON BSON INTERVAL");
    public static final EnumNames CODEC = new EnumNames("UNCOMPRESSED SNAPPY GZIP LZO BROTLI LZ4 ZSTD LZ4_RAW");
    public static final EnumNames ENCODING =
            new EnumNames("PLAIN GROUP_VAR_INT PLAIN_DICTIONARY RLE BIT_PACKED DELTA_BINARY_PACKED"
                    + " DELTA_LENGTH_BYTE_ARRAY DELTA_BYTE_ARRAY RLE_DICTIONARY BYTE_STREAM_SPLIT ALP");
    static final EnumNames EDGE_ALGORITHM = new EnumNames("SPHERICAL VINCENTY THOMAS ANDOYER KARNEY");

    private final String[] names;

    private EnumNames(String names) {
        this.names = names.split(" ");
    }

    /** A value that is newer than this list is named by its number. */
    public String name(long value) {
        return value >= 0 && value < names.length ? names[(int) value] : Long.toString(value);
    }

    @Nullable
    String nameIfKnown(long value) {
        return isKnown(value) ? name(value) : null;
    }
}
