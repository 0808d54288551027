package io.pqax.advice;

import io.pqax.internal.Input;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A Fabric capacity, with what Direct Lake allows on it.
 *
 * @param maxFiles in one table. The limit on its row groups is the same.
 * @param maxRows in one table
 * @param maxModelSize the stored bytes of all the tables of a model; null if there is no limit
 */
public record Sku(
        String name, long maxFiles, long maxRows, @Nullable Long maxModelSize) {
    /** The smallest first. */
    private static final List<Sku> ALL = Stream.of(
                    tier("F2 F4 F8", 1_000, 300, 10L << 30),
                    tier("F16", 1_000, 300, 20L << 30),
                    tier("F32", 1_000, 300, 40L << 30),
                    tier("F64 FT1 P1", 5_000, 1_500, null),
                    tier("F128 P2", 5_000, 3_000, null),
                    tier("F256 P3", 5_000, 6_000, null),
                    tier("F512 P4", 10_000, 12_000, null),
                    tier("F1024 P5 F2048", 10_000, 24_000, null))
            .flatMap(List::stream)
            .toList();

    /** The SKU of this name, in any case. For an unknown name, the error lists the known ones. */
    public static Sku of(String name) {
        return of(Input.of("The SKU", name));
    }

    static Sku of(Input name) {
        return name.oneOf(ALL, Sku::name);
    }

    /** Empty for a name that this version does not know. */
    public static Optional<Sku> find(@Nullable String name) {
        return ALL.stream().filter(sku -> sku.name.equalsIgnoreCase(name)).findFirst();
    }

    private static List<Sku> tier(String names, long files, long millionsOfRows, @Nullable Long modelSize) {
        return Arrays.stream(names.split(" "))
                .map(name -> new Sku(name, files, millionsOfRows * 1_000_000, modelSize))
                .toList();
    }
}
