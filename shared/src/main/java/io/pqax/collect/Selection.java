package io.pqax.collect;

import io.pqax.internal.Wildcards;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Which tables and folders of a source are collected. A pattern has {@code *} for any text and {@code ?} for one character, ignores
 * case, and is matched against a table's name and its dotted label, with and without the source's name in front:
 * {@code orders}, {@code dbo.orders}, {@code Finance.dbo.orders}. A pattern that matches a schema or folder matches all
 * that is below it. {@code /} may stand for the dots, and a path such as {@code Finance.Warehouse/Tables/dbo} works too.
 *
 * @param include empty for every table
 * @param maxDepth how many levels down tables are searched for, outside an item's {@code Tables}
 * @param only narrows one run to some of the tables that the rest selects; such a run evicts nothing from the cache
 */
public record Selection(List<String> include, List<String> exclude, int maxDepth, List<String> only) {
    /** Deeper than any real lake, and so the deepest search too. */
    public static final int DEFAULT_DEPTH = 64;

    public static final Selection EVERYTHING = new Selection(List.of(), List.of(), DEFAULT_DEPTH);

    private static final Pattern KIND_AND_TABLES =
            Pattern.compile("(?i)\\.(?:lakehouse|warehouse)(?=/)|(?<![^/])Tables/(?=.)");

    public Selection {
        if (maxDepth < 0 || maxDepth > DEFAULT_DEPTH) {
            throw new IllegalArgumentException(
                    "The search depth must be 0 to " + DEFAULT_DEPTH + ", not " + maxDepth + ".");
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

    /** Whether the patterns that narrow the selection name a folder, so that something below it may be taken. */
    public boolean mentions(String folder) {
        return Stream.of(include, only)
                .allMatch(patterns -> patterns.isEmpty()
                        || patterns.stream().anyMatch(pattern -> Wildcards.matches("*" + folder + "*", pattern)));
    }

    /** Whether a pattern matches this very folder. */
    static boolean matchesExactly(List<String> patterns, String source, List<String> path) {
        if (patterns.isEmpty() || path.isEmpty()) {
            return false;
        }
        String label = String.join(".", path);
        return patterns.stream()
                .flatMap(Selection::spellings)
                .anyMatch(pattern -> Wildcards.matches(pattern, path.get(path.size() - 1))
                        || Wildcards.matches(pattern, label)
                        || Wildcards.matches(pattern, source + "." + label));
    }

    private static boolean anyMatches(List<String> patterns, String source, List<String> path) {
        return IntStream.rangeClosed(1, path.size())
                .anyMatch(end -> matchesExactly(patterns, source, path.subList(0, end)));
    }

    /** A path is tried as typed, and as the label of what it leads to. */
    private static Stream<String> spellings(String pattern) {
        if (pattern.indexOf('/') < 0) {
            return Stream.of(pattern);
        }
        String path = pattern.strip().replaceAll("^\\.?/+|/+$", "");
        return Stream.of(path, KIND_AND_TABLES.matcher(path).replaceAll("")).map(each -> each.replace('/', '.'));
    }
}
