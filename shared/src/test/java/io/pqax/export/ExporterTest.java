package io.pqax.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pqax.format.Field;
import io.pqax.format.FootprintException;
import io.pqax.format.Rows;
import io.pqax.format.TableSchema;
import io.pqax.storage.LocalStore;
import io.pqax.storage.WritableStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExporterTest {
    @TempDir
    Path temp;

    private Path out() {
        return temp.resolve("out");
    }

    private Exported export(String tableName, ExportOptions options) {
        return new Exporter(new LocalStore(out()), options)
                .export(SmallFootprint.named(tableName, temp).file());
    }

    private Exported export(String tableName, ExportFormat format) {
        return export(tableName, ExportOptions.of(format));
    }

    @ParameterizedTest
    @ValueSource(strings = {"=1+1", "+1", "-1", "-A1", "@SUM(A1)", "\t=1", "\r=1"})
    void aNameLikeAFormulaGetsAnApostropheInCsvWhileNumbersStayBare(String name) {
        export(name, ExportFormat.CSV);

        ReadBack csv = new ReadBack(out(), ExportFormat.CSV);
        assertThat(csv.texts("tables", "name")).containsExactly("'" + name);
        assertThat(csv.texts("tables", "snapshotId")).containsExactly("-42");
        assertThat(csv.texts("files", "fileSize")).containsExactly("0", "-1", "-2");
    }

    @Test
    void deltaCutsALongTextForDirectLakeButNeverWithinACharacter() {
        export("=" + "x".repeat(32_762) + "\uD83D\uDE00", ExportFormat.DELTA);

        assertThat(new ReadBack(out(), ExportFormat.DELTA).texts("tables", "name"))
                .containsExactly("=" + "x".repeat(32_762));
    }

    @Test
    void aTargetAndExtraTablesComeBeforeFootprintsAndNanIsNull() {
        TableSchema schema = new TableSchema("pqaz_extra");
        Field<Double> gain = schema.number("gain");
        Rows extra = new Rows(schema);
        Stream.of(Double.NaN, 2.5e-5, Double.POSITIVE_INFINITY)
                .forEach(value -> extra.add().set(gain, value));

        Exported result = export(
                "a",
                ExportOptions.of(ExportFormat.CSV)
                        .withoutDetails()
                        .withTarget("sales")
                        .withExtraTables(footprint -> List.of(extra)));

        assertThat(result.rowCounts().keySet())
                .containsExactly(
                        "tables", "tableMeasures", "collectionMeasures", "pqaz_extra", "pqaz_targets", "footprints");
        ReadBack csv = new ReadBack(out(), ExportFormat.CSV);
        assertThat(csv.texts("pqaz_extra", "gain")).containsExactly("", "2.5e-05", "");
        assertThat(csv.texts("pqaz_targets", "target")).containsExactly("sales");
    }

    @ParameterizedTest
    @EnumSource
    void aBrokenPartIsRefusedAndNothingIsWritten(ExportFormat format) throws IOException {
        Path broken = temp.resolve("broken.pqax");
        try (ZipFile whole = new ZipFile(SmallFootprint.named("a", temp).file().toFile());
                ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(broken))) {
            for (ZipEntry entry : Collections.list(whole.entries())) {
                zip.putNextEntry(new ZipEntry(entry.getName()));
                zip.write(whole.getInputStream(entry).readNBytes(entry.getName().equals("files.json") ? 20 : 10_000));
            }
        }

        assertThatThrownBy(() -> new Exporter(new LocalStore(out()), ExportOptions.of(format)).export(broken))
                .isInstanceOf(FootprintException.class)
                .hasMessageContaining("files.json");
        assertThat(out()).doesNotExist();
    }

    @ParameterizedTest
    @EnumSource(names = {"PARQUET", "DELTA"})
    void parquetAndDeltaRefuseEachOthersFolderButShareItWithCsv(ExportFormat first) {
        ExportFormat second = first == ExportFormat.DELTA ? ExportFormat.PARQUET : ExportFormat.DELTA;
        export("a", first);

        assertThatThrownBy(() -> export("b", second))
                .isInstanceOf(LayoutException.class)
                .hasMessageContaining("export with --format " + first.label());
        assertThat(export("b", ExportFormat.CSV).wasAlreadyThere()).isFalse();
        assertThat(new ReadBack(out(), first).names("tables")).hasSize(1);
    }

    @Test
    void aCsvFileWithOtherColumnsIsRefusedAndNothingIsWritten() {
        new LocalStore(out()).put("files.csv", "a,b\r\n".getBytes(UTF_8));

        assertThatThrownBy(() -> export("a", ExportFormat.CSV))
                .isInstanceOf(LayoutException.class)
                .hasMessageStartingWith("files.csv has other columns");
        assertThat(new ReadBack(out(), ExportFormat.CSV).names("")).containsExactly("files.csv");
    }

    @Test
    void aCsvFileSavedWithLineFeedsAndNoLastOneIsAppendedToButOneWithAByteOrderMarkIsNamed() throws IOException {
        export("a", ExportFormat.CSV);
        Path files = out().resolve("files.csv");
        Files.writeString(files, Files.readString(files).replace("\r\n", "\n").strip());

        export("b", ExportFormat.CSV);
        assertThat(new ReadBack(out(), ExportFormat.CSV).texts("files", "id"))
                .containsExactly("1", "2", "3", "1", "2", "3");

        Files.writeString(files, "\uFEFF" + Files.readString(files));
        assertThatThrownBy(() -> export("c", ExportFormat.CSV))
                .hasMessageContaining("files.csv starts with a byte order mark");
    }

    @Test
    void csvIntoAStoreThatIsNotLocalIsRefused() {
        WritableStore remote = WatchedStore.of(new LocalStore(out()), (arguments, write) -> write.call());

        assertThatThrownBy(() -> new Exporter(remote, ExportOptions.of(ExportFormat.CSV))
                        .export(SmallFootprint.named("a", temp).file()))
                .hasMessageContaining("CSV needs a local folder");
    }
}
