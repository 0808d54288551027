package io.pqax.format.internal.validate;

import static io.pqax.format.Unknown.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.format.Rows;
import io.pqax.format.Unknown;
import io.pqax.format.fields.Distribution;
import io.pqax.format.fields.FileFields;
import io.pqax.format.internal.json.JsonValues;
import io.pqax.internal.BinaryReader;
import io.pqax.internal.BinaryWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class ModelTest {
    @Property(seed = "1", tries = 100)
    void rowsAppendedInPiecesKeepTheirValuesAndNulls(@ForAll @Size(max = 6) List<@Size(max = 9) List<Integer>> pieces) {
        Rows joined = new Rows(FileFields.SCHEMA);
        List<Long> expected = new ArrayList<>();
        for (List<Integer> sizes : pieces) {
            Rows piece = new Rows(FileFields.SCHEMA);
            for (int size : sizes) {
                Long value = size % 2 == 0 ? null : (long) size;
                piece.add().set(FileFields.FILE_SIZE, value).set(FileFields.PATH, Objects.toString(value, null));
                expected.add(value);
            }
            joined.append(piece, 0, piece.size());
        }

        assertThat(joined.stream().map(row -> row.get(FileFields.FILE_SIZE))).containsExactlyElementsOf(expected);
        assertThat(joined.stream().map(row -> row.get(FileFields.PATH)))
                .containsExactlyElementsOf(expected.stream()
                        .map(size -> Objects.toString(size, null))
                        .toList());
        assertThat(joined.mayHave(FileFields.ROW_COUNT)).isFalse();
    }

    @Test
    void aTotalWithAnUnknownTermOrAnOverflowIsUnknown() {
        assertThat(Unknown.plus(2, 3)).isEqualTo(5);
        assertThat(Unknown.plus(2, UNKNOWN)).isEqualTo(UNKNOWN);
        assertThat(Unknown.plus(UNKNOWN, 2)).isEqualTo(UNKNOWN);
        assertThat(Unknown.plus(Long.MAX_VALUE, 2)).isEqualTo(UNKNOWN);
    }

    @Test
    void theLeastAndGreatestPassOverWhatIsUnknown() {
        assertThat(Unknown.least(UNKNOWN, 4)).isEqualTo(4);
        assertThat(Unknown.least(5, 4)).isEqualTo(4);
        assertThat(Unknown.greatest(-4, UNKNOWN)).isEqualTo(-4);
        assertThat(Unknown.least(UNKNOWN, UNKNOWN)).isEqualTo(UNKNOWN);
    }

    @Test
    void quartilesAreTheSortedValuesAtTheFloorOfTheirPositions() {
        assertThat(JsonValues.toJson(Distribution.of(new long[] {60, 10, 50, 20, 40, 30})))
                .isEqualTo(
                        "{'count':6,'sum':210,'minimum':10,'firstQuartile':20,'median':40,'thirdQuartile':50,'maximum':60}"
                                .replace('\'', '"'));
        assertThat(Distribution.of(new long[0])).isNull();
        assertThat(Distribution.of(new long[] {1, UNKNOWN})).isNull();
    }

    @Property(seed = "1", tries = 200)
    void binaryValuesAreReadBackInOrder(
            @ForAll long number, @ForAll String text, @ForAll byte[] bytes, @ForAll boolean flag) {
        BinaryReader reader = new BinaryReader(new BinaryWriter()
                .writeLong(number)
                .writeText(text)
                .writeText(null)
                .writeBytes(bytes)
                .writeFlag(flag)
                .writeFlag(null)
                .toBytes());

        assertThat(reader.readLong()).isEqualTo(number);
        assertThat(reader.readText()).isEqualTo(text);
        assertThat(reader.readNullableText()).isNull();
        assertThat(reader.readBytes()).isEqualTo(bytes);
        assertThat(reader.readFlag()).isEqualTo(flag);
        assertThat(reader.readNullableFlag()).isNull();
        assertThat(reader.hasMore()).isFalse();
    }

    @Property(seed = "1", tries = 50)
    void anIdMapSumsAsAHashMapDoes(@ForAll List<Long> keys) {
        IdMap sums = new IdMap();
        Map<Long, Long> expected = new HashMap<>();
        for (long key : keys) {
            sums.add(key, 3);
            expected.merge(key, 3L, Long::sum);
        }

        assertThat(sums.size()).isEqualTo(expected.size());
        expected.forEach((key, sum) -> assertThat(sums.getOr(key, 0)).isEqualTo(sum));
    }
}
