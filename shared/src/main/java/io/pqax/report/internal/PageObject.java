package io.pqax.report.internal;

import io.pqax.format.internal.json.JsonValues;
import io.pqax.measure.internal.NanMath;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An object of the page's data. What is unknown is left out. */
public final class PageObject {
    private final Map<String, Object> members = new LinkedHashMap<>();

    public PageObject put(String name, @Nullable Object value) {
        if (value != null) {
            members.put(name, value instanceof PageObject item ? item.members : value);
        }
        return this;
    }

    /** A size or count, rounded. */
    PageObject whole(String name, double term) {
        return put(name, NanMath.integer(term));
    }

    /** Without a single {@code <}, so that no name can end the script element or open a comment in it. */
    public String toJson() {
        return JsonValues.toJson(members).replace("<", "\\u003c");
    }
}
