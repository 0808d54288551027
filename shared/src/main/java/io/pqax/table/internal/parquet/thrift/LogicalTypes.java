package io.pqax.table.internal.parquet.thrift;

import static io.pqax.format.Unknown.UNKNOWN;
import static io.pqax.format.Unknown.isKnown;
import static io.pqax.table.internal.parquet.thrift.ThriftReader.STOP;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the Thrift union {@code LogicalType} as the text of {@code physicalColumns.logicalType}. */
final class LogicalTypes {
    private static final String MISSING = "?";

    private LogicalTypes() {}

    /** Null if the union is empty. */
    static @Nullable String read(ThriftReader in) {
        String text = null;
        for (int id = in.nextField(0); id != STOP; id = in.nextField(id)) {
            if (in.enterStruct()) {
                text = readMember(id, in);
            }
        }
        return text;
    }

    private static String readMember(int id, ThriftReader in) {
        return switch (id) {
            case 5 -> readDecimal(in);
            case 7 -> readTime("TIME", in);
            case 8 -> readTime("TIMESTAMP", in);
            case 10 -> readInteger(in);
            case 16 -> readVariant(in);
            case 17 -> readSpatial("GEOMETRY", in);
            case 18 -> readSpatial("GEOGRAPHY", in);
            default -> {
                in.skipFields();
                yield plainName(id);
            }
        };
    }

    private static String plainName(int id) {
        return switch (id) {
            case 1 -> "STRING";
            case 2 -> "MAP";
            case 3 -> "LIST";
            case 4 -> "ENUM";
            case 6 -> "DATE";
            case 11 -> "UNKNOWN";
            case 12 -> "JSON";
            case 13 -> "BSON";
            case 14 -> "UUID";
            case 15 -> "FLOAT16";
            default -> "LOGICAL(" + id + ")";
        };
    }

    private static String readDecimal(ThriftReader in) {
        long scale = UNKNOWN;
        long precision = UNKNOWN;
        for (int id = in.nextField(0); id != STOP; id = in.nextField(id)) {
            switch (id) {
                case 1 -> scale = in.integerOr(scale);
                case 2 -> precision = in.integerOr(precision);
                default -> in.skip();
            }
        }
        return decimal(precision, scale);
    }

    static String decimal(long precision, long scale) {
        return "DECIMAL(" + number(precision) + "," + number(scale) + ")";
    }

    private static String readTime(String name, ThriftReader in) {
        Boolean isUtc = null;
        String unit = MISSING;
        for (int id = in.nextField(0); id != STOP; id = in.nextField(id)) {
            switch (id) {
                case 1 -> isUtc = in.flagOr(isUtc);
                case 2 -> unit = in.enterStruct() ? readUnit(in) : unit;
                default -> in.skip();
            }
        }
        return name + "(" + unit + ", " + either(isUtc, "UTC", "LOCAL") + ")";
    }

    private static String readUnit(ThriftReader in) {
        String unit = MISSING;
        for (int id = in.nextField(0); id != STOP; id = in.nextField(id)) {
            in.skip();
            unit = switch (id) {
                case 1 -> "MILLIS";
                case 2 -> "MICROS";
                case 3 -> "NANOS";
                default -> Integer.toString(id);
            };
        }
        return unit;
    }

    private static String readInteger(ThriftReader in) {
        long bits = UNKNOWN;
        Boolean isSigned = null;
        for (int id = in.nextField(0); id != STOP; id = in.nextField(id)) {
            switch (id) {
                case 1 -> bits = in.integerOr(bits);
                case 2 -> isSigned = in.flagOr(isSigned);
                default -> in.skip();
            }
        }
        return "INTEGER(" + number(bits) + ", " + either(isSigned, "SIGNED", "UNSIGNED") + ")";
    }

    private static String readVariant(ThriftReader in) {
        long version = in.integerField(1);
        return isKnown(version) ? "VARIANT(" + version + ")" : "VARIANT";
    }

    private static String readSpatial(String name, ThriftReader in) {
        String system = null;
        long algorithm = UNKNOWN;
        for (int id = in.nextField(0); id != STOP; id = in.nextField(id)) {
            switch (id) {
                case 1 -> system = in.textOr(system);
                case 2 -> algorithm = in.integerOr(algorithm);
                default -> in.skip();
            }
        }
        List<String> parameters = new ArrayList<>();
        if (system != null) {
            parameters.add(system);
        }
        if (isKnown(algorithm)) {
            parameters.add(EnumNames.EDGE_ALGORITHM.name(algorithm));
        }
        return parameters.isEmpty() ? name : name + "(" + String.join(", ", parameters) + ")";
    }

    private static String number(long value) {
        return isKnown(value) ? Long.toString(value) : MISSING;
    }

    private static String either(@Nullable Boolean flag, String ifTrue, String ifFalse) {
        return flag == null ? MISSING : flag ? ifTrue : ifFalse;
    }
}
