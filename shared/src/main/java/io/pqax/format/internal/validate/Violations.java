package io.pqax.format.internal.validate;

import io.pqax.format.Validation;
import io.pqax.format.Violation;
import io.pqax.format.internal.json.FieldValues;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers what a group of rules finds. For one thread. */
public final class Violations {
    private final List<Violation> found = new ArrayList<>();
    private int checks;

    public void add(String code, String message, @Nullable String part) {
        add(code, message, part, null, null);
    }

    void add(String code, String message, @Nullable String part, @Nullable String table, @Nullable String field) {
        found.add(new Violation(code, message, part, table, field));
    }

    void addFaults(Set<FieldValues.Fault> faults, String part, @Nullable String table, String field) {
        for (FieldValues.Fault fault : faults) {
            add(fault.code, fault.message, part, table, field);
        }
    }

    void addAll(Violations others) {
        found.addAll(others.found);
        checks += others.checks;
    }

    public void countCheck() {
        checks++;
    }

    public Validation result(@Nullable String embeddedPart) {
        return new Validation(List.copyOf(found), checks, embeddedPart);
    }
}
