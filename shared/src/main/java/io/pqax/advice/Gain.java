package io.pqax.advice;

import io.pqax.measure.JsonObject;
import io.pqax.measure.internal.Figures;

/**
 * What following a finding gives.
 *
 * @param isEstimate false when the amount is exact
 */
public record Gain(long amount, Unit unit, boolean isEstimate) {
    public enum Unit {
        BYTES("bytes", 1),
        FILES("files", 1 << 20),
        ROW_GROUPS("row groups", 1 << 20),
        /** Log files that each cold open of the table no longer reads. */
        LOG_READS("log reads", 1 << 20);

        private final String label;
        /** To rank gains of different units, one request saved counts as a mebibyte. */
        private final long worth;

        Unit(String label, long worth) {
            this.label = label;
            this.worth = worth;
        }

        public String label() {
            return label;
        }
    }

    /** Such as {@code about 1.20 GB less} or {@code 58 fewer files}. */
    public String describe() {
        return (isEstimate ? "about " : "")
                + (unit == Unit.BYTES
                        ? Figures.size(amount) + " less"
                        : Figures.count(amount) + " fewer " + unit.label);
    }

    JsonObject json() {
        return new JsonObject().put("amount", amount).put("unit", unit.label).put("isEstimate", isEstimate);
    }

    double worth() {
        return (double) amount * unit.worth;
    }
}
