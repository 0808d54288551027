package io.pqax.advice.internal.settings;

import io.pqax.internal.Input;
import io.pqax.internal.facts.MaintenanceFacts;

/**
 * A number at which a rule fires. Each rule declares its own, with the reason for the default.
 *
 * @param key its name in the settings
 */
public record Threshold(String key, Kind kind, double byDefault) {
    public enum Kind {
        SIZE,
        SHARE,
        NUMBER
    }

    public static Threshold size(String key, long bytes) {
        return new Threshold(key, Kind.SIZE, (double) bytes);
    }

    public static Threshold share(String key, double share) {
        return new Threshold(key, Kind.SHARE, share);
    }

    public static Threshold number(String key, double number) {
        return new Threshold(key, Kind.NUMBER, number);
    }

    double parse(Input setting) {
        double value = kind == Kind.SIZE && !setting.value().isNumber()
                ? (double) MaintenanceFacts.parseSize(setting.value().asText().replaceAll("\\h", " "))
                : setting.amount(byDefault);
        if (value < 0) {
            throw setting.wrong("must be a number of bytes, or a size such as \"100 MiB\".");
        }
        if (kind == Kind.SHARE && value > 1) {
            throw setting.wrong("must be a number from 0 to 1.");
        }
        return value;
    }
}
