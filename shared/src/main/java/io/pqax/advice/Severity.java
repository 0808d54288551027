package io.pqax.advice;

import java.util.Locale;

/** How soon a finding needs attention, least first. */
public enum Severity {
    LOW,
    MEDIUM,
    HIGH,
    /** A Direct Lake guardrail is broken. */
    CRITICAL;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public boolean isAtLeast(Severity other) {
        return compareTo(other) >= 0;
    }
}
