package io.pqax.format.internal.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import io.pqax.format.FootprintException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads one document of a footprint within our limits, and notes what the format forbids although JSON allows it. It
 * always stands before a value, which is null, a {@code Boolean}, {@code String}, {@code Long} or {@link JsonNumber}, or
 * an unmodifiable {@code List} or {@code Map}.
 */
public final class JsonReader {
    public static final int MAX_ELEMENTS_OF_A_VALUE = 1_000_000;
    public static final int MAX_STRING_LENGTH = (16 << 20) - 1;
    private static final int MAX_DEPTH = 200;
    private static final int MAX_NUMBER_LENGTH = 1000;
    private static final int MAX_KNOWN_CELLS = 4096;

    /** The cells of a row group cycle through a few lists of encodings. */
    private static final int RECENT_CELLS = 4;

    private static final String BROKEN = "its syntax is broken";
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_DEPTH)
                    .maxStringLength(MAX_STRING_LENGTH)
                    .maxNameLength(MAX_STRING_LENGTH)
                    .maxNumberLength(MAX_NUMBER_LENGTH)
                    .build())
            .build();

    /** Reads a document's one value. */
    public interface DocumentParser<T> {
        T parse(JsonReader json) throws IOException;
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record KnownCell(byte[] spelling, @Nullable Object value) {}

    private final JsonSplitter splitter;
    private final boolean hasByteOrderMark;
    private final Map<String, KnownCell> knownCells = new HashMap<>();

    private final Map<List<?>, List<?>> knownLists = new HashMap<>();

    /** The latest first. */
    private final @Nullable KnownCell[] recentCells = new KnownCell[RECENT_CELLS];

    private int elements;
    private boolean repeatsMember;

    public JsonReader(InputStream in) throws IOException {
        splitter = new JsonSplitter(in);
        hasByteOrderMark = splitter.takeStart(BYTE_ORDER_MARK);
    }

    /** Reads the whole document. Throws {@link FootprintException}, which unlike Jackson never quotes the text. */
    public <T> T read(DocumentParser<T> parser) throws IOException {
        try {
            if (splitter.peek() < 0) {
                throw error("it holds no value");
            }
            T document = parser.parse(this);
            if (splitter.peek() >= 0) {
                throw error("text follows the document");
            }
            return document;
        } catch (StreamConstraintsException pastLimit) {
            throw error(limitOf(pastLimit.getOriginalMessage()));
        } catch (JsonProcessingException malformed) {
            throw error(BROKEN);
        } catch (CharacterCodingException malformed) {
            throw error("it is not UTF-8");
        }
    }

    public boolean hasByteOrderMark() {
        return hasByteOrderMark;
    }

    /** Whether any object so far had two members of one name. The later one counts. */
    public boolean repeatsMember() {
        return repeatsMember;
    }

    boolean isObject() throws IOException {
        return splitter.peek() == '{';
    }

    boolean isArray() throws IOException {
        return splitter.peek() == '[';
    }

    /** Moves to the next member and adds its name to {@code names}, those of its object so far. Null at the end. */
    @Nullable
    String nextMember(Set<String> names) throws IOException {
        if (!hasNext(names.isEmpty(), '{', '}')) {
            return null;
        }
        if (!(value() instanceof String name) || !splitter.take(':')) {
            throw error(BROKEN);
        }
        repeatsMember |= !names.add(name);
        return name;
    }

    /** Moves to the element of an array that has this index. False at its end. */
    boolean nextElement(int index) throws IOException {
        return hasNext(index == 0, '[', ']');
    }

    /** Reads a cell without a box if it is a plain integer, as most are. Else returns {@link Unknown#UNKNOWN}. */
    long plainInteger() {
        return splitter.takeInteger();
    }

    /** Reads the plain integers that follow an element, and gives the index after the last. It may stop early. */
    int moreIntegers(long[] into, int from, int to) {
        return splitter.takeMoreIntegers(into, from, to);
    }

    /** Passes over elements that repeat the cell just read, and counts them. It may stop early. */
    int repeats(@Nullable Object cell, int most) {
        KnownCell latest = recentCells[0];
        return latest != null && latest.value == cell ? splitter.takeRepeats(latest.spelling, most) : 0;
    }

    public @Nullable Object value() throws IOException {
        byte[] spelling = splitter.takeShortValue();
        return spelling == null ? longValue() : shortValue(spelling);
    }

    /** An element of a column. Cells that are spelt alike are mostly one object, which saves time and memory. */
    @Nullable
    Object cell() throws IOException {
        for (int age = 0; age < RECENT_CELLS; age++) {
            KnownCell recent = recentCells[age];
            if (recent != null && splitter.takeCell(recent.spelling)) {
                return use(recent, age);
            }
        }
        byte[] spelling = splitter.takeShortValue();
        if (spelling == null) {
            return longValue();
        }
        String key = new String(spelling, ISO_8859_1);
        KnownCell cell = knownCells.get(key);
        if (cell == null) {
            if (knownCells.size() == MAX_KNOWN_CELLS) {
                knownCells.clear();
                knownLists.clear();
            }
            Object value = shortValue(spelling);
            cell = new KnownCell(
                    spelling, value instanceof List<?> list ? knownLists.computeIfAbsent(list, same -> same) : value);
            knownCells.put(key, cell);
        }
        return use(cell, RECENT_CELLS - 1);
    }

    private @Nullable Object use(KnownCell cell, int age) {
        for (int older = age; older > 0; older--) {
            recentCells[older] = recentCells[older - 1];
        }
        if (age > 0) {
            recentCells[0] = cell;
        }
        return cell.value;
    }

    private boolean hasNext(boolean isFirst, char open, char close) throws IOException {
        if (splitter.take(isFirst ? open : ',')) {
            return !(isFirst && splitter.take(close));
        }
        if (isFirst || !splitter.take(close)) {
            throw error(BROKEN);
        }
        return false;
    }

    private @Nullable Object shortValue(byte[] spelling) throws IOException {
        if (isPlainText(spelling)) {
            return new String(spelling, 1, spelling.length - 2, US_ASCII);
        }
        // Given bytes, Jackson would accept UTF-16 and overlong sequences.
        return parse(FACTORY.createParser(
                UTF_8.newDecoder().decode(ByteBuffer.wrap(spelling)).toString()));
    }

    private @Nullable Object longValue() throws IOException {
        return parse(FACTORY.createParser(new InputStreamReader(splitter.streamValue(), UTF_8.newDecoder())));
    }

    /** A string of ASCII without escapes, as most paths and all times are. */
    private static boolean isPlainText(byte[] spelling) {
        boolean isPlain = spelling.length >= 2 && spelling[0] == '"';
        for (int at = 1; isPlain && at < spelling.length; at++) {
            isPlain = spelling[at] >= ' ' && spelling[at] != '\\';
        }
        return isPlain;
    }

    private @Nullable Object parse(JsonParser tokens) throws IOException {
        try (tokens) {
            elements = 0;
            if (tokens.nextToken() == null) {
                throw error(BROKEN);
            }
            Object value = element(tokens);
            if (tokens.nextToken() != null) {
                throw error(BROKEN);
            }
            return value;
        }
    }

    private @Nullable Object element(JsonParser tokens) throws IOException {
        if (++elements > MAX_ELEMENTS_OF_A_VALUE) {
            throw error("one value has over " + MAX_ELEMENTS_OF_A_VALUE + " elements");
        }
        return switch (tokens.currentToken()) {
            case VALUE_STRING -> tokens.getText();
            case VALUE_TRUE, VALUE_FALSE -> tokens.getBooleanValue();
            case VALUE_NUMBER_INT -> JsonNumber.of(tokens.getText(), true);
            case VALUE_NUMBER_FLOAT -> JsonNumber.of(tokens.getText(), false);
            case START_ARRAY -> list(tokens);
            case START_OBJECT -> map(tokens);
            default -> null;
        };
    }

    private List<@Nullable Object> list(JsonParser tokens) throws IOException {
        List<@Nullable Object> list = new ArrayList<>(4);
        while (tokens.nextToken() != JsonToken.END_ARRAY) {
            list.add(element(tokens));
        }
        return Collections.unmodifiableList(list);
    }

    private Map<String, @Nullable Object> map(JsonParser tokens) throws IOException {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (String name = tokens.nextFieldName(); name != null; name = tokens.nextFieldName()) {
            tokens.nextToken();
            repeatsMember |= members.containsKey(name);
            members.put(name, element(tokens));
        }
        return Collections.unmodifiableMap(members);
    }

    private static String limitOf(String constraint) {
        if (constraint.contains("NestingDepth")) {
            return "values are nested deeper than the limit of " + MAX_DEPTH;
        }
        return constraint.contains("NumberLength")
                ? "a number is over the limit of " + MAX_NUMBER_LENGTH + " digits"
                : "a string reaches the limit of 16 MiB";
    }

    private FootprintException error(String problem) {
        return new FootprintException("json.invalid", problem + ", at byte " + splitter.offset() + " or before");
    }
}
