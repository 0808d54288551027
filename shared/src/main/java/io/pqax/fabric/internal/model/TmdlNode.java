package io.pqax.fabric.internal.model;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One statement of TMDL with those indented below it: {@code keyword name = value}, or {@code keyword: value}.
 *
 * @param keyword in lower case, since TMDL ignores the case of keywords
 * @param value null if the statement has neither a colon nor an equals sign
 */
record TmdlNode(String keyword, String name, @Nullable String value, List<TmdlNode> children) {
    private static final String FENCE = "```";
    private static final int TAB_WIDTH = 4;

    private record Open(int indent, TmdlNode node) {}

    /** The statements of a file, as the children of a node without a keyword. */
    static TmdlNode parse(String text) {
        TmdlNode root = new TmdlNode("", "", null, new ArrayList<>());
        Deque<Open> open = new ArrayDeque<>(List.of(new Open(-1, root)));
        Lines lines = new Lines(text);
        for (String line = lines.next(); line != null; line = lines.next()) {
            if (line.strip().startsWith("//")) {
                continue;
            }
            int indent = indentOf(line);
            while (open.element().indent >= indent) {
                open.pop();
            }
            TmdlNode node = statement(line.strip(), indent, lines);
            open.element().node.children.add(node);
            open.push(new Open(indent, node));
        }
        return root;
    }

    List<TmdlNode> all(String childKeyword) {
        return children.stream()
                .filter(child -> child.keyword.equalsIgnoreCase(childKeyword))
                .toList();
    }

    /** Empty if there is no such property. */
    String property(String childKeyword) {
        return all(childKeyword).stream().map(TmdlNode::text).findFirst().orElse("");
    }

    String text() {
        return value == null ? "" : value;
    }

    /** Removes the quotes around a name or value, within which a quote is doubled. */
    static String unquote(String text, String quote) {
        boolean isQuoted = text.length() > 1 && text.startsWith(quote) && text.endsWith(quote);
        return isQuoted ? text.substring(1, text.length() - 1).replace(quote + quote, quote) : text;
    }

    private static TmdlNode statement(String line, int indent, Lines lines) {
        int keywordEnd = 0;
        while (keywordEnd < line.length() && Character.isLetter(line.charAt(keywordEnd))) {
            keywordEnd++;
        }
        String keyword = line.substring(0, keywordEnd).toLowerCase(Locale.ROOT);
        String rest = line.substring(keywordEnd).strip();
        if (rest.startsWith(":")) {
            return new TmdlNode(keyword, "", unquote(rest.substring(1).strip(), "\""), new ArrayList<>());
        }
        int equals = equalsSignIn(rest);
        String name = unquote((equals < 0 ? rest : rest.substring(0, equals)).strip(), "'");
        String value = equals < 0 ? null : expression(rest.substring(equals + 1).strip(), indent, lines);
        return new TmdlNode(keyword, name, value, new ArrayList<>());
    }

    private static int equalsSignIn(String declaration) {
        boolean isInName = false;
        for (int at = 0; at < declaration.length(); at++) {
            isInName ^= declaration.charAt(at) == '\'';
            if (!isInName && declaration.charAt(at) == '=') {
                return at;
            }
        }
        return -1;
    }

    /** An expression follows on the same line, between fences, or on the lines below that are indented further. */
    private static String expression(String sameLine, int indent, Lines lines) {
        StringBuilder body = new StringBuilder();
        if (sameLine.equals(FENCE)) {
            for (String line = lines.next(); line == null || !line.strip().equals(FENCE); line = lines.next()) {
                if (line == null) {
                    throw new ModelException("One of its files ends inside an expression that starts with ```.");
                }
                body.append(line).append('\n');
            }
        } else if (sameLine.isEmpty()) {
            int bodyIndent = Math.max(indent + 1, lines.nextIndent());
            while (lines.nextIndent() >= bodyIndent) {
                body.append(lines.next()).append('\n');
            }
        } else {
            body.append(sameLine);
        }
        return body.toString();
    }

    private static int indentOf(String line) {
        int width = 0;
        for (int at = 0; at < line.length() && Character.isWhitespace(line.charAt(at)); at++) {
            width += line.charAt(at) == '\t' ? TAB_WIDTH : 1;
        }
        return width;
    }

    /** The lines that are not blank. */
    private static final class Lines {
        private static final int MOST = 500_000;

        private final Deque<String> rest;

        Lines(String text) {
            rest = new ArrayDeque<>(
                    text.lines().filter(line -> !line.isBlank()).limit(MOST + 1).toList());
            if (rest.size() > MOST) {
                throw new ModelException("One of its files has more than the " + MOST + " lines that are read.");
            }
        }

        @Nullable
        String next() {
            return rest.poll();
        }

        int nextIndent() {
            return rest.isEmpty() ? -1 : indentOf(rest.element());
        }
    }
}
