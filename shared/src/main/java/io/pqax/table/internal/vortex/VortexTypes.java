package io.pqax.table.internal.vortex;

import io.pqax.table.internal.parquet.ColumnType;
import io.pqax.table.internal.parquet.ColumnType.ArrayOf;
import io.pqax.table.internal.parquet.ColumnType.Decimal;
import io.pqax.table.internal.parquet.ColumnType.MapOf;
import io.pqax.table.internal.parquet.ColumnType.Simple;
import io.pqax.table.internal.parquet.ColumnType.Struct;
import io.pqax.table.internal.parquet.FooterColumn;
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
    static FooterColumn root(FlatTable dtype) {
        return column("value", dtype);
    }

    private static FooterColumn column(String name, FlatTable dtype) {
        FlatTable type = dtype.table(1);
        return switch ((int) dtype.number(0, 1)) {
            case NULL -> new FooterColumn(name, ColumnType.VOID, true);
            case BOOL -> new FooterColumn(name, new Simple("boolean"), type.flag(0));
            case PRIMITIVE -> new FooterColumn(name, primitive((int) type.number(0, 1)), type.flag(1));
            case DECIMAL ->
                new FooterColumn(name, new Decimal((int) type.number(0, 1), (byte) type.number(1, 1)), type.flag(2));
            case UTF8 -> new FooterColumn(name, new Simple("string"), type.flag(0));
            case BINARY -> new FooterColumn(name, new Simple("binary"), type.flag(0));
            case STRUCT -> new FooterColumn(name, struct(type), type.flag(2));
            case LIST -> new FooterColumn(name, new ArrayOf(child(type, 0)), type.flag(1));
            case FIXED_SIZE_LIST -> new FooterColumn(name, new ArrayOf(child(type, 0)), type.flag(2));
            case MAP -> new FooterColumn(name, new MapOf(child(type, 0), child(type, 1)), type.flag(3));
            case VARIANT -> new FooterColumn(name, new Simple("variant"), type.flag(0));
            case EXTENSION -> extension(name, type);
            default -> new FooterColumn(name, UNKNOWN_TYPE, true);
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
        List<FooterColumn> fields = new ArrayList<>();
        for (int index = 0; index < Math.max(names.size(), dtypes.size()); index++) {
            fields.add(column(names.text(index), dtypes.table(index)));
        }
        return new Struct(fields);
    }

    private static FooterColumn extension(String name, FlatTable type) {
        FooterColumn stored = column(name, type.table(1));
        ColumnType meant = switch (type.text(0)) {
            case "vortex.date" -> new Simple("date");
            case "vortex.uuid" -> new Simple("binary");
            // Its metadata is the unit, the length of the time zone's name in two bytes, and that name.
            case "vortex.timestamp" -> new Simple(type.vector(2, 1).size() > 3 ? "timestamp" : "timestamp_ntz");
            default -> stored.type();
        };
        return new FooterColumn(name, meant, stored.isNullable());
    }
}
