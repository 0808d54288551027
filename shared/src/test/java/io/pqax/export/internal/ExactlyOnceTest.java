package io.pqax.export.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pqax.export.ExportFormat;
import io.pqax.export.ExportOptions;
import io.pqax.export.Exported;
import io.pqax.export.Exporter;
import io.pqax.export.LayoutException;
import io.pqax.export.ReadBack;
import io.pqax.export.SmallFootprint;
import io.pqax.export.WatchedStore;
import io.pqax.export.internal.csv.CsvDestination;
import io.pqax.export.internal.csv.CsvJournal;
import io.pqax.export.internal.delta.DeltaUpkeepTest;
import io.pqax.export.internal.delta.UpkeepPolicy;
import io.pqax.format.FootprintReader;
import io.pqax.internal.Workers;
import io.pqax.storage.LocalStore;
import io.pqax.storage.StorageException;
import io.pqax.storage.WritableStore;
import io.pqax.storage.internal.TemporaryFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Clock;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ExactlyOnceTest {
    /** Merges as soon as a table has two files. */
    private static final UpkeepPolicy EAGER = new UpkeepPolicy(2, 1_000, Clock.systemUTC());

    @TempDir
    Path temp;

    private SmallFootprint footprint(String tableName) {
        return SmallFootprint.named(tableName, temp);
    }

    private static Exporter exporter(Path folder, ExportFormat format) {
        return new Exporter(new LocalStore(folder), ExportOptions.of(format));
    }

    @ParameterizedTest
    @EnumSource
    void aRepeatWritesNothing(ExportFormat format) {
        SmallFootprint footprint = footprint("a");
        Exporter exporter = exporter(temp.resolve("out"), format);

        assertThat(exporter.export(footprint.file()).rowCounts()).isEqualTo(SmallFootprint.ROW_COUNTS);
        assertThat(exporter.export(footprint.file()).wasAlreadyThere()).isTrue();
        new ReadBack(temp.resolve("out"), format).assertEachOnce(List.of(footprint));
    }

    @ParameterizedTest
    @EnumSource
    void eightExportsOfTwoFootprintsAtOnceAddEachOnce(ExportFormat format) {
        List<SmallFootprint> footprints = List.of(footprint("a"), footprint("b"));
        Exporter exporter = exporter(temp.resolve("out"), format);

        List<Exported> results = new Workers(8)
                .map(
                        IntStream.range(0, 8).boxed().toList(),
                        index -> exporter.export(footprints.get(index % 2).file()));

        assertThat(results).filteredOn(result -> !result.wasAlreadyThere()).hasSize(2);
        new ReadBack(temp.resolve("out"), format).assertEachOnce(footprints);
    }

    @ParameterizedTest
    @CsvSource({"PARQUET, false, 5", "PARQUET, true, 5", "DELTA, false, 10", "DELTA, true, 10"})
    void aCrashAtEachWriteThenAnotherFootprintThenARetryLeavesEveryRowOnce(
            ExportFormat format, boolean writeLands, int writes) {
        SmallFootprint crashing = footprint("a");
        SmallFootprint between = footprint("b");
        for (int fatal = 1; fatal <= writes; fatal++) {
            Path folder = temp.resolve("out" + fatal);
            Exporter doomed = new Exporter(crashingAt(fatal, writeLands, folder), ExportOptions.of(format));

            assertThatThrownBy(() -> doomed.export(crashing.file()))
                    .isInstanceOf(StorageException.class)
                    .hasMessage("Gone.");
            exporter(folder, format).export(between.file());
            Exported retry = exporter(folder, format).export(crashing.file());

            assertThat(retry.wasAlreadyThere()).isEqualTo(writeLands && fatal == writes);
            new ReadBack(folder, format).assertEachOnce(List.of(crashing, between));
        }
    }

    @Test
    void aCrashAtEachWriteOfTheUpkeepIsAWarningAndTheNextExportMakesUpForIt() {
        List<SmallFootprint> footprints = List.of(footprint("a"), footprint("b"), footprint("c"));
        ExportOptions delta = ExportOptions.of(ExportFormat.DELTA);
        // After the export's ten writes: the merged file, its commit, the checkpoint and the pointer to it.
        for (int fatal = 11; fatal <= 14; fatal++) {
            Path folder = temp.resolve("out" + fatal);
            ReadBack export = new ReadBack(folder, ExportFormat.DELTA);
            exporter(folder, ExportFormat.DELTA).export(footprints.get(0).file());
            DeltaUpkeepTest.setProperty(export, "files", "delta.checkpointInterval", "1");

            Exported crashed = new Exporter(crashingAt(fatal, false, folder), delta, EAGER)
                    .export(footprints.get(1).file());
            Exported next = new Exporter(new LocalStore(folder), delta, EAGER)
                    .export(footprints.get(2).file());

            assertThat(crashed.warnings())
                    .isNotEmpty()
                    .allMatch(text -> text.matches("The table files was not .*: Gone."));
            assertThat(next.warnings()).isEmpty();
            assertThat(export.dataFiles("files")).hasSize(2);
            export.assertEachOnce(footprints);
        }
    }

    @Test
    void aCsvAppendCutAnywhereThenAnotherFootprintThenARetryLeavesEveryRowOnce() throws IOException {
        SmallFootprint earlier = footprint("a");
        SmallFootprint crashing = footprint("b");
        SmallFootprint between = footprint("c");
        for (int table = 0; table < SmallFootprint.ROW_COUNTS.size(); table++) {
            for (int percent : new int[] {0, 20, 40, 60, 99, 100}) {
                Path folder = temp.resolve("out" + table + "-" + percent);
                Exporter exporter = exporter(folder, ExportFormat.CSV);
                SmallFootprint first = percent % 40 == 0 ? earlier : between;
                if (first == earlier) {
                    exporter.export(earlier.file());
                }

                crashCsv(crashing, folder, table, percent);
                exporter.export(between.file());
                exporter.export(crashing.file());

                new ReadBack(folder, ExportFormat.CSV)
                        .assertEachOnce(
                                Stream.of(first, crashing, between).distinct().toList());
                assertThat(folder.resolve(CsvJournal.NAME)).doesNotExist();
            }
        }
    }

    @Test
    void rowsThatAnotherProgramAddedAfterACsvCrashAreNotCutOff() throws IOException {
        Path folder = temp.resolve("out");
        SmallFootprint crashing = footprint("a");
        crashCsv(crashing, folder, 1, 100);
        Files.writeString(folder.resolve("footprints.csv"), "footprintId\r\n" + "0".repeat(64) + "\r\n");
        long length = Files.size(folder.resolve("files.csv"));

        assertThatThrownBy(() -> exporter(folder, ExportFormat.CSV).export(crashing.file()))
                .isInstanceOf(LayoutException.class)
                .hasMessageContainingAll(crashing.id(), "another program has added rows");
        assertThat(folder.resolve("files.csv")).hasSize(length);
    }

    /** Like a process that dies: no write happens after the fatal one. */
    private static WritableStore crashingAt(int fatal, boolean writeLands, Path folder) {
        AtomicInteger writes = new AtomicInteger();
        return WatchedStore.of(new LocalStore(folder), (arguments, write) -> {
            int number = writes.incrementAndGet();
            if (number < fatal) {
                return write.call();
            }
            if (number == fatal && writeLands) {
                write.call();
            }
            throw new StorageException(StorageException.Reason.FAILED, "Gone.");
        });
    }

    /** Fails an export at one table by taking its scratch file away, then appends a part of that file by hand. */
    private static void crashCsv(SmallFootprint footprint, Path folder, int table, int percent) throws IOException {
        CsvDestination destination = new CsvDestination(new LocalStore(folder));
        try (TemporaryFolder scratch = new TemporaryFolder("pqax-export-");
                FootprintReader reader = FootprintReader.open(footprint.file());
                Staging staging = new Staging(new FootprintKey(footprint.id(), 0L), destination, scratch)) {
            ExportContent.of(reader, "x.pqax", ExportOptions.of(ExportFormat.CSV))
                    .forEach(source -> source.forEachPart(staging::add));
            List<StagedTable> staged = staging.finish();
            byte[] rows = Files.readAllBytes(staged.get(table).file());
            Files.delete(staged.get(table).file());

            assertThatThrownBy(() -> destination.add(List.of(new StagedFootprint(footprint.id(), staged))))
                    .hasMessageContaining("Cannot write the CSV export");
            Path file = folder.resolve(staged.get(table).name() + ".csv");
            Files.write(file, Arrays.copyOf(rows, rows.length * percent / 100), StandardOpenOption.APPEND);
        }
    }
}
