package io.pqax.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads one JSON document, whole or member by member. A value is null, a {@code Boolean}, {@code String}, {@code Long}
 * or {@link JsonNumber}, or an unmodifiable {@code List} or {@code Map}.
 *
 * <p>A footprint is mostly runs of integers and a few values that repeat, which a general parser cannot exploit; and
 * the validator must refuse byte sequences that lenient UTF-8 decoders let through.
 */
final class JsonReader {
    static final int MAX_DEPTH = 200;
    static final int MAX_ELEMENTS_OF_A_VALUE = 1_000_000;

    private static final int RECENT_CELLS = 8;
    private static final int MAX_RECENT_BYTES = 200;
    private static final int MAX_SHARED_VALUES = 4096;
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};
    private static final byte[] NULL = "null".getBytes(UTF_8);
    private static final byte[] TRUE = "true".getBytes(UTF_8);
    private static final byte[] FALSE = "false".getBytes(UTF_8);

    private final JsonInput input;
    private final boolean hasByteOrderMark;
    private final byte[][] recentTexts = new byte[RECENT_CELLS][];
    private final @Nullable Object[] recentValues = new Object[RECENT_CELLS];
    private final Map<Object, Object> shared = new HashMap<>();
    private int lastRecent;
    private int nextRecent;
    private int elements;
    private boolean repeatsMember;

    JsonReader(InputStream in) throws IOException {
        input = new JsonInput(in);
        hasByteOrderMark = input.take(BYTE_ORDER_MARK);
    }

    boolean hasByteOrderMark() {
        return hasByteOrderMark;
    }

    /** Whether any object so far had two members of one name. The later one counts. */
    boolean repeatsMember() {
        return repeatsMember;
    }

    /** Steps into an object, if that is what comes next. */
    boolean enterObject() throws IOException {
        return input.take('{');
    }

    /** Reads the name of the next member and adds it to {@code names}, those of its object so far. Null at the end. */
    @Nullable
    String nextMember(Set<String> names) throws IOException {
        if (input.take('}')) {
            return null;
        }
        if (!names.isEmpty()) {
            input.expect(',');
        }
        String name = input.string();
        input.expect(':');
        repeatsMember |= !names.add(name);
        checkElements(names.size());
        return name;
    }

    boolean enterArray() throws IOException {
        return input.take('[');
    }

    /** Moves to the next element of an array of which {@code count} have been read. False at its end. */
    boolean nextElement(int count) throws IOException {
        if (count > 0 && input.take(',')) {
            return true;
        }
        if (input.take(']')) {
            return false;
        }
        if (count > 0) {
            throw input.error("',' or ']' is expected");
        }
        return true;
    }

    /** See {@link JsonInput#takeIntegers}. Another element follows those that it takes. */
    int takeIntegers(long[] into, int from) {
        return input.takeIntegers(into, from);
    }

    @Nullable
    Object value() throws IOException {
        elements = 0;
        return value(0);
    }

    /** An element of a column. Equal strings and lists are one object, and recent ones are not even parsed. */
    @Nullable
    Object cell() throws IOException {
        int first = input.peek();
        if (first != '"' && first != '[' && first != '{') {
            return value();
        }
        for (int i = 0; i < RECENT_CELLS; i++) {
            int slot = (lastRecent + i) % RECENT_CELLS;
            if (recentTexts[slot] != null && input.take(recentTexts[slot])) {
                lastRecent = slot;
                return recentValues[slot];
            }
        }
        long start = input.offset();
        Object parsed = Objects.requireNonNull(value());
        // Equal maps may differ in their order, which is kept.
        Object value = first == '{' ? parsed : share(parsed);
        byte[] text = input.offset() - start > MAX_RECENT_BYTES ? null : input.bytesSince(start);
        if (text != null) {
            lastRecent = nextRecent;
            nextRecent = (nextRecent + 1) % RECENT_CELLS;
            recentTexts[lastRecent] = text;
            recentValues[lastRecent] = value;
        }
        return value;
    }

    void expectEnd() throws IOException {
        if (input.peek() != JsonInput.END) {
            throw input.error("text follows the document");
        }
    }

    private Object share(Object value) {
        if (shared.size() == MAX_SHARED_VALUES) {
            shared.clear();
        }
        Object earlier = shared.putIfAbsent(value, value);
        return earlier == null ? value : earlier;
    }

    private @Nullable Object value(int depth) throws IOException {
        checkElements(++elements);
        if (depth > MAX_DEPTH) {
            throw input.error("values are nested deeper than the limit of " + MAX_DEPTH);
        }
        int first = input.peek();
        if (first == 't' && input.take(TRUE)) {
            return true;
        } else if (first == 'f' && input.take(FALSE)) {
            return false;
        } else if (first == 'n' && input.take(NULL)) {
            return null;
        } else if (first == '"') {
            return input.string();
        } else if (enterArray()) {
            return restOfArray(depth);
        }
        return enterObject() ? restOfObject(depth) : input.number();
    }

    private List<@Nullable Object> restOfArray(int depth) throws IOException {
        List<@Nullable Object> list = new ArrayList<>(2);
        while (nextElement(list.size())) {
            list.add(value(depth + 1));
        }
        return Collections.unmodifiableList(list);
    }

    private Map<String, @Nullable Object> restOfObject(int depth) throws IOException {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        Set<String> names = new HashSet<>();
        for (String name = nextMember(names); name != null; name = nextMember(names)) {
            members.put(name, value(depth + 1));
        }
        return Collections.unmodifiableMap(members);
    }

    private void checkElements(int count) {
        if (count > MAX_ELEMENTS_OF_A_VALUE) {
            throw input.error("one value has over " + MAX_ELEMENTS_OF_A_VALUE + " elements");
        }
    }
}
