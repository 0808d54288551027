package io.pqax.advice.internal.settings;

import io.pqax.advice.FindingSubject;
import io.pqax.internal.Wildcards;
import java.util.Objects;

/** A {@code label}, {@code source/label} or {@code workspace/source/label}, with {@link Wildcards}. */
public record TablePattern(String text) {
    boolean matches(FindingSubject name) {
        return Wildcards.matches(text, name.label())
                || Wildcards.matches(text, Objects.requireNonNullElse(name.source(), "") + "/" + name.label())
                || Wildcards.matches(text, name.fullName());
    }
}
