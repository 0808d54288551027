package io.pqax.format;

/** A JSON number that is no integer of the format: it has a fraction or an exponent, or is out of range. */
record JsonNumber(String text, boolean isWhole) {
    /** The largest integer that every JSON reader holds exactly. */
    static final long MAX_INTEGER = (1L << 53) - 1;

    private static final int MAX_INTEGER_CHARACTERS = 17;

    static boolean fits(long value) {
        return value >= -MAX_INTEGER && value <= MAX_INTEGER;
    }

    /** A {@code Long} where the format allows the number as an integer, else a {@code JsonNumber}. */
    static Object of(String text, boolean isWhole) {
        if (isWhole && text.length() <= MAX_INTEGER_CHARACTERS) {
            long value = Long.parseLong(text);
            if (fits(value)) {
                return value;
            }
        }
        return new JsonNumber(text, isWhole);
    }

    @Override
    public String toString() {
        return text;
    }
}
