package io.pqax.format.fields.own;

import java.util.concurrent.TimeUnit;

/** How long before the listing a file was last written. The bounds are those that lifecycle rules commonly use. */
public enum FileAge {
    WEEK("under-7-days", 7),
    MONTH("7-to-30-days", 30),
    QUARTER("30-to-90-days", 90),
    HALF_YEAR("90-to-180-days", 180),
    YEAR("180-to-365-days", 365),
    OLDER("over-365-days", Long.MAX_VALUE);

    private static final FileAge[] YOUNGEST_FIRST = values();

    private final String label;
    private final long belowMillis;

    FileAge(String label, long belowDays) {
        this.label = label;
        this.belowMillis = TimeUnit.DAYS.toMillis(belowDays);
    }

    /** Its key in a footprint. */
    public String label() {
        return label;
    }

    public static FileAge of(long millis) {
        for (FileAge age : YOUNGEST_FIRST) {
            if (millis < age.belowMillis) {
                return age;
            }
        }
        return OLDER;
    }
}
