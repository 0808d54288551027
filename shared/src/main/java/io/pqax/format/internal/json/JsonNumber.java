package io.pqax.format.internal.json;

import static io.pqax.format.Unknown.UNKNOWN;

import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.annotation.JsonValue;
import org.jspecify.annotations.Nullable;

/** A JSON number that is no integer of the format: it has a fraction or an exponent, or is out of range. */
public record JsonNumber(String text, boolean isWhole) {
    /** The largest integer that every JSON reader holds exactly. */
    public static final long MAX_INTEGER = (1L << 53) - 1;

    private static final int MAX_INTEGER_CHARACTERS = 17;

    public static boolean fits(long value) {
        return value >= -MAX_INTEGER && value <= MAX_INTEGER;
    }

    /** A {@code Long} where the format allows the number as an integer, else a {@code JsonNumber}. */
    static Object of(String text, boolean isWhole) {
        if (isWhole && text.length() <= MAX_INTEGER_CHARACTERS) {
            long value = Long.parseLong(text);
            if (fits(value)) {
                return value;
            }
        }
        return new JsonNumber(text, isWhole);
    }

    static boolean isInteger(@Nullable Object json) {
        return json instanceof Long || (json instanceof JsonNumber number && number.isWhole);
    }

    /**
     * What the validator's later rules take a faulty value for: {@code 2.0} is 2, a fraction is a value that equals no
     * count or id, and what is no number is unknown.
     */
    public static long nearest(@Nullable Object json) {
        if (json instanceof JsonNumber number) {
            double value = Double.parseDouble(number.text);
            // Capped, so that a sum of a few does not overflow and pass for unknown.
            return value == Math.rint(value) ? (long) Math.max(-0x1p56, Math.min(value, 0x1p56)) : -MAX_INTEGER - 2;
        }
        return json instanceof Long value ? value : UNKNOWN;
    }

    /** What a reader takes it for: the integer that it equals, if a {@code long} surely holds that. */
    @Nullable
    Long asLong() {
        if (isWhole && text.length() < String.valueOf(Long.MAX_VALUE).length()) {
            return Long.valueOf(text);
        }
        long nearest = nearest(this);
        return fits(nearest) ? nearest : null;
    }

    @JsonValue
    @JsonRawValue
    @Override
    public String toString() {
        return text;
    }
}
