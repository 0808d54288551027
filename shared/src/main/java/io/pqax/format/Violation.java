package io.pqax.format;

import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A broken rule of the format, under the specification's code, with the place where it applies. */
public record Violation(
        String code,
        String message,
        @Nullable String part,
        @Nullable String table,
        @Nullable String field) {
    /** {@code code: message [part P, table T, field F]}, on one line whatever the file's names hold. */
    @Override
    public String toString() {
        StringJoiner place = new StringJoiner(", ", " [", "]").setEmptyValue("");
        if (part != null) {
            place.add("part " + part);
        }
        if (table != null) {
            place.add("table " + table);
        }
        if (field != null) {
            place.add("field " + field);
        }
        return (code + ": " + message + place).replaceAll("\\p{Cc}", "?");
    }
}
