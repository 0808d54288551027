package io.pqax.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pqax.format.Field;
import io.pqax.format.Row;
import io.pqax.format.Rows;
import io.pqax.format.TableSchema;
import io.pqax.storage.LocalStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class NewColumnsTest {
    @TempDir
    Path temp;

    private Path out() {
        return temp.resolve("out");
    }

    /** Exports one row in which each column holds its own name and {@code night}; a column named blank is empty. */
    private Exported export(ExportFormat format, String table, String night, String... columns) {
        TableSchema schema = new TableSchema(table);
        List<Field<String>> fields =
                Stream.of(columns).map(name -> schema.text(name)).toList();
        Row row = new Rows(schema).add();
        fields.forEach(field -> row.set(field, field.name().equals("blank") ? "" : field.name() + ",\n" + night));
        ExportOptions options = ExportOptions.of(format).withExtraTables(footprint -> List.of(row.rows()));
        return new Exporter(new LocalStore(out()), options)
                .export(SmallFootprint.named(night, temp).file());
    }

    @ParameterizedTest
    @EnumSource
    void aTableOfOurOwnGainsColumnsAndKeepsItsRows(ExportFormat format) {
        export(format, "pqaz_extra", "1", "a", "c");
        export(format, "pqaz_extra", "2", "a", "c");

        assertThat(export(format, "pqaz_extra", "3", "a", "b", "c", "d").warnings())
                .isEmpty();

        ReadBack export = new ReadBack(out(), format);
        assertThat(export.texts("pqaz_extra", "c")).containsExactlyInAnyOrder("c,\n1", "c,\n2", "c,\n3");
        assertThat(export.texts("pqaz_extra", "b")).containsExactlyInAnyOrder("", "", "b,\n3");
        assertThat(new Exporter(new LocalStore(out()), ExportOptions.of(format)).footprintIds())
                .hasSize(3)
                .containsExactlyInAnyOrderElementsOf(export.texts("pqaz_extra", "footprintId"));
    }

    @ParameterizedTest
    @EnumSource
    void anExportThatDoesNotExistHoldsNoFootprintAndIsNotCreatedByAsking(ExportFormat format) {
        assertThat(new Exporter(new LocalStore(out()), ExportOptions.of(format)).footprintIds())
                .isEmpty();
        assertThat(out()).doesNotExist();
    }

    @ParameterizedTest
    @EnumSource(names = {"CSV", "DELTA"})
    void aTableOfTheReferenceNeverGainsOne(ExportFormat format) {
        export(format, "theirs", "1", "a");

        assertThatThrownBy(() -> export(format, "theirs", "2", "a", "b"))
                .isInstanceOf(LayoutException.class)
                .hasMessageContaining("theirs");
        assertThat(new ReadBack(out(), format).texts("tables", "name")).containsExactly("1");
    }

    @Test
    void csvKeepsAnEmptyTextApartFromANull() {
        export(ExportFormat.CSV, "pqaz_extra", "1", "blank");
        export(ExportFormat.CSV, "pqaz_extra", "2", "blank", "a");
        export(ExportFormat.CSV, "pqaz_extra", "3", "blank", "a", "b");

        assertThat(out().resolve("pqaz_extra.csv")).content().contains("Z,\"\",,\r\n");
    }

    @Test
    void aRewriteOfParquetFilesThatWasCutShortIsFinishedByTheNextExport() throws IOException {
        Path first = out().resolve("pqaz_extra/"
                + export(ExportFormat.PARQUET, "pqaz_extra", "1", "a").footprintId() + ".parquet");
        byte[] narrow = Files.readAllBytes(first);
        export(ExportFormat.PARQUET, "pqaz_extra", "2", "a", "added");
        byte[] wide = Files.readAllBytes(first);
        Files.setLastModifiedTime(Files.write(first, narrow), FileTime.fromMillis(0));

        export(ExportFormat.PARQUET, "pqaz_extra", "3", "a", "added");

        assertThat(new String(wide, UTF_8)).contains("added");
        assertThat(first).hasBinaryContent(wide);
    }
}
