package io.pqax.internal;

import java.util.Locale;

/** Patterns that people type for names: {@code *} for any text, {@code ?} for one character, in any case. */
public final class Wildcards {
    private Wildcards() {}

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
