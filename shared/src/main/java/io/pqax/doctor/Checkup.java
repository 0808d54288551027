package io.pqax.doctor;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pqax.doctor.DoctorCheck.CheckOutcome;
import io.pqax.internal.Json;
import io.pqax.internal.Product;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** All that the doctor found. Unless names were asked for, neither form holds a name, id, path or account. */
public final class Checkup {
    private final List<DoctorCheck> checks = new ArrayList<>();
    private final Redaction redaction;

    Checkup(Redaction redaction) {
        this.redaction = redaction;
    }

    public Checkup add(DoctorCheck check) {
        checks.add(new DoctorCheck(check.outcome(), check.subject(), redaction.apply(check.detail()), check.cure()));
        return this;
    }

    public List<DoctorCheck> checks() {
        return List.copyOf(checks);
    }

    /** Whether a collection would be whole, as far as these checks show. */
    public boolean isWhole() {
        return count(CheckOutcome.FAILED) == 0;
    }

    public String toText() {
        StringBuilder text = new StringBuilder(environment()).append('\n');
        for (DoctorCheck check : checks) {
            String mark = check.outcome() == CheckOutcome.FAILED ? "FAILED" : label(check.outcome());
            text.append(String.format("%-8s %s: %s\n", mark, check.subject(), check.detail()));
            if (check.cure() != null) {
                text.append(String.format(
                        "%-8s Cure (%s): %s\n",
                        "", check.cure().id(), check.cure().text()));
            }
        }
        return text.append(verdict()).append('\n').toString();
    }

    public ObjectNode toJson() {
        ObjectNode json = Json.object().put("environment", environment()).put("isWhole", isWhole());
        ArrayNode list = json.putArray("checks");
        for (DoctorCheck check : checks) {
            ObjectNode entry = list.addObject()
                    .put("outcome", label(check.outcome()))
                    .put("subject", check.subject())
                    .put("detail", check.detail());
            if (check.cure() != null) {
                entry.put("cause", check.cure().id()).put("cure", check.cure().text());
            }
        }
        return json;
    }

    private String verdict() {
        if (!isWhole()) {
            long failures = count(CheckOutcome.FAILED);
            return failures + (failures == 1 ? " check" : " checks") + " failed." + redaction.hint();
        }
        return count(CheckOutcome.WARNING) == 0
                ? "A collection would be whole."
                : "A collection would be whole, but go without what the warnings name.";
    }

    private long count(CheckOutcome outcome) {
        return checks.stream().filter(check -> check.outcome() == outcome).count();
    }

    private static String label(CheckOutcome outcome) {
        return outcome.name().toLowerCase(Locale.ROOT);
    }

    private static String environment() {
        return Product.NAME + " " + Product.VERSION + ", Java "
                + Runtime.version().feature() + ", " + System.getProperty("os.name");
    }
}
