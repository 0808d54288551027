package io.pqax.internal;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Patterns that people type for names: {@code *} for any text, {@code ?} for one character, in any case. */
public final class Wildcards {
    private static final Pattern ITEM_KIND = Pattern.compile("(?i)\\.(lakehouse|warehouse)(?=/|$)");
    private static final Pattern TABLE_FOLDER = Pattern.compile("(?i)/tables/([^/]+)(?:/([^/]+))?/?$");

    private Wildcards() {}

    /**
     * A pattern as typed and, if it is a path in OneLake, also as names: {@code Shop.Lakehouse/Tables/dbo/orders} is
     * {@code Shop/dbo.orders}.
     */
    public static List<String> spellingsOf(String typed) {
        String names = TABLE_FOLDER
                .matcher(ITEM_KIND.matcher(typed.strip()).replaceFirst(""))
                .replaceFirst(table -> table.group(2) == null ? "/$1" : "/$1.$2");
        if (names.equals(typed.strip())) {
            return List.of(typed);
        }
        // An item's name alone could be taken for a workspace's.
        return List.of(typed, names.contains("/") ? names : "*/" + names + "/*");
    }

    /** Backs up only to the last star, so no pattern takes more than quadratic time, as a regular expression could. */
    public static boolean matches(String typed, String name) {
        String pattern = typed.strip().toLowerCase(Locale.ROOT);
        String text = name.toLowerCase(Locale.ROOT);
        int inPattern = 0;
        int star = -1;
        int starStart = 0;
        for (int inText = 0; inText < text.length(); ) {
            char wanted = inPattern < pattern.length() ? pattern.charAt(inPattern) : 0;
            if (wanted == '*') {
                star = ++inPattern;
                starStart = inText;
            } else if (wanted == '?' || wanted == text.charAt(inText)) {
                inPattern++;
                inText++;
            } else if (star >= 0) {
                inPattern = star;
                inText = ++starStart;
            } else {
                return false;
            }
        }
        return pattern.chars().skip(inPattern).allMatch(rest -> rest == '*');
    }
}
