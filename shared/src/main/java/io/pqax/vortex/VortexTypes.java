package io.pqax.vortex;

import io.pqax.parquet.Column;
import io.pqax.parquet.ColumnType;
import io.pqax.parquet.ColumnType.ArrayOf;
import io.pqax.parquet.ColumnType.Decimal;
import io.pqax.parquet.ColumnType.MapOf;
import io.pqax.parquet.ColumnType.Simple;
import io.pqax.parquet.ColumnType.Struct;
import java.util.ArrayList;
import java.util.List;

/** Reads a {@code DType} of Vortex's {@code dtype.fbs} in Spark's terms. */
final class VortexTypes {
    private static final int NULL = 1;
    private static final int BOOL = 2;
    private static final int PRIMITIVE = 3;
    private static final int DECIMAL = 4;
    private static final int UTF8 = 5;
    private static final int BINARY = 6;
    private static final int STRUCT = 7;
    private static final int LIST = 8;
    private static final int EXTENSION = 9;
    private static final int FIXED_SIZE_LIST = 10;
    private static final int VARIANT = 11;
    private static final int MAP = 13;

    private static final ColumnType UNKNOWN_TYPE = new Simple("unknown");

    private VortexTypes() {}

    /** A file need not hold a struct. Spark calls the one column of such data {@code value}. */
    static Column root(FlatTable dtype) {
        return column("value", dtype);
    }

    private static Column column(String name, FlatTable dtype) {
        FlatTable type = dtype.table(1);
        return switch ((int) dtype.number(0, 1)) {
            case NULL -> new Column(name, ColumnType.VOID, true);
            case BOOL -> new Column(name, new Simple("boolean"), type.flag(0));
            case PRIMITIVE -> new Column(name, primitive((int) type.number(0, 1)), type.flag(1));
            case DECIMAL ->
                new Column(name, new Decimal((int) type.number(0, 1), (byte) type.number(1, 1)), type.flag(2));
            case UTF8 -> new Column(name, new Simple("string"), type.flag(0));
            case BINARY -> new Column(name, new Simple("binary"), type.flag(0));
            case STRUCT -> new Column(name, struct(type), type.flag(2));
            case LIST -> new Column(name, new ArrayOf(child(type, 0)), type.flag(1));
            case FIXED_SIZE_LIST -> new Column(name, new ArrayOf(child(type, 0)), type.flag(2));
            case MAP -> new Column(name, new MapOf(child(type, 0), child(type, 1)), type.flag(3));
            case VARIANT -> new Column(name, new Simple("variant"), type.flag(0));
            case EXTENSION -> extension(name, type);
            default -> new Column(name, UNKNOWN_TYPE, true);
        };
    }

    private static ColumnType child(FlatTable type, int field) {
        return column("", type.table(field)).type();
    }

    /** An unsigned integer needs the next wider signed one. */
    private static ColumnType primitive(int ptype) {
        return switch (ptype) {
            case 4 -> new Simple("byte"); // i8
            case 0, 5 -> new Simple("short"); // u8, i16
            case 1, 6 -> new Simple("integer"); // u16, i32
            case 2, 7 -> new Simple("long"); // u32, i64
            case 3 -> new Decimal(20, 0); // u64
            case 8, 9 -> new Simple("float"); // f16, f32
            case 10 -> new Simple("double");
            default -> UNKNOWN_TYPE;
        };
    }

    private static Struct struct(FlatTable type) {
        FlatTable.Vector names = type.vector(0, 4);
        FlatTable.Vector dtypes = type.vector(1, 4);
        List<Column> fields = new ArrayList<>();
        for (int index = 0; index < Math.max(names.size(), dtypes.size()); index++) {
            fields.add(column(names.text(index), dtypes.table(index)));
        }
        return new Struct(fields);
    }

    private static Column extension(String name, FlatTable type) {
        Column stored = column(name, type.table(1));
        ColumnType meant = switch (type.text(0)) {
            case "vortex.date" -> new Simple("date");
            case "vortex.uuid" -> new Simple("binary");
            // Its metadata is the unit, the length of the time zone's name in two bytes, and that name.
            case "vortex.timestamp" -> new Simple(type.vector(2, 1).size() > 3 ? "timestamp" : "timestamp_ntz");
            default -> stored.type();
        };
        return new Column(name, meant, stored.isNullable());
    }
}
