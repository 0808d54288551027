package io.pqax.advice.internal.settings;

import java.util.Locale;

/** A fact that storage cannot show, and that the user may state in the settings. */
public enum Vouch {
    /** The table is no shortcut, and has none in its folder. */
    NO_SHORTCUT,
    /** The table that could not be read needs no other table's files. */
    NO_CLONE,
    /** The item whose kind is unknown is a lakehouse. */
    LAKEHOUSE,
    /** The Iceberg metadata file with the highest number is the one that the catalog points to. */
    CURRENT_METADATA;

    /** Such as {@code no-shortcut}. */
    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** The end of a sentence that tells the user how to vouch. */
    public String instruction() {
        return "add \"vouch\": [\"" + id() + "\"] for it under \"tables\" in the settings.";
    }
}
