package io.pqax.table.internal.parquet;

import static io.pqax.format.Unknown.UNKNOWN;
import static io.pqax.table.internal.parquet.TestFiles.chunkOf;
import static io.pqax.table.internal.parquet.TestFiles.edited;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pqax.format.fields.labels.IssueCode;
import io.pqax.storage.Entry;
import io.pqax.storage.RangeReader;
import io.pqax.storage.StorageException;
import io.pqax.table.ReadOptions;
import io.pqax.table.internal.Issue;
import io.pqax.table.internal.ParseCache;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FooterReaderTest {
    private static final byte[] WITH_DICTIONARIES =
            ParquetJavaAgreementTest.sample(8000, CompressionCodecName.UNCOMPRESSED, WriterVersion.PARQUET_1_0);

    private final MemoryCache cache = new MemoryCache();

    /** Two megabytes that end in a footer of a little more than this size. */
    private static byte[] withFooterOf(int size) {
        byte[] end = edited(footer -> footer.setCreated_by("x".repeat(size)));
        return ByteBuffer.allocate(2 << 20).put((2 << 20) - end.length, end).array();
    }

    @Test
    void smallFootersShrinkTheTail() {
        MemoryFile file = new MemoryFile(withFooterOf(100));
        FooterReader reader = new FooterReader(file, ReadOptions.DEFAULT, ParseCache.OFF);

        reader.read(file.entry());
        reader.read(file.entry());

        assertThat(file.requests()).containsExactly(32 << 10, 2 << 10);
    }

    @Test
    void ofManyLongFootersOnlyTheFirstCostsTwoRequests() {
        MemoryFile file = new MemoryFile(withFooterOf(200_000));
        FooterReader reader = new FooterReader(file, ReadOptions.DEFAULT, ParseCache.OFF);

        for (int count = 0; count < 5; count++) {
            assertThat(new FooterDecoder().decode(reader.read(file.entry())).createdBy())
                    .hasSize(200_000);
        }

        assertThat(file.requests()).hasSize(6);
    }

    @Test
    void oneLongFooterDoesNotLengthenTheTailForGood() {
        MemoryFile file = new MemoryFile(withFooterOf(1_500_000));
        FooterReader reader = new FooterReader(file, ReadOptions.DEFAULT, ParseCache.OFF);
        reader.read(file.entry());
        Entry small = file.replace(withFooterOf(100));

        for (int count = 0; count < 60; count++) {
            reader.read(small);
        }

        assertThat(file.requests()).endsWith(32 << 10);
    }

    @Test
    void equalSchemasAreOneObjectHoweverTheyAlternate() {
        byte[] first = edited(footer -> {});
        MemoryFile file = new MemoryFile(first);
        FooterReader reader = new FooterReader(file, ReadOptions.DEFAULT, ParseCache.OFF);
        FooterDecoder decoder = new FooterDecoder();

        FileSchema one = decoder.decode(reader.read(file.entry())).schema();
        FileSchema other = decoder.decode(reader.read(
                        file.replace(edited(footer -> footer.schema.get(1).setName("b")))))
                .schema();

        assertThat(other.leaves().get(0).path()).containsExactly("b");
        assertThat(decoder.decode(reader.read(file.replace(first))).schema()).isSameAs(one);
    }

    @ParameterizedTest
    @CsvSource({
        "MISSING, FOOTER_NOT_READ",
        "FAILED, FOOTER_NOT_READ",
        "DENIED, ACCESS_DENIED",
        "OUT_OF_RANGE, FOOTER_INVALID"
    })
    void storageFailureGivesItsCodeAndIsNotCached(StorageException.Reason reason, IssueCode code) {
        RangeReader failing = (path, offset, length) -> {
            throw new StorageException(reason, "No.");
        };
        FooterReader reader = new FooterReader(failing, ReadOptions.DEFAULT, cache);

        assertThatThrownBy(() -> reader.read(new Entry("file", Entry.Kind.FILE, 100, 0, 0)))
                .hasMessageContaining("footer")
                .hasFieldOrPropertyWithValue("code", code);
        assertThat(cache.contents()).isEmpty();
    }

    @Test
    void cachedFooterCostsNoRequestAtItsOwnLevelOnly() {
        MemoryFile file = new MemoryFile(WITH_DICTIONARIES);
        byte[] cold = new FooterReader(file, ReadOptions.DEFAULT, cache).read(file.entry());

        assertThat(new FooterReader(file, ReadOptions.DEFAULT, cache).read(file.entry()))
                .isEqualTo(cold);
        assertThat(file.requests()).hasSize(1);
        assertThat(new FooterReader(file, TestFiles.LEVEL_3, cache).read(file.entry()))
                .isNotEqualTo(cold);
    }

    @Test
    void dataValuesNeverReachTheCache() {
        MemoryFile file = new MemoryFile(edited(footer -> {
            footer.setKey_value_metadata(List.of(new KeyValue("stats").setValue("MARK")));
            chunkOf(footer).setStatistics(new Statistics().setMin_value("MARK".getBytes(ISO_8859_1)));
        }));

        new FooterReader(file, ReadOptions.DEFAULT, cache).read(file.entry());
        byte[] withValues = new FooterReader(file, TestFiles.WITH_VALUES, cache).read(file.entry());

        assertThat(new String(withValues, ISO_8859_1)).containsOnlyOnce("MARK");
        assertThat(cache.contents())
                .singleElement()
                .satisfies(kept -> assertThat(new String(kept, ISO_8859_1)).doesNotContain("MARK"));
    }

    @Test
    void nearbyDictionaryHeadersShareOneRequest() {
        MemoryFile file = new MemoryFile(WITH_DICTIONARIES);

        Footer footer = new FooterDecoder().decode(new FooterReader(file, TestFiles.LEVEL_3, cache).read(file.entry()));

        assertThat(footer.rowGroups())
                .hasSize(8)
                .allMatch(group -> group.chunks().get(1).dictionaryEntryCount() == 7);
        assertThat(file.requests()).hasSize(2);
    }

    @Test
    void distantDictionaryHeaderCostsAFewBytes() {
        MemoryFile file = new MemoryFile(TestFiles.write(
                "required int32 a; required int64 filler; required int32 b; required int64 more;",
                20_000,
                (row, number) -> row.append("a", number % 3)
                        .append("filler", (long) number)
                        .append("b", number % 5)
                        .append("more", (long) number),
                writer -> writer));

        Footer footer = new FooterDecoder().decode(new FooterReader(file, TestFiles.LEVEL_3, cache).read(file.entry()));

        assertThat(footer.rowGroups().get(0).chunks())
                .extracting(Chunk::dictionaryEntryCount)
                .containsExactly(3L, UNKNOWN, 5L, UNKNOWN);
        assertThat(file.requests()).containsExactly(32 << 10, 64, 64);
    }

    @Test
    void damagedDictionaryHeaderIsAnIssueThatLeavesTheFooterUsableAndUncached() throws IOException {
        byte[] damaged = WITH_DICTIONARIES.clone();
        ColumnMetaData city =
                TestFiles.theirs(damaged).row_groups.get(0).columns.get(1).meta_data;
        damaged[(int) city.dictionary_page_offset] = -1;
        MemoryFile file = new MemoryFile(damaged);

        Footer footer = new FooterDecoder().decode(new FooterReader(file, TestFiles.LEVEL_3, cache).read(file.entry()));

        assertThat(footer.issues()).extracting(Issue::code).containsExactly(IssueCode.DICTIONARY_PAGE_NOT_READ);
        assertThat(footer.rowGroups())
                .extracting(group -> group.chunks().get(1).dictionaryEntryCount())
                .startsWith(UNKNOWN, 7L);
        assertThat(cache.contents()).isEmpty();
    }
}
