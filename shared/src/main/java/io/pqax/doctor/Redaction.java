package io.pqax.doctor;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Keeps a user's names out of what they may paste in public. */
record Redaction(boolean showsNames) {
    /** What other libraries' messages can hold. The order matters: an address can hold all the rest. */
    private static final List<Map.Entry<Pattern, String>> PRIVATE = List.of(
            Map.entry(Pattern.compile("\\b\\w+://\\S*[^\\s.,]"), "<address>"),
            Map.entry(Pattern.compile("(?<!\\S)['\"(]?(/|[A-Za-z]:[\\\\/])\\S*[^\\s.,]"), "<path>"),
            Map.entry(Pattern.compile("[\\w.+-]+@[\\w.-]+\\w"), "<user>"),
            Map.entry(Pattern.compile("\\p{XDigit}{8}(-?\\p{XDigit}{4}){3}-?\\p{XDigit}{12}"), "<id>"),
            Map.entry(Pattern.compile("(?<![\\w.-])(?!(onelake|api)\\.|javax\\.)[\\w-]+(\\.[\\w-]+){2,}"), "<host>"),
            Map.entry(Pattern.compile("(?<=request to |certificate of )(?!(onelake|api)\\.)\\S+"), "<host>"),
            Map.entry(Pattern.compile("'[^'\\s][^']*'(?!\\w)"), "'<name>'"));

    /** How a check calls the item or workspace at this position, such as {@code lakehouse 2}. */
    String subject(String kind, int number, String name) {
        return showsNames ? kind + " " + name.replaceAll("\\p{Cntrl}", "?") : kind + " " + number;
    }

    String apply(String message) {
        String text = message;
        if (!showsNames) {
            for (Map.Entry<Pattern, String> rule : PRIVATE) {
                text = rule.getKey().matcher(text).replaceAll(rule.getValue());
            }
        }
        return text;
    }

    String hint() {
        return showsNames
                ? ""
                : " Items are numbered in the order of their names, which --names shows (in the API, names=true).";
    }
}
