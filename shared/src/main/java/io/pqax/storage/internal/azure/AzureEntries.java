package io.pqax.storage.internal.azure;

import io.pqax.storage.Tier;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** The facts of an {@link Entry}, from the text that Azure gives them in. */
public final class AzureEntries {
    private static final String MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec";

    private AzureEntries() {}

    /** The FNV-1a hash of an ETag, which has quotes in a header and none in a listing. */
    public static long version(@Nullable String etag) {
        long hash = 0xcbf29ce484222325L;
        for (int index = 0; etag != null && index < etag.length(); index++) {
            if (etag.charAt(index) != '"') {
                hash = (hash ^ etag.charAt(index)) * 0x100000001b3L;
            }
        }
        return hash;
    }

    /** Reads {@code Sat, 02 Jan 2027 06:57:28 GMT} by position: a formatter would cost more than the rest of an entry. */
    public static long millis(@Nullable String date) throws IOException {
        if (date == null || date.length() != 29) {
            throw new IOException("Not an HTTP date.");
        }
        try {
            int month = (MONTHS.indexOf(date.substring(8, 11)) + 3) / 3;
            long days = LocalDate.of(number(date, 12, 16), month, number(date, 5, 7))
                    .toEpochDay();
            return (((days * 24 + number(date, 17, 19)) * 60 + number(date, 20, 22)) * 60 + number(date, 23, 25))
                    * 1000;
        } catch (DateTimeException | NumberFormatException unreadable) {
            throw new IOException("Not an HTTP date.", unreadable);
        }
    }

    static long size(@Nullable String text) throws IOException {
        try {
            return Long.parseLong(String.valueOf(text));
        } catch (NumberFormatException unreadable) {
            throw new IOException("Not a size.", unreadable);
        }
    }

    static Tier tier(@Nullable String name) {
        return switch (String.valueOf(name)) {
            case "Hot" -> Tier.HOT;
            case "Cool" -> Tier.COOL;
            case "Cold" -> Tier.COLD;
            case "Archive" -> Tier.ARCHIVE;
            default -> Tier.UNKNOWN;
        };
    }

    private static int number(String text, int from, int to) {
        return Integer.parseInt(text, from, to, 10);
    }
}
