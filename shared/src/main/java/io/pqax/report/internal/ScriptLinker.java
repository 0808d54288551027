package io.pqax.report.internal;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Joins JavaScript modules into one script, because a page that is one file cannot import others. Each module keeps a
 * scope of its own. It knows only the forms that the linter allows: named imports, and exported constants and functions.
 */
final class ScriptLinker {
    private static final Pattern IMPORT = Pattern.compile("(?m)^import (\\{[^}]*}) from \"\\./(\\w+)\\.js\";$");
    private static final Pattern EXPORT = Pattern.compile("(?m)^export ((?:const|function) (\\w+))");

    private final UnaryOperator<String> sourceOf;
    private final Set<String> linked = new HashSet<>();
    private final StringBuilder script = new StringBuilder();

    private ScriptLinker(UnaryOperator<String> sourceOf) {
        this.sourceOf = sourceOf;
    }

    static String link(String entry, UnaryOperator<String> sourceOf) {
        ScriptLinker linker = new ScriptLinker(sourceOf);
        linker.add(entry);
        return linker.script.toString();
    }

    private void add(String module) {
        if (!linked.add(module)) {
            return;
        }
        String source = sourceOf.apply(module);
        IMPORT.matcher(source).results().forEach(imported -> add(imported.group(2)));
        Matcher exports = EXPORT.matcher(IMPORT.matcher(source).replaceAll("const $1 = $2Module;"));
        List<String> names = exports.results().map(export -> export.group(2)).toList();
        script.append("\nconst ")
                .append(module)
                .append("Module = (() => {\n")
                .append(exports.replaceAll("$1"))
                .append("return { ")
                .append(String.join(", ", names))
                .append(" };\n})();\n");
    }
}
