package io.pqax.estate.internal;

import io.pqax.diff.internal.Pairing;
import io.pqax.estate.internal.Holding.HoldingAddress;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Which holdings of two nights are the same.
 *
 * @param renamedItems tonight's name of each item that had another on the night before
 */
record NightPairs(Pairing<Holding> pairing, Map<String, String> renamedItems) {
    /** A masked value differs from table to table, and is not known for a table that could not be read. */
    private static final Pattern MASK = Pattern.compile("=#[^./]*");

    static NightPairs of(List<Holding> before, List<Holding> tonight) {
        Map<String, String> renamed = renamedItems(before, tonight);
        Function<Holding, List<?>> place = holding -> place(holding, holding.name(), renamed);
        Pairing<Holding> pairing = Pairing.byIdThenName(
                        before, tonight, "tableId", holding -> holding.address().tableUuid(), place::apply)
                .pass("mask", holding -> maskedPlace(holding, renamed), holding -> !holding.isRead());
        return new NightPairs(pairing, renamed);
    }

    private static List<?> place(Holding holding, String name, Map<String, String> renamed) {
        String item = renamed.getOrDefault(holding.item(), holding.item());
        return Arrays.asList(holding.isFolder(), holding.address().itemKind(), item, name);
    }

    private static @Nullable List<?> maskedPlace(Holding holding, Map<String, String> renamed) {
        return holding.name().contains("=#")
                ? place(holding, MASK.matcher(holding.name()).replaceAll("=#"), renamed)
                : null;
    }

    private static @Nullable String itemKeyOf(HoldingAddress address) {
        return address.itemKey().isEmpty() ? null : address.itemKey();
    }

    /** An item whose name has vanished lives on in a new one that has its id, or else one of its tables. */
    private static Map<String, String> renamedItems(List<Holding> before, List<Holding> tonight) {
        Set<String> earlier = before.stream().map(Holding::item).collect(Collectors.toSet());
        Set<String> present = tonight.stream().map(Holding::item).collect(Collectors.toSet());
        Map<String, String> renamed = new HashMap<>();
        for (Function<HoldingAddress, @Nullable String> idOf :
                List.<Function<HoldingAddress, @Nullable String>>of(NightPairs::itemKeyOf, HoldingAddress::tableUuid)) {
            Map<@Nullable String, String> newItems = new HashMap<>();
            tonight.stream()
                    .filter(holding -> !earlier.contains(holding.item()) && idOf.apply(holding.address()) != null)
                    .forEach(holding -> newItems.putIfAbsent(idOf.apply(holding.address()), holding.item()));
            for (Holding holding : before) {
                String item = newItems.get(idOf.apply(holding.address()));
                if (item != null && !present.contains(holding.item())) {
                    renamed.putIfAbsent(holding.item(), item);
                }
            }
        }
        return renamed;
    }
}
