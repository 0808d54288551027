package io.pqax.export.internal.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.delta.kernel.data.Row;
import io.delta.kernel.utils.FileStatus;
import io.pqax.export.ExportFormat;
import io.pqax.export.ReadBack;
import io.pqax.export.internal.TableWriter;
import io.pqax.export.internal.delta.DeltaSchemas;
import io.pqax.format.Field;
import io.pqax.format.Rows;
import io.pqax.format.TableSchema;
import io.pqax.storage.internal.TemporaryFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** Our writer against parquet-java, as Kernel reads with it; and our reader against both. */
class ParquetTableWriterTest {
    private static final TableSchema SCHEMA = new TableSchema("random");
    private static final Field<Long> INTEGER = SCHEMA.integer("integer");
    private static final Field<Long> TIME = SCHEMA.timestamp("time");
    private static final Field<Long> DATE = SCHEMA.date("date");
    private static final Field<Double> NUMBER = SCHEMA.number("number");
    private static final Field<Boolean> FLAG = SCHEMA.flag("flag");
    private static final Field<String> TEXT = SCHEMA.text("text");

    @Property(tries = 30, seed = "1")
    void randomPagesReadBackAsWritten(@ForAll long seed, @ForAll @IntRange(min = 1, max = 4) int pages)
            throws IOException {
        Random random = new Random(seed);
        assertReadsBack(Stream.generate(() -> page(random, 1 + random.nextInt(300)))
                .limit(pages)
                .toList());
    }

    @Example
    void textsPastAFullDictionaryAndPastOneRowGroupReadBackAsWritten() throws IOException {
        Random random = new Random(1);
        List<Rows> pages = new ArrayList<>();
        for (int page = 0; page < 5; page++) {
            pages.add(new Rows(SCHEMA));
            for (int row = 0; row < 100; row++) {
                byte[] noise = new byte[75_000];
                random.nextBytes(noise);
                pages.get(page).add().set(TEXT, Base64.getEncoder().encodeToString(noise));
            }
        }
        assertReadsBack(pages);
    }

    /** Each column of a page is null nowhere, here and there, or throughout. */
    private static Rows page(Random random, int size) {
        Rows page = new Rows(SCHEMA);
        page.grow(size);
        fill(page, INTEGER, random, () -> random.nextLong() >> 11);
        fill(page, TIME, random, () -> random.nextLong() >> 20);
        fill(page, DATE, random, () -> random.nextLong() >> 48);
        fill(page, NUMBER, random, random::nextGaussian);
        fill(page, FLAG, random, random::nextBoolean);
        fill(
                page,
                TEXT,
                random,
                () -> Character.toString(0x1F600 + random.nextInt(300)).repeat(random.nextInt(3)));
        return page;
    }

    private static <T> void fill(Rows page, Field<T> field, Random random, Supplier<T> values) {
        int nulls = random.nextInt(3);
        page.forEach(row -> row.set(field, random.nextInt(2) < nulls ? null : values.get()));
    }

    private static void assertReadsBack(List<Rows> pages) throws IOException {
        List<List<Object>> written =
                pages.stream().flatMap(ParquetTableWriterTest::values).toList();
        try (TemporaryFolder scratch = new TemporaryFolder("pqax-export-")) {
            Path file = scratch.newFile();
            try (TableWriter writer = new ParquetTableWriter(SCHEMA, file, Integer.MAX_VALUE)) {
                pages.forEach(writer::write);
            }
            List<List<Object>> ours = new ArrayList<>();
            ParquetTableReader.read(
                    scratch.store(),
                    file.getFileName().toString(),
                    Files.size(file),
                    SCHEMA,
                    batch -> values(batch).forEach(ours::add));
            List<Row> theirs = new ReadBack(file.getParent(), ExportFormat.PARQUET)
                    .rows(List.of(FileStatus.of("/" + file.getFileName())), DeltaSchemas.of(SCHEMA));

            assertThat(theirs.stream().map(ParquetTableWriterTest::values).toList())
                    .isEqualTo(written);
            assertThat(ours).isEqualTo(written);
        }
    }

    private static Stream<List<Object>> values(Rows rows) {
        return rows.stream()
                .map(row -> SCHEMA.fields().stream().<Object>map(row::get).toList());
    }

    private static List<Object> values(Row row) {
        return Arrays.asList(
                row.isNullAt(0) ? null : row.getLong(0),
                row.isNullAt(1) ? null : row.getLong(1) / 1000,
                row.isNullAt(2) ? null : (long) row.getInt(2),
                row.isNullAt(3) ? null : row.getDouble(3),
                row.isNullAt(4) ? null : row.getBoolean(4),
                row.isNullAt(5) ? null : row.getString(5));
    }
}
