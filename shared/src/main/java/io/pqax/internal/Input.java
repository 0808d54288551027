package io.pqax.internal;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A value that a person typed, with the name by which an error points to it, such as {@code PQAX_TARGETS[2].depth}.
 *
 * <p>Keys and choices match in any case and with spaces around them. Numbers and flags may be quoted, as they always are
 * in an app setting. JSON may have comments, trailing commas and a byte order mark, and may be UTF-16.
 */
public record Input(String name, JsonNode value) {
    public static final int LARGEST_FILE = 1 << 20;

    public static Input of(String name, @Nullable String text) {
        return new Input(name, TextNode.valueOf(text == null ? "" : text));
    }

    public static Input read(String name, Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return parse(name, in.readNBytes(LARGEST_FILE + 1));
        } catch (IOException failure) {
            throw new InputException(name, "cannot be read from " + file + ": " + FileFailures.cause(failure) + ".");
        }
    }

    public static Input parse(String name, String json) {
        return parse(name, json.getBytes(StandardCharsets.UTF_8));
    }

    public static Input parse(String name, byte[] json) {
        if (json.length > LARGEST_FILE) {
            throw new InputException(name, "is over the limit of 1 MiB. Use patterns with *.");
        }
        try {
            return new Input(
                    name,
                    Json.MAPPER
                            .reader(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                            .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                            .withFeatures(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
                            .readTree(json));
        } catch (IOException e) {
            JsonLocation at = e instanceof JsonProcessingException broken ? broken.getLocation() : null;
            String place = at == null ? "" : " (line " + at.getLineNr() + ", column " + at.getColumnNr() + ")";
            throw new InputException(
                    name,
                    "is not valid JSON, repeats a field or nests too deep" + place
                            + ". Check the quotes and commas, double each backslash, and save it as UTF-8.");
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
        members().forEach((key, member) -> {
            if (fields.stream().noneMatch(key::equalsIgnoreCase)) {
                throw member.wrong("is not known. The fields are " + String.join(", ", fields) + ".");
            }
        });
        return this;
    }

    /** The members of an object whose keys the user chooses, in the order given. */
    public Map<String, Input> members() {
        if (!value.isObject()) {
            throw wrong("must be a JSON object.");
        }
        Map<String, Input> members = new LinkedHashMap<>();
        Set<String> seen = new HashSet<>();
        for (Map.Entry<String, JsonNode> each : value.properties()) {
            String key = each.getKey().strip();
            Input member = new Input(name + "." + key, each.getValue());
            if (!seen.add(key.toLowerCase(Locale.ROOT))) {
                throw member.wrong("must be given only once.");
            }
            members.put(key, member);
        }
        return members;
    }

    public Input field(String field) {
        JsonNode found = value.properties().stream()
                .filter(member -> member.getKey().strip().equalsIgnoreCase(field))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(MissingNode.getInstance());
        return new Input(name + "." + field, found);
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

    /** A number of 0 or more, which may have a fraction. */
    public double amount(double fallback) {
        if (!isSet()) {
            return fallback;
        }
        String text = value.asText().strip();
        if (!text.matches("\\d{1,20}(\\.\\d{1,20})?([eE][-+]?\\d{1,2})?")) {
            throw wrong("must be a number of 0 or more, with a point before its fraction.");
        }
        return Double.parseDouble(text);
    }

    /** A constant by its name. */
    public <E extends Enum<E>> E choice(E fallback) {
        return isSet()
                ? oneOf(
                        List.of(fallback.getDeclaringClass().getEnumConstants()),
                        choice -> choice.name().toLowerCase(Locale.ROOT))
                : fallback;
    }

    public <T> T oneOf(List<T> choices, Function<T, String> nameOf) {
        return choices.stream()
                .filter(choice -> nameOf.apply(choice).equalsIgnoreCase(text()))
                .findFirst()
                .orElseThrow(() ->
                        wrong(choices.stream().map(nameOf).collect(Collectors.joining(", ", "must be one of ", "."))));
    }

    /** False unless set. */
    public boolean flag() {
        return flag(false);
    }

    public boolean flag(boolean fallback) {
        if (!isSet()) {
            return fallback;
        }
        String word = value.asText().strip();
        if (!word.equalsIgnoreCase("true") && !word.equalsIgnoreCase("false")) {
            throw wrong("must be true or false.");
        }
        return Boolean.parseBoolean(word);
    }
}
