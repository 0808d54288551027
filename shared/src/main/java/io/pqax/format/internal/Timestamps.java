package io.pqax.format.internal;

import static io.pqax.format.Unknown.UNKNOWN;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;

/**
 * The format's one spelling of a time: {@code 2026-10-05T08:15:30.000Z}. Its digits are handled by position, because with
 * the JDK's parser a comparison of 26,000 files took 1.03 s of CPU against 0.78 s.
 */
public final class Timestamps {
    private static final String SHAPE = "0000-00-00T00:00:00.000Z";
    private static final long FIRST_OF_YEAR_1 = -62_135_596_800_000L;
    private static final long LAST_OF_YEAR_9999 = 253_402_300_799_999L;

    private Timestamps() {}

    /** A time outside the years 1 to 9999 comes out in the extended form of ISO 8601, which a footprint cannot hold. */
    public static String format(long millis) {
        if (!fits(millis)) {
            return Instant.ofEpochMilli(millis).toString();
        }
        LocalDateTime time = LocalDateTime.ofEpochSecond(Math.floorDiv(millis, 1000), 0, ZoneOffset.UTC);
        char[] text = SHAPE.toCharArray();
        putDigits(text, 4, time.getYear());
        putDigits(text, 7, time.getMonthValue());
        putDigits(text, 10, time.getDayOfMonth());
        putDigits(text, 13, time.getHour());
        putDigits(text, 16, time.getMinute());
        putDigits(text, 19, time.getSecond());
        putDigits(text, 23, Math.floorMod(millis, 1000));
        return new String(text);
    }

    /** Milliseconds since 1970, or {@link Unknown#UNKNOWN} for text that is no ISO 8601 time with an offset. */
    public static long parse(String text) {
        try {
            long millis = hasShape(text)
                    ? parseOwnShape(text)
                    : OffsetDateTime.parse(text).toInstant().toEpochMilli();
            return fits(millis) ? millis : UNKNOWN;
        } catch (DateTimeException | ArithmeticException notATime) {
            return UNKNOWN;
        }
    }

    /** Whether a footprint can hold the time. */
    public static boolean fits(long millis) {
        return millis >= FIRST_OF_YEAR_1 && millis <= LAST_OF_YEAR_9999;
    }

    /** Whether digits and separators are in their places. The calendar is not checked. */
    public static boolean hasShape(String text) {
        boolean matches = text.length() == SHAPE.length();
        for (int i = 0; matches && i < SHAPE.length(); i++) {
            char found = text.charAt(i);
            matches = SHAPE.charAt(i) == '0' ? found >= '0' && found <= '9' : found == SHAPE.charAt(i);
        }
        return matches;
    }

    private static long parseOwnShape(String text) {
        LocalDateTime time = LocalDateTime.of(
                digits(text, 0, 4),
                digits(text, 5, 7),
                digits(text, 8, 10),
                digits(text, 11, 13),
                digits(text, 14, 16),
                digits(text, 17, 19));
        return time.toEpochSecond(ZoneOffset.UTC) * 1000 + digits(text, 20, 23);
    }

    private static int digits(String text, int from, int to) {
        return Integer.parseInt(text, from, to, 10);
    }

    private static void putDigits(char[] text, int end, int value) {
        int position = end;
        for (int rest = value; rest > 0; rest /= 10) {
            text[--position] = (char) ('0' + rest % 10);
        }
    }
}
