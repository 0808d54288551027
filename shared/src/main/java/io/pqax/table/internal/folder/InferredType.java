package io.pqax.table.internal.folder;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The narrowest of {@code integer}, {@code long}, {@code date} and {@code string} that fits a column's folder names. */
final class InferredType {
    /** Up to 18 digits always fit a long. */
    private static final Pattern WHOLE_NUMBER = Pattern.compile("-?\\d{1,18}");

    private static final Pattern DATE = Pattern.compile("\\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\\d|3[01])");

    private boolean hasValue;
    private boolean fitsInteger = true;
    private boolean fitsLong = true;
    private boolean fitsDate = true;

    void add(@Nullable String value) {
        if (value != null) {
            hasValue = true;
            fitsLong = fitsLong && WHOLE_NUMBER.matcher(value).matches();
            fitsInteger = fitsInteger && fitsLong && Long.parseLong(value) == (int) Long.parseLong(value);
            fitsDate = fitsDate && DATE.matcher(value).matches();
        }
    }

    String text() {
        if (hasValue && fitsLong) {
            return fitsInteger ? "integer" : "long";
        }
        return hasValue && fitsDate ? "date" : "string";
    }
}
