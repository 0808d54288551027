package io.pqax.advice.internal.settings;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.pqax.advice.AdviceSettings;
import io.pqax.advice.Rule;
import io.pqax.advice.Sku;
import io.pqax.format.internal.json.JsonValues;
import io.pqax.internal.facts.MaintenanceFacts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Reads the JSON of {@link AdviceSettings}. Keys and names are matched without regard to case or spaces around them. */
public final class SettingsParser {
    public static final int MAX_SIZE = 1 << 20;

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();

    private final JsonParser json;

    private SettingsParser(JsonParser json) {
        this.json = json;
    }

    public static AdviceSettings parse(byte[] bytes) {
        if (bytes.length > MAX_SIZE) {
            throw new IllegalArgumentException("The advice settings are over the limit of 1 MiB. Use patterns with *.");
        }
        try (JsonParser json = FACTORY.createParser(bytes)) {
            json.nextToken();
            AdviceSettings settings = new SettingsParser(json).settings();
            if (json.nextToken() != null) {
                throw new IllegalArgumentException("The advice settings go on after their closing brace.");
            }
            return settings;
        } catch (IOException failure) {
            String place = failure instanceof JsonProcessingException broken && broken.getLocation() != null
                    ? " at line " + broken.getLocation().getLineNr() + ", column "
                            + broken.getLocation().getColumnNr()
                    : "";
            throw new IllegalArgumentException(
                    "The advice settings are not valid JSON" + place
                            + ". Check the quotes and commas, and save them as UTF-8.",
                    failure);
        }
    }

    /** The choice of this name. {@code what} says in the error what was looked for. */
    public static <T> T oneOf(List<T> choices, Function<T, String> nameOf, String name, String what) {
        return choices.stream()
                .filter(choice -> nameOf.apply(choice).equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("Unknown " + what + ": " + JsonValues.toJson(name)
                        + ". Use one of " + choices.stream().map(nameOf).collect(Collectors.joining(", ")) + "."));
    }

    private AdviceSettings settings() throws IOException {
        Sku sku = null;
        String catalog = AdviceSettings.DEFAULT.icebergCatalog();
        List<TablePattern> directLake = null;
        Map<Threshold, Double> thresholds = Map.of();
        List<AdviceSettings.TableEntry> tables = new ArrayList<>();
        Keys keys = new Keys("the top level");
        while (keys.next()) {
            switch (keys.oneOf("sku", "directLake", "icebergCatalog", "thresholds", "tables")) {
                case "sku" -> sku = Sku.of(text("sku"));
                case "directLake" ->
                    directLake =
                            texts("directLake").stream().map(TablePattern::new).toList();
                case "icebergCatalog" -> catalog = text("icebergCatalog");
                case "thresholds" -> thresholds = thresholds("thresholds");
                default -> {
                    Keys patterns = new Keys("tables");
                    while (patterns.next()) {
                        tables.add(table(patterns.name));
                    }
                }
            }
        }
        return new AdviceSettings(sku, catalog, directLake, thresholds, tables);
    }

    private AdviceSettings.TableEntry table(String pattern) throws IOException {
        String path = "tables." + JsonValues.toJson(pattern);
        Set<Rule> silenced = EnumSet.noneOf(Rule.class);
        Map<Threshold, Double> thresholds = Map.of();
        Keys keys = new Keys(path);
        while (keys.next()) {
            if (keys.oneOf("silence", "thresholds").equals("thresholds")) {
                thresholds = thresholds(path + ".thresholds");
            } else if (json.hasToken(JsonToken.VALUE_TRUE)) {
                silenced = EnumSet.allOf(Rule.class);
            } else if (!json.hasToken(JsonToken.VALUE_FALSE)) {
                for (String id : texts(path + ".silence")) {
                    silenced.add(oneOf(List.of(Rule.values()), Rule::id, id, "rule in " + path + ".silence"));
                }
            }
        }
        return new AdviceSettings.TableEntry(new TablePattern(pattern), silenced, thresholds);
    }

    private Map<Threshold, Double> thresholds(String path) throws IOException {
        Map<Threshold, Double> thresholds = new EnumMap<>(Threshold.class);
        Keys keys = new Keys(path);
        while (keys.next()) {
            Threshold threshold = keys.oneOf(List.of(Threshold.values()), choice -> choice.key);
            double value = -1;
            if (json.currentToken().isNumeric()) {
                value = json.getDoubleValue();
            } else if (threshold.kind == Threshold.Kind.SIZE) {
                value = (double) MaintenanceFacts.parseSize(json.getText());
            }
            require(
                    value >= 0 && (value <= 1 || threshold.kind != Threshold.Kind.SHARE),
                    path + "." + threshold.key,
                    threshold.kind.expected);
            thresholds.put(threshold, value);
        }
        return thresholds;
    }

    private String text(String path) throws IOException {
        require(json.hasToken(JsonToken.VALUE_STRING) && !json.getText().isBlank(), path, "a name in double quotes");
        return json.getText().strip();
    }

    private List<String> texts(String path) throws IOException {
        require(json.hasToken(JsonToken.START_ARRAY), path, "a list of names in square brackets");
        List<String> texts = new ArrayList<>();
        while (json.nextToken() != JsonToken.END_ARRAY) {
            texts.add(text("each element of " + path));
        }
        return texts;
    }

    private static void require(boolean holds, String path, String expected) {
        if (!holds) {
            throw new IllegalArgumentException("In the advice settings, " + path + " must be " + expected + ".");
        }
    }

    /** Steps through the members of the object at which the parser stands. */
    private final class Keys {
        private final String path;
        private final Set<String> seen = new HashSet<>();
        private String name = "";

        Keys(String path) {
            this.path = path;
            require(json.hasToken(JsonToken.START_OBJECT), path, "an object in braces");
        }

        /** Moves to the next member's value, if there is one. */
        boolean next() throws IOException {
            String key = json.nextFieldName();
            if (key == null) {
                return false;
            }
            name = key.strip();
            require(seen.add(name.toLowerCase(Locale.ROOT)), JsonValues.toJson(name), "given only once in " + path);
            json.nextToken();
            return true;
        }

        String oneOf(String... keys) {
            return oneOf(List.of(keys), key -> key);
        }

        <T> T oneOf(List<T> choices, Function<T, String> nameOf) {
            return SettingsParser.oneOf(choices, nameOf, name, "key in " + path + " of the advice settings");
        }
    }
}
