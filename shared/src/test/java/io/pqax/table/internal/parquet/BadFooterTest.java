package io.pqax.table.internal.parquet;

import static io.pqax.format.fields.labels.IssueCode.FOOTER_COLUMNS_ENCRYPTED;
import static io.pqax.format.fields.labels.IssueCode.FOOTER_ENCRYPTED;
import static io.pqax.format.fields.labels.IssueCode.FOOTER_INVALID;
import static io.pqax.format.fields.labels.IssueCode.FOOTER_TOO_LARGE;
import static io.pqax.table.internal.parquet.TestFiles.chunkOf;
import static io.pqax.table.internal.parquet.TestFiles.edited;
import static io.pqax.table.internal.parquet.TestFiles.extended;
import static io.pqax.table.internal.parquet.TestFiles.ours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pqax.format.RowSet;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.storage.Entry;
import io.pqax.table.ReadOptions;
import io.pqax.table.internal.ParseCache;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadFooterTest {
    private static final byte[] SOUND =
            ParquetJavaAgreementTest.sample(50, CompressionCodecName.SNAPPY, WriterVersion.PARQUET_1_0);

    @Test
    void fileUnderTwelveBytesIsInvalid() {
        assertRefused(() -> ours(new byte[11]), FOOTER_INVALID, "only 11 bytes");
    }

    @Test
    void fileWithoutMagicIsInvalid() {
        assertRefused(() -> ours(new byte[100]), FOOTER_INVALID, "PAR1");
    }

    @Test
    void fileEndingInPareIsEncrypted() {
        byte[] file = SOUND.clone();
        file[file.length - 1] = 'E';

        assertRefused(() -> ours(file), FOOTER_ENCRYPTED, "encrypted");
    }

    @Test
    void lengthOfFourGigabytesInASmallFileIsInvalid() {
        byte[] file = SOUND.clone();
        Arrays.fill(file, file.length - 8, file.length - 4, (byte) -1);

        assertRefused(() -> ours(file), FOOTER_INVALID, "does not fit");
    }

    @Test
    void lengthOfFourGigabytesInALargerFileIsTooLarge() {
        FooterReader reader = new FooterReader(
                (path, offset, length) -> ByteBuffer.allocate(length)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putInt(length - 8, -1)
                        .put(length - 4, SOUND, 0, 4)
                        .array(),
                ReadOptions.DEFAULT,
                ParseCache.OFF);

        assertRefused(() -> reader.read(new Entry("f", Entry.Kind.FILE, 5L << 30, 0, 0)), FOOTER_TOO_LARGE, "64 MiB");
    }

    @Test
    void halfOverwrittenFooterIsInvalid() {
        byte[] footer = TestFiles.footerOf(SOUND);
        Arrays.fill(footer, 0, footer.length / 2, (byte) 0xFC);

        assertRefused(() -> ours(TestFiles.framed(footer)), FOOTER_INVALID, "damaged");
    }

    @ParameterizedTest
    @CsvSource({
        "0908fcffffffff07, ends in the middle", // two billion row groups
        "080cffffffff07, ends in the middle", // a writer's name of two gigabytes
        "0ec801, no Thrift type",
        "06c801ffffffffffffffffffff01, more than 64 bits",
        "09040c, fewer elements",
        "09041c00, no name",
        "09081c00, no valid column chunks"
    })
    void malformedFieldIsInvalid(String field, String cause) {
        assertRefused(() -> ours(extended(field)), FOOTER_INVALID, cause);
    }

    @Test
    void nestingOfSixtyFourIsReadAndOfSixtyFiveIsInvalid() {
        assertThat(ours(extended("0cc801" + "1c".repeat(63) + "00".repeat(64))).rowCount())
                .isEqualTo(6);
        assertRefused(() -> ours(extended("0cc801" + "1c".repeat(64) + "00".repeat(65))), FOOTER_INVALID, "64 deep");
    }

    @Test
    void listOverAMillionIsTooLarge() {
        assertRefused(() -> ours(extended("09c801f3c1843d" + "00".repeat(1_000_001))), FOOTER_TOO_LARGE, "1000001");
    }

    @Test
    void schemaOf256LevelsIsReadAndOfTenThousandIsInvalid() {
        assertThat(ours(nested(255, 1)).schema().leaves().get(0).path()).hasSize(256);
        assertRefused(() -> ours(nested(10_000, 1)), FOOTER_INVALID, "256 deep");
    }

    @Test
    void manyLeavesDeepDownAreTooLarge() {
        assertRefused(() -> ours(nested(255, 17_000)), FOOTER_TOO_LARGE, "names in the paths");
    }

    private static byte[] nested(int groups, int leaves) {
        return edited(footer -> {
            SchemaElement leaf = footer.schema.remove(1);
            footer.schema.addAll(Collections.nCopies(groups - 1, new SchemaElement("g").setNum_children(1)));
            footer.schema.add(new SchemaElement("g").setNum_children(leaves));
            footer.schema.addAll(Collections.nCopies(leaves, leaf));
        });
    }

    @Test
    void chunksThatDoNotMatchTheLeavesAreInvalid() {
        assertRefused(() -> ours(nested(1, 2)), FOOTER_INVALID, "1 column chunks for 2 leaf columns");
    }

    @Test
    void negativeSizeIsInvalid() {
        assertRefused(
                () -> ours(edited(footer -> chunkOf(footer).setTotal_compressed_size(-1))), FOOTER_INVALID, "size");
    }

    @Test
    void chunkWithoutMetadataIsAnEncryptedColumn() {
        byte[] file = edited(footer -> footer.row_groups.get(0).columns.get(0).unsetMeta_data());

        assertRefused(() -> ours(file), FOOTER_COLUMNS_ENCRYPTED, "encrypted");
    }

    @Property(tries = 5000, seed = "11")
    void anyMutationGivesAFooterOrAFooterIssue(@ForAll Random random) {
        byte[] file = SOUND.clone();
        int footerSize = TestFiles.footerOf(file).length + 8;
        for (int change = random.nextInt(4); change >= 0; change--) {
            file[file.length - 1 - random.nextInt(footerSize)] = (byte) random.nextInt();
        }
        try {
            Footer footer = ours(file, new ReadOptions(3, 0, 0, true));
            SchemaMerge.addColumns(new RowSet(), List.of(footer.schema()), issue -> {});
            assertThat(footer.rowCount()).isNotNegative();
            assertThat(footer.rowGroups())
                    .allMatch(group ->
                            group.chunks().size() == footer.schema().leaves().size());
        } catch (FooterException refused) {
            assertThat(refused.code())
                    .isIn(FOOTER_INVALID, FOOTER_TOO_LARGE, FOOTER_ENCRYPTED, FOOTER_COLUMNS_ENCRYPTED);
        }
    }

    private static void assertRefused(ThrowingCallable read, IssueCode code, String cause) {
        assertThatThrownBy(read)
                .hasMessageContaining(cause)
                .isInstanceOfSatisfying(
                        FooterException.class,
                        refused -> assertThat(refused.code()).isEqualTo(code));
    }
}
