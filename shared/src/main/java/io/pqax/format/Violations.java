package io.pqax.format;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers what a group of rules finds. For one thread. */
final class Violations {
    private final List<Violation> found = new ArrayList<>();
    private int checks;

    void add(String code, String message, @Nullable String part) {
        add(code, message, part, null, null);
    }

    void add(String code, String message, @Nullable String part, @Nullable String table, @Nullable String field) {
        found.add(new Violation(code, message, part, table, field));
    }

    void addFaults(Set<Values.Fault> faults, String part, @Nullable String table, String field) {
        for (Values.Fault fault : faults) {
            add(fault.code, fault.message, part, table, field);
        }
    }

    void addAll(Violations others) {
        found.addAll(others.found);
        checks += others.checks;
    }

    void countCheck() {
        checks++;
    }

    Validation result(@Nullable String embeddedPart) {
        return new Validation(List.copyOf(found), checks, embeddedPart);
    }
}
