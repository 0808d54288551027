package io.pqax.advice.internal.rules;

import io.pqax.advice.Severity;

/** Severity by what is at stake, so that findings of different rules compare. */
public final class Stakes {
    public static final long MIB = 1L << 20;
    public static final long GIB = 1L << 30;

    private Stakes() {}

    /** A gibibyte costs cents a month, and a hundred cost dollars. An unknown size is low. */
    public static Severity ofBytes(double bytes) {
        return bytes >= 100 * GIB ? Severity.HIGH : bytes >= GIB ? Severity.MEDIUM : Severity.LOW;
    }

    /** For files or row groups, each of which costs every scan a request. A thousand are the smallest guardrail. */
    public static Severity ofRequests(double saved) {
        return saved >= 1000 ? Severity.HIGH : saved >= 40 ? Severity.MEDIUM : Severity.LOW;
    }
}
