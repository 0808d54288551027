package io.pqax.diff;

import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.diff.internal.Pairing;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PairingTest {
    private record Item(@Nullable String id, String name) {}

    private static Detail file(String path, long size, long deletedRows) {
        return new Detail(Detail.withoutMaskNumbers(path), size, 10, deletedRows, 0);
    }

    @ParameterizedTest
    @CsvSource({"Year=#12/Day=#0/f, Year=#/Day=#/f", "#3/f, #/f", "a#1/f#2, a#1/f#2", "Year=#1x/f, Year=#1x/f"})
    void onlyTheNumbersOfMasksAreDropped(String path, String key) {
        assertThat(Detail.withoutMaskNumbers(path)).isEqualTo(key);
    }

    @Test
    void filesOfOneNameInSeveralPartitionsPairBySize() {
        List<Detail> older = List.of(file("p=#0/f", 1, 0), file("p=#1/f", 2, 0), file("p=#2/f", 3, 0));
        List<Detail> newer = List.of(file("p=#0/f", 2, 0), file("p=#1/f", 3, 5));
        assertThat(DetailChange.of(older, newer)).isEqualTo(new DetailChange(0, 1, 2, 1, 0L, 1L));
    }

    @Test
    void twoIdsUnderOneNameDoNotPairButAMissingIdDoes() {
        List<Item> older = List.of(new Item("1", "recreated"), new Item("2", "before"), new Item(null, "plain"));
        List<Item> newer = List.of(new Item("3", "recreated"), new Item("2", "after"), new Item("4", "plain"));
        Pairing<Item> pairing = Pairing.byIdThenName(older, newer, "id", Item::id, Item::name);
        assertThat(pairing.kept()).extracting(Pairing.Pair::matchedBy).containsExactly("id", "name");
        assertThat(pairing.added()).containsExactly(newer.get(0));
        assertThat(pairing.removed()).containsExactly(older.get(0));
    }

    @Property(seed = "1", tries = 200)
    void everyItemIsUsedOnceAndNoTwoEqualOnesAreLeftOver(
            @ForAll @Size(max = 20) List<@IntRange(max = 9) Integer> older,
            @ForAll @Size(max = 20) List<@IntRange(max = 9) Integer> newer) {
        Pairing<Integer> pairing = new Pairing<>(older, newer).pass("value", value -> value);
        assertThat(Stream.concat(
                        pairing.removed().stream(), pairing.kept().stream().map(Pairing.Pair::older)))
                .containsExactlyInAnyOrderElementsOf(older);
        assertThat(Stream.concat(
                        pairing.added().stream(), pairing.kept().stream().map(Pairing.Pair::newer)))
                .containsExactlyInAnyOrderElementsOf(newer);
        assertThat(pairing.added()).noneMatch(pairing.removed()::contains);
    }
}
