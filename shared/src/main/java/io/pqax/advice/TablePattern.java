package io.pqax.advice;

import io.pqax.measure.MeasuredTable;
import io.pqax.measure.TableMeasureFields;
import java.util.Locale;

/** A table's label, or {@code source/label}, in any case, where {@code *} stands for any text. */
record TablePattern(String text) {
    boolean matches(MeasuredTable table) {
        return matches(table.label())
                || matches(table.measures().getOr(TableMeasureFields.SOURCE_NAME, "") + "/" + table.label());
    }

    private boolean matches(String name) {
        if (text.indexOf('*') < 0) {
            return text.equalsIgnoreCase(name);
        }
        String folded = name.toLowerCase(Locale.ROOT);
        String[] pieces = text.toLowerCase(Locale.ROOT).split("\\*", -1);
        int at = folded.startsWith(pieces[0]) ? pieces[0].length() : -1;
        for (int piece = 1; piece < pieces.length - 1 && at >= 0; piece++) {
            int found = folded.indexOf(pieces[piece], at);
            at = found < 0 ? -1 : found + pieces[piece].length();
        }
        return at >= 0 && folded.substring(at).endsWith(pieces[pieces.length - 1]);
    }
}
