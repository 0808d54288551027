package io.pqax.format.internal.validate;

import io.pqax.format.FootprintException;
import io.pqax.format.internal.json.Document;
import io.pqax.format.internal.json.JsonReader;
import org.jspecify.annotations.Nullable;

/** The rules for any JSON document of a footprint. */
public final class DocumentRules {
    private DocumentRules() {}

    /** Returns what {@code parser} makes of the document; null if there is none, or if it is reported as broken. */
    public static <T> @Nullable T check(
            @Nullable Document document, Violations found, JsonReader.DocumentParser<T> parser) {
        if (document == null) {
            return null;
        }
        found.countCheck();
        try {
            return document.parse(json -> {
                if (json.hasByteOrderMark()) {
                    found.add("json.bom", "The document starts with a byte order mark.", document.name());
                }
                T value = parser.parse(json);
                if (json.repeatsMember()) {
                    found.add("json.duplicateMember", "An object has two members of one name.", document.name());
                }
                return value;
            });
        } catch (FootprintException broken) {
            found.add(broken.code(), broken.getMessage(), document.name());
            return null;
        }
    }
}
