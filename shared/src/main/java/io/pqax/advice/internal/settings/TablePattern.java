package io.pqax.advice.internal.settings;

import io.pqax.advice.FindingSubject;
import io.pqax.internal.Wildcards;
import java.util.List;
import java.util.Objects;

/** A {@code label}, {@code source/label} or {@code workspace/source/label}, with {@link Wildcards}. */
public record TablePattern(String text, List<String> spellings) {
    public TablePattern(String text) {
        this(text, Wildcards.spellingsOf(text));
    }

    boolean matches(FindingSubject name) {
        return spellings.stream()
                .anyMatch(pattern -> Wildcards.matches(pattern, name.label())
                        || Wildcards.matches(
                                pattern, Objects.requireNonNullElse(name.source(), "") + "/" + name.label())
                        || Wildcards.matches(pattern, name.fullName()));
    }
}
