package io.pqax.collect;

import io.pqax.internal.Wildcards;
import java.util.List;

/**
 * Which tables of a source are collected. A pattern has {@code *} for any text and {@code ?} for one character, ignores
 * case, and is matched against a table's name and its dotted label, with and without the source's name in front:
 * {@code orders}, {@code dbo.orders}, {@code Finance.dbo.orders}. A pattern that matches a schema or folder matches all
 * that is below it. {@code /} may stand for the dots.
 *
 * @param include empty for every table
 * @param maxDepth how many levels below a folder source are searched
 * @param only narrows one run to some of the tables that the rest selects; such a run evicts nothing from the cache
 */
public record Selection(List<String> include, List<String> exclude, int maxDepth, List<String> only) {
    public static final int DEFAULT_DEPTH = 4;
    public static final Selection EVERYTHING = new Selection(List.of(), List.of(), DEFAULT_DEPTH);

    private static final int DEEPEST = 64;

    public Selection {
        if (maxDepth < 0 || maxDepth > DEEPEST) {
            throw new IllegalArgumentException("The search depth must be 0 to " + DEEPEST + ", not " + maxDepth + ".");
        }
    }

    public Selection(List<String> include, List<String> exclude, int maxDepth) {
        this(include, exclude, maxDepth, List.of());
    }

    public Selection narrowedTo(List<String> patterns) {
        return new Selection(include, exclude, maxDepth, patterns);
    }

    public boolean hasPatterns() {
        return !include.isEmpty() || !exclude.isEmpty() || !only.isEmpty();
    }

    public boolean takes(String source, List<String> path) {
        return (include.isEmpty() || anyMatches(include, source, path))
                && (only.isEmpty() || anyMatches(only, source, path))
                && !excludes(source, path);
    }

    public boolean excludes(String source, List<String> path) {
        return anyMatches(exclude, source, path);
    }

    private static boolean anyMatches(List<String> patterns, String source, List<String> path) {
        for (String pattern : patterns) {
            for (int end = 1; end <= path.size(); end++) {
                String label = String.join(".", path.subList(0, end));
                if (matches(pattern, path.get(end - 1))
                        || matches(pattern, label)
                        || matches(pattern, source + "." + label)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean matches(String pattern, String name) {
        return Wildcards.matches(pattern.replace('/', '.'), name);
    }
}
