package io.pqax.table;

/** How far into a table a collection reads. Each level includes those before it. */
public enum Level {
    /** The table format's own metadata. */
    METADATA,
    /** The footers of the data files. */
    FOOTERS,
    /** The headers of the dictionary pages. */
    DICTIONARIES;

    /** The level that options and footprints give as 1, 2 or 3. */
    public static Level of(int number) {
        if (number < 1 || number > values().length) {
            throw new IllegalArgumentException("The level must be 1, 2 or 3, not " + number + ".");
        }
        return values()[number - 1];
    }

    public int number() {
        return switch (this) {
            case METADATA -> 1;
            case FOOTERS -> 2;
            case DICTIONARIES -> 3;
        };
    }

    public boolean includes(Level other) {
        return compareTo(other) >= 0;
    }
}
