package io.pqax.measure.internal;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Numbers as people read them. Null and NaN are unknown. */
public final class Figures {
    public static final String NOT_KNOWN = "n/a";

    private static final List<String> UNITS = List.of("B", "KB", "MB", "GB", "TB", "PB");

    private Figures() {}

    /** Such as {@code 1.02 MB}, in steps of 1,024. */
    public static String size(@Nullable Number bytes) {
        double value = NanMath.unbox(bytes);
        if (!NanMath.isPresent(value)) {
            return NOT_KNOWN;
        }
        double scaled = Math.abs(value);
        int unit = 0;
        for (; scaled >= 1024 && unit < UNITS.size() - 1; unit++) {
            scaled /= 1024;
        }
        int decimals = unit == 0 || scaled >= 100 ? 0 : scaled >= 10 ? 1 : 2;
        return (value < 0 ? "-" : "") + fixed(scaled, decimals) + " " + UNITS.get(unit);
    }

    /** Such as {@code 33,500}. */
    public static String count(@Nullable Number count) {
        double value = NanMath.unbox(count);
        return NanMath.isPresent(value) ? (value < 0 ? "-" : "") + fixed(Math.abs(value), 0) : NOT_KNOWN;
    }

    /** Such as {@code 1 table} or {@code 1,200 tables}. */
    public static String count(@Nullable Number count, String noun) {
        return count(count) + " " + noun + (NanMath.unbox(count) == 1 ? "" : "s");
    }

    /** Such as {@code 4.5%} for 0.045. */
    public static String share(@Nullable Number share) {
        double value = NanMath.unbox(share);
        if (!NanMath.isPresent(value)) {
            return NOT_KNOWN;
        }
        return value > 0 && value < 0.0005 ? "<0.1%" : fixed(value * 100, 1) + "%";
    }

    /** Such as {@code 1,234.50}. */
    public static String money(double amount) {
        if (amount > 0 && amount < 0.005) {
            return "<0.01";
        }
        return Double.isFinite(amount) ? (amount < 0 ? "-" : "") + fixed(Math.abs(amount), 2) : NOT_KNOWN;
    }

    public static String sizeChange(@Nullable Number bytes) {
        return (NanMath.unbox(bytes) > 0 ? "+" : "") + size(bytes);
    }

    public static String countChange(@Nullable Number count) {
        return (NanMath.unbox(count) > 0 ? "+" : "") + count(count);
    }

    /** For JSON and CSV: digits alone if it is whole, else the shortest text that reads back, as in {@code 2.5e-05}. */
    public static String exact(double value) {
        if (value == Math.rint(value)) {
            return Math.abs(value) < 1e18 ? Long.toString((long) value) : new BigDecimal(value).toPlainString();
        }
        String text = NumberOutput.toString(value, true);
        if (text.indexOf('E') < 0) {
            return text;
        }
        BigDecimal digits = new BigDecimal(text).stripTrailingZeros();
        int exponent = digits.scale() - digits.precision() + 1;
        if (exponent <= 4) {
            return digits.toPlainString();
        }
        return digits.movePointRight(exponent).toPlainString() + (exponent < 10 ? "e-0" : "e-") + exponent;
    }

    private static String fixed(double value, int decimals) {
        StringBuilder text = new StringBuilder(
                shortest(value).setScale(decimals, RoundingMode.HALF_UP).toPlainString());
        for (int at = text.length() - (decimals == 0 ? 3 : decimals + 4); at > 0; at -= 3) {
            text.insert(at, ',');
        }
        return text.toString();
    }

    /** Before Java 19, {@code Double.toString} sometimes gives a digit too many. */
    private static BigDecimal shortest(double value) {
        return new BigDecimal(NumberOutput.toString(value, true));
    }
}
