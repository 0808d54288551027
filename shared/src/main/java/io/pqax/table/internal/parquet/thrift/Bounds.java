package io.pqax.table.internal.parquet.thrift;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.pqax.table.internal.parquet.Leaf;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Spells a chunk's minimum or maximum. One that cannot be decoded is null: sizes never depend on it. */
public final class Bounds {
    private static final Set<String> TEXT = Set.of("STRING", "UTF8", "ENUM", "JSON");

    /** Far beyond any engine's decimals, and small enough that spelling one costs nothing. */
    private static final int MAX_DECIMAL_BYTES = 512;

    private static final int MAX_SCALE = 1024;

    private static final LocalDateTime EPOCH = LocalDate.EPOCH.atStartOfDay();
    private static final LocalDateTime FIRST_TIME = LocalDate.of(1, 1, 1).atStartOfDay();
    private static final LocalDateTime END_OF_TIME = LocalDate.of(10_000, 1, 1).atStartOfDay();
    private static final DateTimeFormatter MICROS = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSS");
    private static final DateTimeFormatter TICKS = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSS");

    private Bounds() {}

    public static @Nullable String spell(Leaf leaf, byte[] bound) {
        String annotation = Objects.requireNonNullElse(leaf.logicalType(), "");
        ByteBuffer bytes = ByteBuffer.wrap(bound).order(ByteOrder.LITTLE_ENDIAN);
        boolean isUnsigned = annotation.startsWith("UINT_") || annotation.endsWith("UNSIGNED)");
        return switch (leaf.physicalType()) {
            case "BOOLEAN" -> bound.length < 1 ? null : Boolean.toString(bound[0] != 0);
            case "INT32" ->
                bound.length < 4
                        ? null
                        : isUnsigned ? Integer.toUnsignedString(bytes.getInt()) : integer(bytes.getInt(), annotation);
            case "INT64" ->
                bound.length < 8
                        ? null
                        : isUnsigned ? Long.toUnsignedString(bytes.getLong()) : integer(bytes.getLong(), annotation);
            case "FLOAT" -> bound.length < 4 ? null : real(NumberOutput.toString(bytes.getFloat(), true), 9);
            case "DOUBLE" -> bound.length < 8 ? null : real(NumberOutput.toString(bytes.getDouble(), true), 17);
            default -> binary(bound, annotation, leaf.physicalType().equals("BYTE_ARRAY"));
        };
    }

    private static @Nullable String integer(long value, String annotation) {
        if (annotation.startsWith("DECIMAL")) {
            return decimal(BigInteger.valueOf(value), annotation);
        }
        if (annotation.equals("DATE")) {
            return time(value, ChronoUnit.DAYS, DateTimeFormatter.ISO_LOCAL_DATE);
        }
        if (!annotation.startsWith("TIMESTAMP")) {
            return Long.toString(value);
        }
        if (annotation.contains("NANOS")) {
            return time(value / 100 * 100, ChronoUnit.NANOS, TICKS);
        }
        return time(value, annotation.contains("MILLIS") ? ChronoUnit.MILLIS : ChronoUnit.MICROS, MICROS);
    }

    private static @Nullable String time(long count, ChronoUnit unit, DateTimeFormatter format) {
        boolean hasFourDigitYear = unit == ChronoUnit.NANOS
                || (count >= unit.between(EPOCH, FIRST_TIME) && count < unit.between(EPOCH, END_OF_TIME));
        return hasFourDigitYear ? format.format(EPOCH.plus(count, unit)) : null;
    }

    private static @Nullable String decimal(BigInteger unscaled, String annotation) {
        String scale = annotation.substring(annotation.indexOf(',') + 1).replace(")", "");
        if (!scale.matches("\\d+")) {
            return unscaled.toString();
        }
        return Long.parseLong(scale) > MAX_SCALE
                ? null
                : new BigDecimal(unscaled, Integer.parseInt(scale)).toPlainString();
    }

    /** @param shortest the fewest digits that identify the number, in Java's notation */
    private static String real(String shortest, int maxWholeDigits) {
        if (shortest.equals("NaN") || shortest.endsWith("Infinity")) {
            return shortest;
        }
        if (shortest.equals("-0.0")) {
            return "-0";
        }
        BigDecimal value = new BigDecimal(shortest).stripTrailingZeros();
        int exponent = value.precision() - value.scale() - 1;
        return exponent >= -4 && exponent < maxWholeDigits
                ? value.toPlainString()
                : value.movePointLeft(exponent).stripTrailingZeros().toPlainString()
                        + String.format(Locale.ROOT, "E%+03d", exponent);
    }

    private static @Nullable String binary(byte[] bound, String annotation, boolean mayBeText) {
        if (annotation.startsWith("DECIMAL")) {
            return bound.length > MAX_DECIMAL_BYTES
                    ? null
                    : decimal(bound.length == 0 ? BigInteger.ZERO : new BigInteger(bound), annotation);
        }
        String text = new String(bound, UTF_8);
        boolean isText = TEXT.contains(annotation)
                || (mayBeText && annotation.isEmpty() && Arrays.equals(text.getBytes(UTF_8), bound));
        return isText ? text : "0x" + HexFormat.of().formatHex(bound);
    }
}
