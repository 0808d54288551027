package io.pqax.export.internal.delta;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.delta.kernel.Operation;
import io.delta.kernel.Snapshot;
import io.delta.kernel.utils.CloseableIterable;
import io.pqax.export.ExportFormat;
import io.pqax.export.ExportOptions;
import io.pqax.export.Exported;
import io.pqax.export.Exporter;
import io.pqax.export.ReadBack;
import io.pqax.export.SmallFootprint;
import io.pqax.export.WatchedStore;
import io.pqax.storage.LocalStore;
import io.pqax.storage.StorageException;
import io.pqax.storage.WritableStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

public class DeltaUpkeepTest {
    private static final ExportOptions DELTA = ExportOptions.of(ExportFormat.DELTA);

    @TempDir
    Path temp;

    private final List<SmallFootprint> exported = new ArrayList<>();
    private LocalStore store;
    private ReadBack export;

    public static void setProperty(ReadBack export, String table, String name, String value) {
        export.snapshot(table)
                .buildUpdateTableTransaction("test", Operation.MANUAL_UPDATE)
                .withTablePropertiesAdded(Map.of(name, value))
                .build(export.engine())
                .commit(export.engine(), CloseableIterable.emptyIterable());
    }

    @BeforeEach
    void exportOneFootprintAndCheckpointFilesAtEveryCommit() {
        store = new LocalStore(temp.resolve("out"));
        export = new ReadBack(temp.resolve("out"), ExportFormat.DELTA);
        exportNext(store, 0);
        setProperty(export, "files", "delta.checkpointInterval", "1");
    }

    private void exportNext(WritableStore into, int daysLater) {
        SmallFootprint footprint = SmallFootprint.named("t" + exported.size(), temp);
        exported.add(footprint);
        Clock clock = Clock.offset(Clock.systemUTC(), Duration.ofDays(daysLater));
        Exported result = new Exporter(into, DELTA, new UpkeepPolicy(2, 12, clock)).export(footprint.file());
        assertThat(result.warnings()).isEmpty();
    }

    private boolean hasTransaction(SmallFootprint footprint) {
        return export.snapshot("files")
                .getLatestTransactionVersion(export.engine(), "pqax:" + footprint.id())
                .isPresent();
    }

    @Test
    void twelveExportsLeaveFewFilesAndACheckpointInEveryTable() {
        while (exported.size() < 12) {
            exportNext(store, 0);
        }

        export.assertEachOnce(exported);
        assertThat(export.dataFiles("files")).as("three full files of 12 rows").hasSize(3);
        assertThat(export.dataFiles("footprints")).as("8 + 2 + 1 rows, then 1").hasSize(4);
        assertThat(export.names("footprints/_delta_log")).contains("_last_checkpoint");
        assertThat(new Exporter(store, DELTA).export(exported.get(0).file()).wasAlreadyThere())
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCompactionThatLosesToAnotherExportIsPlannedAgain(boolean rivalCompacts) {
        AtomicBoolean raced = new AtomicBoolean();
        SmallFootprint rival = SmallFootprint.named("rival", temp);
        UpkeepPolicy rivalPolicy = new UpkeepPolicy(rivalCompacts ? 2 : 99, 12, Clock.systemUTC());
        WritableStore racing = WatchedStore.of(store, (arguments, write) -> {
            boolean compacts =
                    arguments[1] instanceof byte[] commit && new String(commit, UTF_8).contains("\"remove\"");
            if (compacts && !raced.getAndSet(true)) {
                new Exporter(store, DELTA, rivalPolicy).export(rival.file());
            }
            return write.call();
        });

        exportNext(racing, 0);

        assertThat(raced).isTrue();
        exported.add(rival);
        export.assertEachOnce(exported);
        assertThat(export.dataFiles("files")).hasSize(2);
    }

    @Test
    void replacedFilesStayForTheirRetentionHoweverOldTheyAre() {
        exportNext(store, 20);
        exportNext(store, 26);
        assertThat(export.names("files")).hasSize(4);

        exportNext(store, 28);

        assertThat(export.names("files"))
                .as("of seven, the two replaced on day 20 are gone")
                .hasSize(5);
        export.assertEachOnce(exported);
    }

    @Test
    void aFileThatNoCommitNamesGoesOnlyAfterADayEvenWithoutRetention() {
        setProperty(export, "files", "delta.deletedFileRetentionDuration", "interval 0 seconds");
        store.put("files/pqaz-uploaded.snappy.parquet", new byte[1]);
        store.put("files/notes.txt", new byte[1]);

        exportNext(store, 0);
        assertThat(export.names("files")).contains("pqaz-uploaded.snappy.parquet");

        exportNext(store, 2);
        assertThat(export.names("files")).contains("notes.txt").doesNotContain("pqaz-uploaded.snappy.parquet");
    }

    @Test
    void logFilesBeforeAnExpiredCheckpointGoWithTheirChecksums() throws IOException {
        exportNext(store, 0);
        Snapshot checkpointed = export.snapshot("files");
        store.put("files/_delta_log/00000000000000000001.crc", new byte[1]);
        for (String name : export.names("files/_delta_log")) {
            Files.setLastModifiedTime(
                    store.path("files/_delta_log/" + name),
                    FileTime.from(Instant.now().minus(Duration.ofDays(31))));
        }

        exportNext(store, 0);

        assertThat(checkpointed.getVersion()).isEqualTo(3);
        assertThat(export.names("files/_delta_log").stream().map(name -> name.replaceFirst("^0+", "")))
                .containsExactly(
                        "3.checkpoint.parquet", "3.json", "4.checkpoint.parquet", "4.json", "_last_checkpoint");
        export.assertEachOnce(exported);
    }

    @Test
    void checkpointsDropTheTransactionsOfCompletedFootprintsButNotOfAHalfExportedOne() {
        SmallFootprint half = SmallFootprint.named("half", temp);
        WritableStore failing = WatchedStore.of(store, (arguments, write) -> {
            if (arguments[0].toString().startsWith("footprints/")) {
                throw new StorageException(StorageException.Reason.FAILED, "Gone.");
            }
            return write.call();
        });
        assertThatThrownBy(() -> new Exporter(failing, DELTA).export(half.file()))
                .hasMessage("Gone.");
        exportNext(store, 6);
        assertThat(hasTransaction(exported.get(0))).isTrue();

        exportNext(store, 8);

        assertThat(hasTransaction(exported.get(0))).isFalse();
        assertThat(hasTransaction(half)).isTrue();
        assertThat(new Exporter(store, DELTA).export(exported.get(0).file()).wasAlreadyThere())
                .isTrue();
        new Exporter(store, DELTA).export(half.file());
        exported.add(half);
        export.assertEachOnce(exported);
    }

    @Property(tries = 12, seed = "1")
    void twentyTargetsForThreeYearsStayUnderAThousandFilesAndRewriteARowFiveTimesAtMost(
            @ForAll @IntRange(min = 1, max = 25_000) int mostRows) {
        Random random = new Random(mostRows);
        List<Long> files = new ArrayList<>();
        long added = 0;
        long rewritten = 0;
        for (int footprint = 1; footprint <= 20 * 3 * 365; footprint++) {
            files.add(1L + random.nextInt(mostRows));
            added += files.get(files.size() - 1);
            while (footprint % 10 == 0) {
                List<Long> merge = UpkeepPolicy.DEFAULT.nextMerge(files, Long::longValue);
                if (merge.isEmpty()) {
                    break;
                }
                merge.forEach(files::remove);
                files.add(merge.stream().mapToLong(Long::longValue).sum());
                rewritten += files.get(files.size() - 1);
            }
            assertThat(files.size()).isLessThan(400);
        }
        assertThat(files.stream().mapToLong(Long::longValue).sum()).isEqualTo(added);
        assertThat(rewritten).isLessThanOrEqualTo(5 * added);
    }
}
