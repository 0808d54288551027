package io.pqax.collect.internal.work;

import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.format.Field;
import io.pqax.format.RowSet;
import io.pqax.format.Rows;
import io.pqax.format.fields.FileFields;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class RowsCodecTest {
    @Property(seed = "1", tries = 40)
    void rowsComeBackWhetherTheirValuesRepeatOrNot(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 3000) int distinct) {
        Random random = new Random(seed);
        List<String> paths =
                IntStream.range(0, distinct).mapToObj(number -> "é" + number).toList();
        RowSet written = new RowSet();
        for (int row = 0; row < 3000; row++) {
            written.add(FileFields.SCHEMA)
                    .set(FileFields.PATH, random.nextInt(10) == 0 ? null : paths.get(random.nextInt(distinct)))
                    .set(FileFields.FILE_SIZE, random.nextLong() >> random.nextInt(Long.SIZE));
        }

        Rows read = RowsCodec.decode(RowsCodec.encode(written)).rows(FileFields.SCHEMA);

        for (Field<?> field : FileFields.SCHEMA.fields()) {
            assertThat(valuesOf(read, field)).isEqualTo(valuesOf(written.rows(FileFields.SCHEMA), field));
        }
    }

    private static List<Object> valuesOf(Rows rows, Field<?> field) {
        return rows.stream().<Object>map(row -> row.get(field)).toList();
    }
}
