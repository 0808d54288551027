package io.pqax.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.format.internal.json.JsonReader;
import io.pqax.format.internal.json.PartParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValidatorTest {
    @TempDir
    Path folder;

    @Test
    void aTypedFootprintIsValid() throws IOException {
        assertThat(codes(Footprints.typed())).isEmpty();
    }

    @ParameterizedTest(name = "{1} as {2} gives {3}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            manifest.json | 'groups'      | 'gro ups'        | container.partName manifest.partMissing
            files.json    | 10            | NaN              | json.invalid
            files.json    | 10            | 010              | json.invalid
            files.json    | {'files'      | \uFEFF{'files'   | json.bom
            files.json    | 'id':         | 'id':[9],'id':   | json.duplicateMember
            groups        | [4,4]         | [4.0,4]          | json.integer
            groups        | [4,4]         | [9007199254740992,4] | json.integerRange
            summary.json  | .000Z         | Z                | json.timestamp
            chunks        | 'PLAIN'       | null             | json.type
            manifest.json | 'level':2     | 'level':null     | manifest.required
            manifest.json | 'pqax'        | 'vpax'           | manifest.format
            manifest.json | 0.2           | 1.0              | manifest.versionUnknown
            manifest.json | 0.2           | 0.2.1            | manifest.formatVersion
            manifest.json | 'summary.json' | 'other.json'    | manifest.firstPart manifest.partMissing
            manifest.json | 'groups'      | 'groups','tables':{'rowGroups':2}},{'name':'groups' | manifest.duplicatePart
            files.json    | {'files'      | {'x_a':{},'files' | part.tables part.singleTable
            files.json    | 'files'       | 'sources'        | part.tables part.kind table.required
            manifest.json | 'files':2     | 'files':250001   | part.tooLarge part.rowCount
            files.json    | [10,20]       | [10]             | part.rowCount
            groups        | [4,4]         | [4,null]         | table.required
            groups        | 'id':[1,2]    | 'id':[1,1]       | table.idUnique table.reference
            chunks        | [1,2]         | [1,3]            | table.reference
            summary.json  | Column chunks | Summary          | depth.files depth.rowGroups depth.columnChunks
            summary.json  | 'fileCount':[2] | 'fileCount':[3] | totals.fileCount
            files.json    | 20            | 21               | totals.fileSize
            summary.json  | 'rowGroupCount':[2] | 'rowGroupCount':[1] | totals.rowGroupCount
            summary.json  | [11]          | [12]             | totals.compressedSize
            summary.json  | [ 11 ]        | [12]             | totals.columnCompressedSize
            """)
    void aBrokenRuleIsReportedUnderItsCode(String entry, String text, String replacement, String codes)
            throws IOException {
        assertThat(codes(Footprints.typed(entry, text, replacement))).containsExactlyInAnyOrder(codes.split(" "));
    }

    @Test
    void anUnknownFileSizeLeavesTheTotalUncheckedAndOurOwnFieldsAreNotValidated() throws IOException {
        assertThat(codes(Footprints.typed("files.json", "20", "null"))).isEmpty();
        assertThat(codes(Footprints.typed("summary.json", "'fileCount'", "'pqaz_reclaimableSize':['x'],'fileCount'")))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"8, 1, container.encrypted", "10, 12, container.method", "16, 0, json.invalid", "27, 64, json.invalid"})
    void aChangedDirectoryEntryIsReported(int offset, byte value, String code) throws IOException {
        byte[] bytes = Files.readAllBytes(Footprints.zip(folder.resolve("f"), Footprints.typed()));
        bytes[new String(bytes, ISO_8859_1).lastIndexOf("PK\1\2") + offset] = value;

        assertThat(Footprints.codes(Files.write(folder.resolve("f"), bytes))).containsExactly(code);
    }

    @Test
    void entriesThatDifferOnlyInCaseCollideAndAListIsNoPart() throws IOException {
        Map<String, String> entries = Footprints.typed();
        entries.put("CHUNKS", "");
        entries.put("chunks", "[]");

        assertThat(codes(entries)).containsExactly("container.caseCollision", "json.topLevel");
    }

    @Test
    void inputPastALimitIsRefusedByName() throws IOException {
        assertThat(message(IntStream.range(0, PartParser.MAX_MEMBERS)
                        .mapToObj(i -> "],'x_" + i + "':[")
                        .collect(Collectors.joining())))
                .contains("10000 tables and fields");
        assertThat(message("[".repeat(10_000))).contains("nested deeper than the limit of 200");
        assertThat(message("1".repeat(1001))).contains("limit of 1000 digits");
        assertThat(message("0,".repeat(PartParser.MAX_DETAIL_ROWS) + "0")).contains("limit of 1000000 rows");
        assertThat(message("[" + "0,".repeat(JsonReader.MAX_ELEMENTS_OF_A_VALUE) + "0]"))
                .contains("over 1000000 elements");
        assertThat(message("'" + "x".repeat(JsonReader.MAX_STRING_LENGTH + 1) + "'"))
                .contains("limit of 16 MiB");
    }

    @Test
    void aZipThatStatesAHugeExpansionIsRefusedUnread() throws IOException {
        byte[] bytes = Files.readAllBytes(Footprints.zip(folder.resolve("f"), Footprints.typed()));
        bytes[new String(bytes, ISO_8859_1).lastIndexOf("PK\1\2") + 27] = 16;

        assertThat(Validator.check(Files.write(folder.resolve("f"), bytes)).issues())
                .singleElement()
                .asString()
                .contains("200 times its size", "[part chunks]");
    }

    @Test
    void damagedOrCutBytesGiveIssuesOrARefusalAndNoOtherFailure() throws IOException {
        byte[] valid = Files.readAllBytes(Footprints.zip(folder.resolve("f"), Footprints.typed()));
        Random random = new Random(7);
        for (int i = 0; i < 600; i++) {
            byte[] bytes = Arrays.copyOf(valid, i % 10 == 0 ? 1 + random.nextInt(valid.length) : valid.length);
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            Path file = Files.write(folder.resolve("f"), bytes);
            boolean isValid = Validator.check(file).isValid();
            try (FootprintReader reader = FootprintReader.open(file)) {
                PqaxTables.TABLES.forEach(reader::rows);
            } catch (FootprintException refused) {
                assertThat(isValid).as(refused.getMessage()).isFalse();
            }
        }
    }

    private String message(String fileSizes) throws IOException {
        Path file = Footprints.zip(folder.resolve("f"), Footprints.typed("files.json", "10,20", fileSizes));
        return Validator.check(file).issues().toString();
    }

    private List<String> codes(Map<String, String> entries) throws IOException {
        return Footprints.codes(Footprints.zip(folder.resolve("f"), entries));
    }
}
