package io.pqax.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pqax.format.fields.ChunkFields;
import io.pqax.format.fields.FileFields;
import io.pqax.format.fields.RowGroupFields;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FootprintReaderTest {
    @TempDir
    Path folder;

    @Test
    void wrongTypesReadAsNullAndTheLongestArrayGivesTheRows() throws IOException {
        try (FootprintReader reader =
                open(Footprints.typed("files.json", "[10,20]", "['x',20.0,1.5],'path':7,'later':[1,2,3,4]"))) {
            assertThat(reader.rows(FileFields.SCHEMA).stream().map(file -> file.get(FileFields.FILE_SIZE)))
                    .containsExactly(null, 20L, null, null);
        }
    }

    @Test
    void equalListsAreOneObject() throws IOException {
        try (FootprintReader reader = open(Footprints.typed("chunks", ",['PLAIN']", ",[ 'PLAIN' ]"))) {
            Rows chunks = reader.rows(ChunkFields.SCHEMA);

            assertThat(chunks.get(0, ChunkFields.ENCODINGS))
                    .containsExactly("PLAIN")
                    .isSameAs(chunks.get(1, ChunkFields.ENCODINGS));
        }
    }

    @Test
    void aBrokenPartFailsOnlyItsTableAndIsNotQuoted() throws IOException {
        try (FootprintReader reader = open(Footprints.typed("files.json", "10", "secret"))) {
            assertThat(reader.rows(RowGroupFields.SCHEMA).size()).isEqualTo(2);
            assertThatThrownBy(() -> reader.rows(FileFields.SCHEMA))
                    .isInstanceOf(FootprintException.class)
                    .hasMessageContaining("files.json")
                    .hasMessageNotContaining("secret");
        }
    }

    @Test
    void aSummaryThatIsAbsentOrNoObjectReadsAsEmpty() throws IOException {
        Map<String, String> entries = Footprints.typed();
        entries.put("summary.json", "[1]");
        try (FootprintReader reader = open(entries)) {
            assertThat(reader.summary().tables()).isEmpty();
        }
        entries.remove("summary.json");
        try (FootprintReader reader = open(entries)) {
            assertThat(reader.summary().tables()).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "manifest.json, pqax, vpax, not a PQAX footprint",
        "manifest.json, 0.2, 1.0, version is 1.0",
        "summary.json, 30, 3 0, summary.json cannot be read"
    })
    void anotherFormatOrABrokenSummaryIsRefused(String entry, String text, String replacement, String message) {
        assertThatThrownBy(() -> open(Footprints.typed(entry, text, replacement)))
                .isInstanceOf(FootprintException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aPackageGivesItsEmbeddedFootprintAndThatFilesId() throws Exception {
        byte[] inner = Files.readAllBytes(Footprints.zip(folder.resolve("inner"), Footprints.typed()));
        Path outer = Footprints.embed(folder.resolve("model.vpax"), "FOOTPRINT.pqax", inner);

        try (FootprintReader reader = FootprintReader.open(outer)) {
            assertThat(reader.embeddedPart()).isEqualTo("FOOTPRINT.pqax");
            assertThat(reader.rows(FileFields.SCHEMA).size()).isEqualTo(2);
            assertThat(reader.footprintId())
                    .isEqualTo(HexFormat.of()
                            .formatHex(MessageDigest.getInstance("SHA-256").digest(inner)));
        }
        assertThatThrownBy(() -> FootprintReader.open(outer, "other")).hasMessageContaining("no part named other");
        assertThat(Validator.check(outer, "other").issues())
                .extracting(Violation::code)
                .containsExactly("embedded.partMissing");
    }

    private FootprintReader open(Map<String, String> entries) throws IOException {
        return FootprintReader.open(Footprints.zip(folder.resolve("f"), entries));
    }
}
