package io.pqax.format;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One field of a table.
 *
 * @param <T> the Java type of its values
 * @param index its position in the table
 * @param target for a reference, the name of the table that it points into
 * @param members for an object, its fields
 */
@SuppressWarnings("UnusedTypeParameter") // T ties a field to its values in Rows.
public record Field<T>(
        int index,
        String name,
        FieldType type,
        Set<Trait> traits,
        @Nullable String target,
        List<Field<?>> members) {

    public enum Trait {
        REQUIRED,
        /** A name, which obfuscation replaces. */
        NAME,
        /** A path or URL, which obfuscation replaces segment by segment. */
        PATH,
        /** A sentence that may quote names, which obfuscation drops. */
        MESSAGE,
        /** Words of our own, such as a kind or a code. Obfuscation replaces any other text that we added. */
        KEYWORD,
        /** A data value, left out unless the collection says that it is included. */
        DATA_VALUE,
        /** A list whose elements may be null. */
        NULL_ELEMENTS
    }

    public boolean is(Trait trait) {
        return traits.contains(trait);
    }

    /** Whether we added it. The format's own names never hold an underscore. */
    public boolean isExtension() {
        return name.contains("_");
    }
}
