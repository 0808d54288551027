package io.pqax.advice;

import io.pqax.advice.internal.settings.SettingsParser;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A Fabric capacity, with what Direct Lake allows one table on it. The limit on files is also that on row groups. */
public record Sku(String name, long maxFiles, long maxRows) {
    private static final List<Sku> ALL = Stream.of(
                    tier("F2 F4 F8 F16 F32", 1_000, 300),
                    tier("F64 FT1 P1", 5_000, 1_500),
                    tier("F128 P2", 5_000, 3_000),
                    tier("F256 P3", 5_000, 6_000),
                    tier("F512 P4", 10_000, 12_000),
                    tier("F1024 P5 F2048", 10_000, 24_000))
            .flatMap(List::stream)
            .toList();

    /** The SKU of this name, in any case. An unknown name is an {@link IllegalArgumentException} that lists them. */
    public static Sku of(String name) {
        return SettingsParser.oneOf(ALL, Sku::name, name, "SKU");
    }

    private static List<Sku> tier(String names, long files, long millionsOfRows) {
        return Arrays.stream(names.split(" "))
                .map(name -> new Sku(name, files, millionsOfRows * 1_000_000))
                .toList();
    }
}
