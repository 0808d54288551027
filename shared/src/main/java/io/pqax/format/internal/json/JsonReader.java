package io.pqax.format.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import io.pqax.format.FootprintException;
import io.pqax.format.Unknown;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.Arrays;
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
 * Reads one document of a footprint within our limits, and notes what the format forbids although JSON allows it. It
 * always stands at a value, which is null, a {@code Boolean}, {@code String}, {@code Long} or {@link JsonNumber}, or an
 * unmodifiable {@code List} or {@code Map}.
 */
public final class JsonReader {
    public static final int MAX_ELEMENTS_OF_A_VALUE = 1_000_000;
    public static final int MAX_STRING_LENGTH = (16 << 20) - 1;

    private static final int MAX_DEPTH = 200;
    /** The part, the table and the column. */
    private static final int LEVELS_AROUND_A_CELL = 3;

    private static final int MAX_NUMBER_LENGTH = 1000;
    /** Fifteen digits are always within the format's range. */
    private static final int SAFE_DIGITS = 15;

    private static final int RECENT_TEXTS = 64;
    private static final int MAX_SHARED_VALUES = 4096;
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_DEPTH + LEVELS_AROUND_A_CELL)
                    .maxStringLength(MAX_STRING_LENGTH)
                    .maxNameLength(MAX_STRING_LENGTH)
                    .maxNumberLength(MAX_NUMBER_LENGTH)
                    .build())
            .build();

    /** Reads a document's one value. */
    public interface Parser<T> {
        T parse(JsonReader json) throws IOException;
    }

    private final JsonParser tokens;
    private final boolean hasByteOrderMark;
    private final Map<Object, Object> shared = new HashMap<>();
    private final char[][] recentLetters = new char[RECENT_TEXTS][];
    private final String[] recentTexts = new String[RECENT_TEXTS];
    private @Nullable Object lastShared;
    private List<@Nullable Object> lastElements = List.of();
    private List<@Nullable Object> lastList = List.of();
    private int elements;
    private boolean repeatsMember;

    public JsonReader(InputStream in) throws IOException {
        PushbackInputStream bytes = new PushbackInputStream(in, BYTE_ORDER_MARK.length);
        byte[] start = bytes.readNBytes(BYTE_ORDER_MARK.length);
        hasByteOrderMark = Arrays.equals(start, BYTE_ORDER_MARK);
        if (!hasByteOrderMark) {
            bytes.unread(start);
        }
        // Given bytes, Jackson would accept UTF-16 and overlong sequences.
        tokens = FACTORY.createParser(new InputStreamReader(bytes, UTF_8.newDecoder()));
    }

    /** Reads the whole document. Throws {@link FootprintException}, which unlike Jackson never quotes the text. */
    public <T> T read(Parser<T> parser) throws IOException {
        try (tokens) {
            if (tokens.nextToken() == null) {
                throw error("it holds no value");
            }
            T document = parser.parse(this);
            if (tokens.nextToken() != null) {
                throw error("text follows the document");
            }
            return document;
        } catch (StreamConstraintsException pastLimit) {
            throw error(limitOf(pastLimit.getOriginalMessage()));
        } catch (JsonProcessingException malformed) {
            throw error("its syntax is broken");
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

    boolean isObject() {
        return tokens.isExpectedStartObjectToken();
    }

    boolean isArray() {
        return tokens.isExpectedStartArrayToken();
    }

    /** Moves to the next member and adds its name to {@code names}, those of its object so far. Null at the end. */
    @Nullable
    String nextMember(Set<String> names) throws IOException {
        String name = tokens.nextFieldName();
        if (name != null) {
            repeatsMember |= !names.add(name);
            tokens.nextToken();
        }
        return name;
    }

    /** Moves to the next element of an array. False at its end. */
    boolean nextElement() throws IOException {
        return tokens.nextToken() != JsonToken.END_ARRAY;
    }

    /** The value without a box if it is an integer that surely fits, as most are. Else {@link Unknown#UNKNOWN}. */
    long plainInteger() throws IOException {
        return tokens.isExpectedNumberIntToken() && tokens.getTextLength() <= SAFE_DIGITS
                ? tokens.getLongValue()
                : Unknown.UNKNOWN;
    }

    public @Nullable Object value() throws IOException {
        elements = 0;
        return element();
    }

    /** An element of a column. Equal strings and lists are one object; equal maps may differ in their order. */
    @Nullable
    Object cell() throws IOException {
        boolean isShared = isArray() || tokens.hasToken(JsonToken.VALUE_STRING);
        Object value = value();
        if (!isShared) {
            return value;
        }
        if (Objects.equals(value, lastShared)) {
            return lastShared;
        }
        if (shared.size() == MAX_SHARED_VALUES) {
            shared.clear();
        }
        Object earlier = shared.putIfAbsent(value, value);
        lastShared = earlier == null ? value : earlier;
        return lastShared;
    }

    private @Nullable Object element() throws IOException {
        if (++elements > MAX_ELEMENTS_OF_A_VALUE) {
            throw error("one value has over " + MAX_ELEMENTS_OF_A_VALUE + " elements");
        }
        return switch (tokens.currentToken()) {
            case VALUE_STRING -> text();
            case VALUE_TRUE, VALUE_FALSE -> tokens.getBooleanValue();
            case VALUE_NUMBER_INT -> JsonNumber.of(tokens.getText(), true);
            case VALUE_NUMBER_FLOAT -> JsonNumber.of(tokens.getText(), false);
            case START_ARRAY -> list();
            case START_OBJECT -> map();
            default -> null;
        };
    }

    /** Most strings are a few codecs and encodings, which their lengths mostly tell apart. */
    private String text() throws IOException {
        int length = tokens.getTextLength();
        if (length >= RECENT_TEXTS) {
            return tokens.getText();
        }
        int start = tokens.getTextOffset();
        char[] recent = recentLetters[length];
        if (recent == null || !Arrays.equals(recent, 0, length, tokens.getTextCharacters(), start, start + length)) {
            recentTexts[length] = tokens.getText();
            recentLetters[length] = recentTexts[length].toCharArray();
        }
        return recentTexts[length];
    }

    private List<@Nullable Object> list() throws IOException {
        List<@Nullable Object> list = new ArrayList<>(4);
        while (nextElement()) {
            list.add(element());
        }
        if (!isLastList(list)) {
            lastElements = list;
            lastList = Collections.unmodifiableList(list);
        }
        return lastList;
    }

    /** By identity, which {@link #text} gives to repeats: a column of encodings is one list, a million times. */
    @SuppressWarnings("ReferenceEquality")
    private boolean isLastList(List<@Nullable Object> list) {
        boolean isSame = list.size() == lastElements.size();
        for (int index = 0; isSame && index < list.size(); index++) {
            isSame = list.get(index) == lastElements.get(index);
        }
        return isSame;
    }

    private Map<String, @Nullable Object> map() throws IOException {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        Set<String> names = new HashSet<>();
        for (String name = nextMember(names); name != null; name = nextMember(names)) {
            members.put(name, element());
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

    /** The parser counts characters, which may take several bytes each, and the decoder reads ahead of it. */
    private FootprintException error(String problem) {
        long offset = Math.max(0, tokens.currentTokenLocation().getCharOffset());
        return new FootprintException("json.invalid", problem + ", at byte " + offset + " or later");
    }
}
