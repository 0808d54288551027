package io.pqax.table.internal.parquet.thrift;

import static io.pqax.format.Unknown.UNKNOWN;
import static io.pqax.format.Unknown.isKnown;
import static io.pqax.table.internal.parquet.thrift.ThriftReader.STOP;

import io.pqax.internal.BinaryReader;
import io.pqax.internal.BinaryWriter;
import io.pqax.table.internal.parquet.FooterException;
import org.jspecify.annotations.Nullable;

/** A group or leaf, as a footer lists them: depth first. An absent number is {@code UNKNOWN}. */
public record SchemaElement(
        String name,
        long typeId,
        long typeLength,
        long repetitionId,
        long childCount,
        long convertedTypeId,
        long scale,
        long precision,
        long fieldId,
        @Nullable String logicalType) {

    static SchemaElement parse(ThriftReader in) {
        String name = null;
        String logicalType = null;
        long type = UNKNOWN;
        long typeLength = UNKNOWN;
        long repetition = UNKNOWN;
        long childCount = 0;
        long convertedType = UNKNOWN;
        long scale = UNKNOWN;
        long precision = UNKNOWN;
        long fieldId = UNKNOWN;
        for (int id = in.nextField(0); id != STOP; id = in.nextField(id)) {
            switch (id) {
                case 1 -> type = in.integerOr(type);
                case 2 -> typeLength = in.integerOr(typeLength);
                case 3 -> repetition = in.integerOr(repetition);
                case 4 -> name = in.textOr(name);
                case 5 -> childCount = in.integerOr(childCount);
                case 6 -> convertedType = in.integerOr(convertedType);
                case 7 -> scale = in.integerOr(scale);
                case 8 -> precision = in.integerOr(precision);
                case 9 -> fieldId = in.integerOr(fieldId);
                case 10 -> logicalType = in.enterStruct() ? LogicalTypes.read(in) : logicalType;
                default -> in.skip();
            }
        }
        if (name == null) {
            throw FooterException.invalid("an element of its schema has no name");
        }
        if (childCount < 0 || exceedsInt(typeLength) || exceedsInt(fieldId)) {
            throw FooterException.invalid("an element of its schema has a number out of range");
        }
        return new SchemaElement(
                name, type, typeLength, repetition, childCount, convertedType, scale, precision, fieldId, logicalType);
    }

    public static SchemaElement decode(BinaryReader in) {
        return new SchemaElement(
                in.readText(),
                in.readLong(),
                in.readLong(),
                in.readLong(),
                in.readLong(),
                in.readLong(),
                in.readLong(),
                in.readLong(),
                in.readLong(),
                in.readNullableText());
    }

    public void encode(BinaryWriter out) {
        out.writeText(name).writeLong(typeId).writeLong(typeLength).writeLong(repetitionId);
        out.writeLong(childCount).writeLong(convertedTypeId).writeLong(scale).writeLong(precision);
        out.writeLong(fieldId).writeText(logicalType);
    }

    public @Nullable String physicalType() {
        return EnumNames.PHYSICAL_TYPE.nameIfKnown(typeId);
    }

    public @Nullable String repetition() {
        return EnumNames.REPETITION.nameIfKnown(repetitionId);
    }

    /** The logical type, else the converted type that preceded it. */
    public @Nullable String annotation() {
        if (logicalType != null) {
            return logicalType;
        }
        String convertedType = EnumNames.CONVERTED_TYPE.nameIfKnown(convertedTypeId);
        boolean isWholeDecimal = "DECIMAL".equals(convertedType) && isKnown(precision) && isKnown(scale);
        return isWholeDecimal ? LogicalTypes.decimal(precision, scale) : convertedType;
    }

    private static boolean exceedsInt(long value) {
        return isKnown(value) && value != (int) value;
    }
}
