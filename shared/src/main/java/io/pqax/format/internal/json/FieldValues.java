package io.pqax.format.internal.json;

import io.pqax.format.Field;
import io.pqax.format.Field.Trait;
import io.pqax.format.Unknown;
import io.pqax.format.internal.Timestamps;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks JSON values against the types of their fields, and turns them into what {@link Rows} holds. */
public final class FieldValues {
    /** Why a value is not of its field's type. */
    public enum Fault {
        TYPE("json.type", "A value has the wrong JSON type."),
        FRACTION("json.integer", "An integer is written with a fraction or an exponent."),
        RANGE("json.integerRange", "An integer is beyond 2^53 - 1 in size."),
        TIMESTAMP("json.timestamp", "A timestamp does not have the form 2026-10-05T08:15:30.000Z.");

        public final String code;
        public final String message;

        Fault(String code, String message) {
            this.code = code;
            this.message = message;
        }
    }

    private FieldValues() {}

    /** The value as the field's Java type, or null if it is none. Adds what is wrong with it to {@code faults}. */
    public static @Nullable Object read(Field<?> field, @Nullable Object json, Set<Fault> faults) {
        if (json == null) {
            return null;
        }
        return switch (field.type()) {
            case ID, REFERENCE, INTEGER, DATE, NUMBER -> integer(json, faults);
            case TIMESTAMP -> json instanceof String text ? timestamp(text, faults) : wrongType(faults);
            case BOOLEAN -> json instanceof Boolean ? json : wrongType(faults);
            case TEXT -> json instanceof String ? json : wrongType(faults);
            case TEXT_LIST ->
                json instanceof List<?> list && areTexts(list, field.is(Trait.NULL_ELEMENTS))
                        ? json
                        : wrongType(faults);
            case TEXT_MAP -> json instanceof Map<?, ?> map && areTexts(map.values(), false) ? json : wrongType(faults);
            case REFERENCE_LIST -> integers(json, faults);
            case OBJECT -> json instanceof Map<?, ?> map ? object(field.members(), map, faults) : wrongType(faults);
        };
    }

    /** Members that {@code fields} does not declare stay as they are. */
    public static Map<String, @Nullable Object> object(List<Field<?>> fields, Map<?, ?> json, Set<Fault> faults) {
        Map<String, @Nullable Object> members = members(json);
        for (Field<?> field : fields) {
            if (members.containsKey(field.name())) {
                members.put(field.name(), read(field, json.get(field.name()), faults));
            }
        }
        return members;
    }

    /** A copy of an object's members; none if the value is no object. */
    public static Map<String, @Nullable Object> members(@Nullable Object json) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        if (json instanceof Map<?, ?> map) {
            for (Map.Entry<?, ?> member : map.entrySet()) {
                members.put((String) member.getKey(), member.getValue());
            }
        }
        return members;
    }

    public static @Nullable Long integer(@Nullable Object json, Set<Fault> faults) {
        if (json instanceof Long value) {
            return value;
        }
        if (!JsonNumber.isInteger(json)) {
            faults.add(json instanceof JsonNumber ? Fault.FRACTION : Fault.TYPE);
        }
        if (json instanceof JsonNumber number
                && Math.abs(Double.parseDouble(number.text())) > (double) JsonNumber.MAX_INTEGER) {
            faults.add(Fault.RANGE);
        }
        return json instanceof JsonNumber number ? number.asLong() : null;
    }

    private static @Nullable Long timestamp(String text, Set<Fault> faults) {
        if (!Timestamps.hasShape(text)) {
            faults.add(Fault.TIMESTAMP);
        }
        return Unknown.box(Timestamps.parse(text));
    }

    private static @Nullable List<?> integers(Object json, Set<Fault> faults) {
        if (!(json instanceof List<?> list)) {
            integer(json, faults);
            faults.add(Fault.TYPE);
            return null;
        }
        boolean allFit = true;
        for (Object element : list) {
            integer(element, faults);
            allFit &= element instanceof Long;
        }
        return allFit ? list : null;
    }

    private static boolean areTexts(Collection<?> elements, boolean mayBeNull) {
        for (Object element : elements) {
            if (element == null ? !mayBeNull : !(element instanceof String)) {
                return false;
            }
        }
        return true;
    }

    private static @Nullable Object wrongType(Set<Fault> faults) {
        faults.add(Fault.TYPE);
        return null;
    }
}
