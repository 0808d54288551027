package io.pqax.report;

import io.pqax.format.JsonValues;
import io.pqax.measure.Terms;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An object of the page's data. What is unknown is left out. */
final class Item {
    private final Map<String, Object> members = new LinkedHashMap<>();

    Item put(String name, @Nullable Object value) {
        if (value != null) {
            members.put(name, value instanceof Item item ? item.members : value);
        }
        return this;
    }

    /** A size or count, rounded. */
    Item whole(String name, double term) {
        return put(name, Terms.integer(term));
    }

    /** Without a single {@code <}, so that no name can end the script element or open a comment in it. */
    String toJson() {
        return JsonValues.toJson(members).replace("<", "\\u003c");
    }
}
