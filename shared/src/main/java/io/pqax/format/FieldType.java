package io.pqax.format;

/** What a field holds. The comment on each gives its Java type. */
public enum FieldType {
    /** {@code Long}: the row's own id. */
    ID,
    /** {@code Long}: the id of a row of {@link Field#target()}. */
    REFERENCE,
    /** {@code Long}. */
    INTEGER,
    /** {@code Long}: milliseconds since 1970, UTC. */
    TIMESTAMP,
    /** {@code Long}: days since 1970. Only exports have it. */
    DATE,
    /** {@code Double}. Only exports have it. */
    NUMBER,
    /** {@code Boolean}. */
    BOOLEAN,
    /** {@code String}. */
    TEXT,
    /** {@code List<String>}. */
    TEXT_LIST,
    /** {@code List<Long>}: ids of rows of {@link Field#target()}. */
    REFERENCE_LIST,
    /** {@code Map<String, String>}, in its stored order. */
    TEXT_MAP,
    /** {@code Map<String, Object>} of {@link Field#members()}, in its stored order. */
    OBJECT;

    public boolean holdsText() {
        return this == TEXT || this == TEXT_LIST || this == TEXT_MAP;
    }

    /** Whether a column of this type is a {@code long[]}. */
    public boolean isLong() {
        return compareTo(DATE) <= 0;
    }
}
