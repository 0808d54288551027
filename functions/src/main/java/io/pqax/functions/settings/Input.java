package io.pqax.functions.settings;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A value that a person typed, with the name by which an error points to it, such as {@code PQAX_TARGETS[2].depth}.
 * Numbers and flags may be quoted, as they always are in an app setting.
 */
public record Input(String name, JsonNode value) {
    private static final ObjectMapper STRICT = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    public static Input of(String name, @Nullable String text) {
        return new Input(name, TextNode.valueOf(text == null ? "" : text));
    }

    public static Input parse(String name, String json) {
        try {
            return new Input(name, STRICT.readTree(json.startsWith("\uFEFF") ? json.substring(1) : json));
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            String place = at == null ? "" : " (line " + at.getLineNr() + ", column " + at.getColumnNr() + ")";
            throw new InputException(name, "is not valid JSON, repeats a field or nests too deep" + place + ".");
        }
    }

    public boolean isSet() {
        return !value.isMissingNode()
                && !value.isNull()
                && !(value.isTextual() && value.textValue().isBlank());
    }

    public InputException wrong(String problem) {
        return new InputException(name, problem);
    }

    /** Requires an object with no other fields than these, so that a misspelt one is not silently ignored. */
    public Input object(List<String> fields) {
        if (!value.isObject()) {
            throw wrong("must be a JSON object.");
        }
        value.fieldNames().forEachRemaining(field -> {
            if (!fields.contains(field)) {
                throw field(field).wrong("is not known. The fields are " + String.join(", ", fields) + ".");
            }
        });
        return this;
    }

    public Input field(String field) {
        return new Input(name + "." + field, value.path(field));
    }

    public List<Input> elements() {
        if (!value.isArray()) {
            throw wrong("must be a JSON array.");
        }
        return IntStream.range(0, value.size())
                .mapToObj(index -> new Input(name + "[" + index + "]", value.get(index)))
                .toList();
    }

    public String text() {
        if (!isSet()) {
            throw wrong("is required.");
        }
        if (!value.isTextual()) {
            throw wrong("must be text.");
        }
        return value.textValue().strip();
    }

    public @Nullable String optionalText() {
        return isSet() ? text() : null;
    }

    public List<String> texts() {
        return isSet() ? elements().stream().map(Input::text).toList() : List.of();
    }

    public int number(int fallback, int least, int most) {
        if (!isSet()) {
            return fallback;
        }
        String digits = value.asText().strip();
        if (!digits.matches("\\d{1,10}") || Long.parseLong(digits) < least || Long.parseLong(digits) > most) {
            throw wrong("must be a whole number from " + least + " to " + most + ", in digits alone.");
        }
        return Integer.parseInt(digits);
    }

    /** A constant by its name in any case. */
    public <E extends Enum<E>> E choice(E fallback) {
        if (!isSet()) {
            return fallback;
        }
        List<E> choices = Arrays.asList(fallback.getDeclaringClass().getEnumConstants());
        return choices.stream()
                .filter(choice -> choice.name().equalsIgnoreCase(text()))
                .findFirst()
                .orElseThrow(() -> wrong("must be one of " + choices.toString().toLowerCase(Locale.ROOT) + "."));
    }

    /** False unless set. */
    public boolean flag() {
        String word = value.asText().strip();
        if (isSet() && !word.equalsIgnoreCase("true") && !word.equalsIgnoreCase("false")) {
            throw wrong("must be true or false.");
        }
        return Boolean.parseBoolean(word);
    }
}
