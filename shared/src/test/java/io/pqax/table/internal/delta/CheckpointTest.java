package io.pqax.table.internal.delta;

import static io.pqax.table.internal.delta.MemoryTable.logFile;
import static io.pqax.table.internal.delta.TestLog.METADATA;
import static io.pqax.table.internal.delta.TestLog.PROTOCOL;
import static io.pqax.table.internal.delta.TestLog.add;
import static io.pqax.table.internal.delta.TestLog.field;
import static io.pqax.table.internal.delta.TestLog.inlineVector;
import static io.pqax.table.internal.delta.TestLog.metadata;
import static io.pqax.table.internal.delta.TestLog.remove;
import static io.pqax.table.internal.delta.TestLog.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.format.fields.ColumnFields;
import io.pqax.format.fields.TableFields;
import io.pqax.table.internal.DataFile;
import io.pqax.table.internal.Snapshot;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.LongStream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckpointTest {
    private static final String FILE = logFile(1, "checkpoint.parquet");

    private final MemoryTable table = new MemoryTable();

    private static List<String> manyAdds(int count, IntFunction<String> members) {
        List<String> actions = new ArrayList<>(List.of(PROTOCOL, metadata("'id'", "", field("id"))));
        for (int file = 0; file < count; file++) {
            actions.add(add("f%05d".formatted(file), members.apply(file)));
        }
        return actions;
    }

    private static String noise(Random random, int length) {
        byte[] bytes = new byte[length / 2];
        random.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    @Test
    void parsedStatisticsGiveRowsAndNulls() {
        String stats = "'stats_parsed':{'numRecords':5,'nullCount':{'id':2}}";

        Snapshot snapshot = table.checkpoint(1, PROTOCOL, METADATA, add("a", stats), add("b", stats))
                .snapshot();

        assertThat(snapshot.files()).extracting(DataFile::rowCount).containsExactly(5L, 5L);
        assertThat(snapshot.rows().rows(ColumnFields.SCHEMA).get(0, ColumnFields.NULL_COUNT))
                .isEqualTo(4);
    }

    @Test
    void aCheckpointFromBeforeDeletionVectorsHasNone() {
        List<String> actions = List.of(PROTOCOL, METADATA, add("a"), remove("b"));

        Snapshot snapshot = table.put(FILE, TestCheckpoint.of(TestCheckpoint.BEFORE_VECTORS, writer -> writer, actions))
                .snapshot();

        assertThat(snapshot.files()).extracting(DataFile::deletedRowCount).containsExactly(0L);
        assertThat(snapshot.table().get(TableFields.NON_LIVE_FILE_COUNT)).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({
        "SNAPPY, PARQUET_1_0, true",
        "GZIP, PARQUET_1_0, false",
        "ZSTD, PARQUET_2_0, false",
        "LZ4_RAW, PARQUET_2_0, true"
    })
    void everyCodecAndEncodingGivesWhatTheCommitGives(
            CompressionCodecName codec, WriterVersion version, boolean dictionary) {
        List<String> actions = manyAdds(
                300,
                file -> String.join(
                        ",",
                        rows(file),
                        file % 3 == 0 ? inlineVector(file) : "'tags':{'a':null,'VORDER':'true'}",
                        "'partitionValues':" + (file % 7 == 0 ? "null" : "{'id':'" + file % 5 + "'}")));
        table.put(
                FILE,
                TestCheckpoint.of(
                        TestCheckpoint.SCHEMA,
                        writer -> writer.withCompressionCodec(codec)
                                .withWriterVersion(version)
                                .withDictionaryEncoding(dictionary)
                                .withPageRowCountLimit(20)
                                .withRowGroupRowCountLimit(130),
                        actions));

        assertThat(table.snapshot().files())
                .hasSize(300)
                .isEqualTo(new MemoryTable()
                        .commit(0, actions.toArray(String[]::new))
                        .snapshot()
                        .files());
        assertThat(table.requests()).hasSize(1);
    }

    @Test
    void aLargeCheckpointIsReadByRangeWithoutItsBounds() {
        Random random = new Random(1);
        List<String> actions = manyAdds(
                100,
                file -> "'stats':'{`x`:`%s`,`numRecords`:%d}','stats_parsed':{'minValues':{'id':'%s'}}"
                        .formatted(noise(random, 50_000), file, noise(random, 30_000)));
        byte[] checkpoint = TestCheckpoint.of(TestCheckpoint.SCHEMA, writer -> writer, actions);

        Snapshot snapshot = table.put(FILE, checkpoint).snapshot();

        assertThat(snapshot.files())
                .extracting(DataFile::rowCount)
                .isEqualTo(LongStream.range(0, 100).boxed().toList());
        assertThat(table.bytesRead()).isLessThan(checkpoint.length - 2_500_000L);
        assertThat(table.requests()).hasSizeLessThan(8);
    }
}
