package io.pqax.advice.internal.sql;

import java.time.Instant;

/** Names and values in Spark SQL, quoted so that they stay text. */
final class Sql {
    private Sql() {}

    static String identifier(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    static String literal(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
    }

    /** In UTC, whatever the session's time zone. */
    static String timestamp(long time) {
        return "TIMESTAMP '" + Instant.ofEpochMilli(time) + "'";
    }
}
