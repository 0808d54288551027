package io.pqax.table.internal.parquet;

import static io.pqax.format.Unknown.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Files that parquet-java writes, read by us and by it. */
class ParquetJavaAgreementTest {
    private static final String FIELDS = """
            required int64 id = 1;
            optional binary city (STRING) = 2;
            optional binary token (STRING) = 3;
            optional int64 price (DECIMAL(12,2));
            optional group tags (LIST) = 5 { repeated group list { optional int32 element (INTEGER(16,false)) = 6; } }
            optional int64 at (TIMESTAMP(MICROS,true));
            optional fixed_len_byte_array(16) key (UUID);
            """;

    static byte[] sample(int rows, CompressionCodecName codec, WriterVersion version) {
        return TestFiles.write(
                FIELDS,
                rows,
                ParquetJavaAgreementTest::fill,
                writer -> writer.withCompressionCodec(codec)
                        .withWriterVersion(version)
                        .withRowGroupRowCountLimit(1000)
                        .withPageRowCountLimit(100)
                        .withDictionaryPageSize(1024)
                        .withBloomFilterEnabled("city", true)
                        .withBloomFilterNDV("city", 10));
    }

    private static void fill(Group row, int number) {
        row.append("id", (long) number).append("price", number % 3 * 150L);
        // Few values at first and then all different, so that the dictionary overflows.
        row.append("token", "token " + (number % 1000 < 300 ? 0 : number));
        if (number % 4 != 0) {
            row.append("city", "city " + number % 7);
            row.addGroup("tags").addGroup("list").append("element", number % 5);
        }
    }

    @ParameterizedTest
    @CsvSource({"SNAPPY, PARQUET_1_0", "ZSTD, PARQUET_2_0"})
    void everyNumberOfEveryChunkAgrees(CompressionCodecName codec, WriterVersion version) throws IOException {
        byte[] file = sample(2500, codec, version);
        FileMetaData theirs = TestFiles.theirs(file);
        Footer ours = TestFiles.ours(file, TestFiles.LEVEL_3);

        assertThat(ours.size()).isEqualTo(TestFiles.footerOf(file).length);
        assertThat(ours.rowCount()).isEqualTo(2500);
        assertThat(ours.createdBy()).isEqualTo(theirs.created_by);
        assertThat(ours.issues()).isEmpty();
        assertThat(ours.rowGroups()).hasSize(3);
        for (int index = 0; index < 3; index++) {
            RowGroup group = ours.rowGroups().get(index);
            var theirGroup = theirs.row_groups.get(index);
            assertThat(List.of(group.rowCount(), group.compressedSize(), group.uncompressedSize()))
                    .containsExactly(theirGroup.num_rows, theirGroup.total_compressed_size, theirGroup.total_byte_size);
            for (int leaf = 0; leaf < theirGroup.columns.size(); leaf++) {
                ColumnMetaData chunk = theirGroup.columns.get(leaf).meta_data;
                assertThat(group.chunks().get(leaf)).isEqualTo(expected(chunk, file));
                assertThat(ours.schema().leaves().get(leaf).path()).isEqualTo(chunk.path_in_schema);
            }
        }
        assertThat(ours.rowGroups().get(0).chunks().get(1).dictionaryEntryCount())
                .isEqualTo(7);
        assertThat(ours.rowGroups().get(0).chunks().get(2).fellBack()).isTrue();
    }

    private static Chunk expected(ColumnMetaData chunk, byte[] file) throws IOException {
        var pages = new ParquetMetadataConverter().convertEncodingStats(chunk.encoding_stats);
        boolean hasDictionary = pages.hasDictionaryPages();
        long entryCount = UNKNOWN;
        if (hasDictionary) {
            PageHeader header =
                    Util.readPageHeader(new ByteArrayInputStream(file, (int) chunk.dictionary_page_offset, 1000));
            entryCount = header.dictionary_page_header.num_values;
        }
        boolean hasUnencodedSize =
                chunk.isSetSize_statistics() && chunk.size_statistics.isSetUnencoded_byte_array_data_bytes();
        return new Chunk(
                chunk.codec.name(),
                chunk.encodings.stream().map(Enum::name).sorted().toList(),
                chunk.num_values,
                chunk.statistics.null_count,
                chunk.total_compressed_size,
                chunk.total_uncompressed_size,
                hasDictionary,
                hasDictionary && pages.hasNonDictionaryEncodedPages(),
                hasDictionary ? chunk.data_page_offset - chunk.dictionary_page_offset : UNKNOWN,
                pages.getDataEncodings().stream()
                        .mapToLong(pages::getNumDataPagesEncodedAs)
                        .sum(),
                pages.getDataEncodings().stream()
                        .filter(encoding -> encoding.usesDictionary())
                        .mapToLong(pages::getNumDataPagesEncodedAs)
                        .sum(),
                hasUnencodedSize ? chunk.size_statistics.unencoded_byte_array_data_bytes : UNKNOWN,
                chunk.isSetBloom_filter_length() ? chunk.bloom_filter_length : UNKNOWN,
                /* distinctCount= */ UNKNOWN,
                entryCount,
                /* minValue= */ null,
                /* maxValue= */ null);
    }

    @Test
    void leavesHaveTheirOwnAnnotationAndTheirTopLevelId() {
        assertThat(TestFiles.ours(TestFiles.withFields(FIELDS)).schema().leaves())
                .containsSubsequence(
                        new Leaf(List.of("id"), "INT64", UNKNOWN, null, "REQUIRED", 1, 1),
                        new Leaf(List.of("price"), "INT64", UNKNOWN, "DECIMAL(12,2)", "OPTIONAL", UNKNOWN, UNKNOWN),
                        new Leaf(
                                List.of("tags", "list", "element"),
                                "INT32",
                                UNKNOWN,
                                "INTEGER(16, UNSIGNED)",
                                "OPTIONAL",
                                6,
                                5),
                        new Leaf(
                                List.of("at"),
                                "INT64",
                                UNKNOWN,
                                "TIMESTAMP(MICROS, UTC)",
                                "OPTIONAL",
                                UNKNOWN,
                                UNKNOWN),
                        new Leaf(List.of("key"), "FIXED_LEN_BYTE_ARRAY", 16, "UUID", "OPTIONAL", UNKNOWN, UNKNOWN));
    }

    @ParameterizedTest
    @EnumSource(names = {"UNCOMPRESSED", "SNAPPY", "ZSTD", "GZIP", "LZ4_RAW"})
    void rowsComeBackThroughEachCodecInOneRequest(CompressionCodecName codec) throws IOException {
        MemoryFile file = new MemoryFile(sample(500, codec, WriterVersion.PARQUET_2_0));

        assertThat(sumOfIds(file)).isEqualTo(499 * 500 / 2);
        assertThat(file.requests()).hasSize(1);
    }

    @Test
    void largeFileIsReadInTwoRangesThatDoNotOverlap() throws IOException {
        MemoryFile file = new MemoryFile(TestFiles.write(
                "required int64 id;",
                150_000,
                (row, number) -> row.append("id", (long) number),
                writer -> writer.withDictionaryEncoding(false)));

        assertThat(sumOfIds(file)).isEqualTo(149_999L * 150_000 / 2);
        assertThat(file.requests()).hasSize(2);
        assertThat(file.requests().get(0) + file.requests().get(1))
                .isLessThanOrEqualTo((int) file.entry().size());
    }

    private static long sumOfIds(MemoryFile file) throws IOException {
        ParquetReadOptions options = ParquetReadOptions.builder(new PlainParquetConfiguration())
                .withCodecFactory(new ParquetCodecs())
                .build();
        try (ParquetFileReader reader = ParquetFileReader.open(
                new RangeInputFile(file, "file", file.entry().size()), options)) {
            MessageType schema = reader.getFileMetaData().getSchema();
            PageReadStore pages = reader.readNextRowGroup();
            RecordReader<Group> rows =
                    new ColumnIOFactory().getColumnIO(schema).getRecordReader(pages, new GroupRecordConverter(schema));
            long sum = 0;
            for (long row = 0; row < pages.getRowCount(); row++) {
                sum += rows.read().getLong("id", 0);
            }
            return sum;
        }
    }
}
