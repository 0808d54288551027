package io.pqax.fabric.internal.model;

import io.pqax.fabric.internal.model.ItemAddress.Route;
import io.pqax.fabric.internal.model.QueryToken.TokenKind;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the Fabric items that a model's M expressions name. It runs no M: it looks for the connectors' calls, and works
 * out arguments that are made of text, variables, parameters and {@code &}.
 */
final class PowerQuery {
    /** Tokens read or visited in one model. It ends cycles of references and those that multiply. */
    private static final int MOST_STEPS = 2_000_000;

    private static final int DEEPEST_REFERENCE = 16;
    private static final int LONGEST_ARGUMENT = 2_000;
    private static final Pattern ONE_LAKE_URL = Pattern.compile("(?is)https://[^/]+/([^/]+)/([^/?]+).*");
    private static final QueryToken END = new QueryToken(TokenKind.SYMBOL, ")");

    private final Map<String, String> sharedTexts;
    private final Map<String, Query> shared = new HashMap<>();
    private final Map<String, Optional<ItemAddress>> itemsByExpression = new HashMap<>();
    private int steps;

    /** An expression, and where the value of each of its variables starts. */
    private record Query(List<QueryToken> tokens, Map<String, Integer> variables) {
        QueryToken at(int index) {
            return index < tokens.size() ? tokens.get(index) : END;
        }
    }

    /** Takes the model's shared expressions, by name. */
    PowerQuery(Map<String, String> sharedTexts) {
        this.sharedTexts = sharedTexts;
    }

    static String reference(String name) {
        return "#\"" + name.replace("\"", "\"\"") + '"';
    }

    /** The item that a shared expression opens. Null unless that is exactly one. */
    @Nullable
    ItemAddress itemOf(String expressionName) {
        return itemsByExpression
                .computeIfAbsent(expressionName, name -> {
                    Set<ItemAddress> items = itemsIn(List.of(reference(name)));
                    return items.size() == 1 ? items.stream().findFirst() : Optional.empty();
                })
                .orElse(null);
    }

    /** The items that these expressions open, themselves or through shared ones. */
    Set<ItemAddress> itemsIn(List<String> expressions) {
        Set<ItemAddress> items = new LinkedHashSet<>();
        Set<String> seen = new HashSet<>();
        Deque<Query> unseen =
                new ArrayDeque<>(expressions.stream().map(this::parse).toList());
        while (!unseen.isEmpty()) {
            Query query = unseen.remove();
            for (int index = 0; index < query.tokens.size(); index++) {
                step();
                QueryToken token = query.at(index);
                if (token.kind() != TokenKind.NAME) {
                    continue;
                }
                Optional.ofNullable(itemAt(query, index)).ifPresent(items::add);
                Query referred = query.variables.containsKey(token.text()) ? null : findShared(token.text());
                if (referred != null && seen.add(token.text())) {
                    unseen.add(referred);
                }
            }
        }
        return items;
    }

    private @Nullable ItemAddress itemAt(Query query, int index) {
        if (!query.at(index + 1).isSymbol("(=")) {
            return null;
        }
        int first = index + 2;
        return switch (query.at(index).text()) {
            case "AzureStorage.DataLake" -> inOneLake(text(query, first, 0));
            case "Sql.Database" -> address(text(query, first, 0), text(query, nextArgument(query, first), 0));
            // The Lakehouse and Warehouse connectors pick an item by one of these fields.
            case "lakehouseId", "warehouseId" -> address("", text(query, first, 0));
            default -> null;
        };
    }

    private static @Nullable ItemAddress address(@Nullable String host, @Nullable String database) {
        return database == null ? null : new ItemAddress(Route.SQL_ENDPOINT, host == null ? "" : host, database);
    }

    private static @Nullable ItemAddress inOneLake(@Nullable String url) {
        Matcher parts = ONE_LAKE_URL.matcher(url == null ? "" : url.strip());
        return parts.matches()
                ? new ItemAddress(Route.ONE_LAKE, unescape(parts.group(1)), unescape(parts.group(2)))
                : null;
    }

    private static String unescape(String segment) {
        String literalSigns = segment.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25");
        return URLDecoder.decode(literalSigns, StandardCharsets.UTF_8);
    }

    private int nextArgument(Query query, int start) {
        int depth = 0;
        for (int index = start; index < query.tokens.size() && depth >= 0; index++) {
            step();
            QueryToken token = query.at(index);
            if (depth == 0 && token.isSymbol(",")) {
                return index + 1;
            }
            depth += token.isSymbol("([{") ? 1 : token.isSymbol(")]}") ? -1 : 0;
        }
        return query.tokens.size();
    }

    /** The text that the tokens from {@code start} give, or null if it takes more than joining texts. */
    private @Nullable String text(Query query, int start, int depth) {
        StringBuilder joined = new StringBuilder();
        for (int index = start; depth < DEEPEST_REFERENCE; index += 2) {
            step();
            String part = valueOf(query, query.at(index), depth);
            if (part == null || joined.length() + part.length() > LONGEST_ARGUMENT) {
                return null;
            }
            joined.append(part);
            QueryToken next = query.at(index + 1);
            if (!next.isSymbol("&")) {
                return next.isSymbol(",)]") || next.kind() == TokenKind.NAME ? joined.toString() : null;
            }
        }
        return null;
    }

    private @Nullable String valueOf(Query query, QueryToken token, int depth) {
        if (token.kind() != TokenKind.NAME) {
            return token.kind() == TokenKind.TEXT ? token.text() : null;
        }
        Integer variable = query.variables.get(token.text());
        if (variable != null) {
            return text(query, variable, depth + 1);
        }
        Query referred = findShared(token.text());
        return referred == null ? null : text(referred, resultOf(referred), depth + 1);
    }

    /** Where an expression's result starts: after the last {@code in}, if it has variables. */
    private int resultOf(Query query) {
        for (int index = query.tokens.size() - 1; index >= 0; index--) {
            step();
            if (query.at(index).isName("in")) {
                return index + 1;
            }
        }
        return 0;
    }

    private @Nullable Query findShared(String name) {
        String text = sharedTexts.get(name);
        return text == null ? null : shared.computeIfAbsent(name, unparsed -> parse(text));
    }

    private Query parse(String expression) {
        Query query = new Query(QueryToken.split(expression, this::step), new HashMap<>());
        int depth = 0;
        for (int index = 0; index < query.tokens.size(); index++) {
            QueryToken token = query.at(index);
            depth += token.isSymbol("[") ? 1 : token.isSymbol("]") ? -1 : 0;
            // Inside brackets the same form is a record's field.
            boolean startsVariable = token.isName("let") || (depth == 0 && token.isSymbol(","));
            if (startsVariable && query.at(index + 2).isSymbol("=")) {
                query.variables.putIfAbsent(query.at(index + 1).text(), index + 3);
            }
        }
        return query;
    }

    private void step() {
        if (++steps > MOST_STEPS) {
            throw new ModelException("Its M expressions take more than the " + MOST_STEPS + " steps that are allowed.");
        }
    }
}
