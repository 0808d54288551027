package io.pqax.fabric.internal.model;

import java.util.ArrayList;
import java.util.List;

/** A word of Power Query's language, M. Numbers count as names, and each other character is a symbol. */
record QueryToken(TokenKind kind, String text) {
    enum TokenKind {
        TEXT,
        NAME,
        SYMBOL
    }

    boolean isSymbol(String symbols) {
        return kind == TokenKind.SYMBOL && symbols.contains(text);
    }

    boolean isName(String name) {
        return kind == TokenKind.NAME && text.equals(name);
    }

    /** The tokens of an expression, without its comments. {@code onToken} is run for each, and may stop the work. */
    static List<QueryToken> split(String query, Runnable onToken) {
        List<QueryToken> tokens = new ArrayList<>();
        int at = 0;
        while (at < query.length()) {
            char first = query.charAt(at);
            int end = at + 1;
            if (query.startsWith("//", at)) {
                end = after(query, "\n", at);
            } else if (query.startsWith("/*", at)) {
                end = after(query, "*/", at + 2);
            } else if (first == '"' || query.startsWith("#\"", at)) {
                int start = query.indexOf('"', at) + 1;
                end = after(query, "\"", start);
                while (query.startsWith("\"", end)) {
                    end = after(query, "\"", end + 1);
                }
                String quoted = query.substring(start, Math.max(start, end - 1));
                tokens.add(
                        new QueryToken(first == '"' ? TokenKind.TEXT : TokenKind.NAME, quoted.replace("\"\"", "\"")));
            } else if (isInName(first)) {
                while (end < query.length() && isInName(query.charAt(end))) {
                    end++;
                }
                tokens.add(new QueryToken(TokenKind.NAME, query.substring(at, end)));
            } else if (!Character.isWhitespace(first)) {
                tokens.add(new QueryToken(TokenKind.SYMBOL, String.valueOf(first)));
            }
            if (!Character.isWhitespace(first)) {
                onToken.run();
            }
            at = end;
        }
        return tokens;
    }

    private static int after(String query, String closing, int from) {
        int found = query.indexOf(closing, from);
        return found < 0 ? query.length() : found + closing.length();
    }

    private static boolean isInName(char character) {
        return Character.isLetterOrDigit(character) || character == '_' || character == '.';
    }
}
