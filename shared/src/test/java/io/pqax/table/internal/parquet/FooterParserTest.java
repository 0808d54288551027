package io.pqax.table.internal.parquet;

import static io.pqax.format.Unknown.UNKNOWN;
import static io.pqax.table.internal.parquet.TestFiles.chunkOf;
import static io.pqax.table.internal.parquet.TestFiles.edited;
import static io.pqax.table.internal.parquet.TestFiles.extended;
import static io.pqax.table.internal.parquet.TestFiles.firstChunk;
import static io.pqax.table.internal.parquet.TestFiles.ours;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.Statistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Footers that are unusual but sound. */
class FooterParserTest {
    @Test
    void footerOfZeroRowsOverRowGroupsWithSomeCountsThose() {
        assertThat(ours(edited(footer -> footer.setNum_rows(0))).rowCount()).isEqualTo(6);
    }

    @Test
    void footerWithoutCreatedByHasAWriterWithoutName() {
        assertThat(ours(edited(footer -> {})).createdBy()).isNull();
    }

    @Test
    void rowsBeyondThirtyTwoBitsAreKept() {
        Footer parsed = ours(edited(footer -> {
            footer.row_groups.get(0).setNum_rows(5_000_000_000L);
            chunkOf(footer).setNum_values(5_000_000_000L);
        }));

        assertThat(parsed.rowCount()).isEqualTo(5_000_000_000L);
        assertThat(firstChunk(parsed).valueCount()).isEqualTo(5_000_000_000L);
    }

    @Test
    void rowGroupWithoutCompressedSizeTakesThatOfItsChunks() {
        assertThat(ours(edited(footer -> {})).rowGroups().get(0).compressedSize())
                .isEqualTo(90);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0cc8011c1c1502111200191c000000", // field 100: structs in structs, flags and a list
                "0bc80102810161010162" + "02", // a map of text to flag
                "07c8010000000000000000", // a double
                "0dc80100000000000000000000000000000000", // a UUID
                "09c801310102" + "01", // a list of flags
                "0504" + "02", // the schema again, as an integer
                "090815" + "02", // the row groups again, as a list of integers
                "090a0f" // no key-value pairs, of a type that does not exist
            })
    void unknownFieldsAndUnexpectedTypesAreSkipped(String fields) {
        assertThat(ours(extended(fields)).rowGroups())
                .isEqualTo(ours(extended("")).rowGroups());
    }

    @Test
    void lastOfARepeatedFieldWins() {
        assertThat(ours(extended("080c0161" + "080c0162")).createdBy()).isEqualTo("b");
        assertThat(ours(extended("09080c")).rowGroups()).isEmpty();
    }

    @Test
    void anyHeaderOfTypeZeroEndsAStruct() {
        assertThat(ours(extended("70" + "080c0161")).createdBy()).isNull();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "0cc6011c15020000 | LOGICAL(99)",
                "0c2013010" + "0 | VARIANT(1)",
                "0c2200 | GEOMETRY",
                "0c24180178150200 | GEOGRAPHY(x, VINCENTY)",
                "7c121c3c000000 | TIME(NANOS, LOCAL)"
            })
    void newerLogicalTypesAreNamedAndKeepTheirSizes(String union, String expected) {
        Footer parsed = ours(extended("09042c" + "480172150200" + "1502380161" + "6c" + union + "0000"));

        assertThat(parsed.schema().leaves().get(0).logicalType()).isEqualTo(expected);
        assertThat(parsed.schema().leaves().get(0).physicalType()).isEqualTo("INT32");
        assertThat(firstChunk(parsed).compressedSize()).isEqualTo(90);
    }

    @Test
    void decimalWithUndecodableStatisticsKeepsItsSizes() {
        byte[] file = edited(footer -> {
            footer.schema
                    .get(1)
                    .setConverted_type(ConvertedType.DECIMAL)
                    .setPrecision(12)
                    .setScale(2);
            chunkOf(footer)
                    .setStatistics(new Statistics().setMin_value(new byte[1]).setMax(new byte[] {-46, 4, 0, 0}));
        });
        Footer parsed = ours(file, TestFiles.WITH_VALUES);

        assertThat(parsed.schema().leaves().get(0).logicalType()).isEqualTo("DECIMAL(12,2)");
        assertThat(firstChunk(parsed).compressedSize()).isEqualTo(90);
        assertThat(firstChunk(parsed).minValue()).isNull();
        assertThat(firstChunk(parsed).maxValue()).isEqualTo("12.34");
    }

    @Test
    void leafWithZeroChildrenIsALeaf() {
        assertThat(ours(edited(footer -> footer.schema.get(1).setNum_children(0)))
                        .schema()
                        .leaves())
                .hasSize(1);
    }

    @Test
    void negativeNullCountIsUnknown() {
        byte[] file = edited(footer -> chunkOf(footer).setStatistics(new Statistics().setNull_count(-1)));

        assertThat(firstChunk(ours(file)).nullCount()).isEqualTo(UNKNOWN);
    }

    @ParameterizedTest
    @CsvSource({"PLAIN, RLE, false, false", "RLE_DICTIONARY, RLE, true, false", "PLAIN_DICTIONARY, PLAIN, true,"})
    void withoutPageCountsFallbackFollowsFromTheEncodings(
            Encoding one, Encoding other, boolean hasDictionary, Boolean fellBack) {
        Chunk chunk = firstChunk(ours(edited(footer -> chunkOf(footer).setEncodings(List.of(one, other)))));

        assertThat(chunk.hasDictionary()).isEqualTo(hasDictionary);
        assertThat(chunk.fellBack()).isEqualTo(fellBack);
    }

    @Test
    void dictionaryOffsetOfZeroIsNoDictionary() {
        Chunk chunk = firstChunk(ours(edited(footer -> chunkOf(footer).setDictionary_page_offset(0))));

        assertThat(chunk.hasDictionary()).isFalse();
        assertThat(chunk.dictionaryPageSize()).isEqualTo(UNKNOWN);
    }

    @Test
    void vOrderKeysAreFoundInAnyCase() {
        Footer parsed = ours(edited(footer -> footer.setKey_value_metadata(List.of(
                new KeyValue("com.microsoft.parquet.VOrder.Enabled").setValue("TRUE"),
                new KeyValue("com.microsoft.parquet.vorder.level").setValue("9"),
                new KeyValue("level").setValue("1")))));

        assertThat(parsed.isVOrdered()).isTrue();
        assertThat(parsed.vOrderLevel()).isEqualTo("9");
    }

    @Test
    void schemasWithTheSameLeavesDifferByRootNameAndConvertedType() {
        FileSchema plain = ours(edited(footer -> {})).schema();
        FileSchema renamed =
                ours(edited(footer -> footer.schema.get(0).setName("other"))).schema();
        FileSchema annotated = ours(edited(footer -> footer.schema.get(0).setConverted_type(ConvertedType.LIST)))
                .schema();

        assertThat(List.of(renamed, annotated))
                .allSatisfy(schema -> assertThat(schema.leaves()).isEqualTo(plain.leaves()))
                .doesNotContain(plain);
    }
}
