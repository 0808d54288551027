package io.pqax.collect.internal.discover;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pqax.collect.CollectOptions;
import io.pqax.collect.Selection;
import io.pqax.collect.Source;
import io.pqax.collect.internal.listing.ListingProgress;
import io.pqax.fabric.WorkspaceNames;
import io.pqax.format.Depth;
import io.pqax.internal.Workers;
import io.pqax.storage.DfsServer;
import io.pqax.storage.LocalStore;
import io.pqax.storage.LoopbackServer;
import io.pqax.storage.Storage;
import io.pqax.storage.StorageException;
import io.pqax.storage.Traffic;
import io.pqax.storage.internal.WorkFolder;
import io.pqax.table.ReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the listing of a source costs, and how it goes on from step to step. */
class SharedListingTest {
    private static final int PAGE = 50;

    @TempDir
    Path root;

    @TempDir
    Path work;

    private DfsServer server;
    private String endpoint;
    private int filesPerSlice = CollectOptions.FILES_PER_SLICE;
    private List<String> items = List.of("A.Lakehouse");
    private int run;

    @BeforeEach
    void startServer() throws IOException {
        server = new DfsServer(root).set("page", PAGE);
        endpoint = server.endpoint();
    }

    @AfterEach
    void stopServer() {
        server.close();
    }

    @Test
    void smallTablesSharePages() {
        IntStream.range(0, 200).forEach(table -> table("t" + table, 1, 1));

        assertThat(listWhole().tables()).hasSize(200);
        // Five entries a table and Tables itself, and one look at what else the item holds.
        assertThat(server.takeCounts().get("requests")).isEqualTo(200 * 5 / PAGE + 1 + 1);
    }

    @Test
    void aLargeTableIsListedInParallelByItsPartitions() {
        table("large", 20, 2 * PAGE);
        server.set("latency", 50);

        assertThat(listWhole().tables().get(0).listed().fileCount()).isEqualTo(20 * 2 * PAGE + 1);

        Map<String, Long> counts = server.takeCounts();
        assertThat(counts.get("listings")).isBetween(41L, 55L);
        assertThat(counts.get("peak")).isGreaterThan(4);
    }

    @Test
    void manySmallPartitionsAndAFlatFolderStayOneChain() {
        table("many", 40, 4);
        table("flat", 1, 10 * PAGE);

        assertThat(listWhole().tables())
                .map(table -> table.listed().fileCount())
                .containsExactly(501L, 161L);
        assertThat(server.takeCounts().get("listings")).isLessThan(15 + 10);
    }

    @Test
    void oneLargerTableDoesNotSplitTheSmallOnesAfterIt() {
        table("a", 1, PAGE + 10);
        IntStream.range(0, 45).forEach(table -> table("t" + table, 1, 1));

        assertThat(listWhole().tables()).hasSize(46);
        assertThat(server.takeCounts().get("listings")).isLessThan(10);
    }

    @Test
    void aListingGoesOnInOtherProcessesAndAStepMayRunTwice() {
        table("large", 4, 2 * PAGE);
        ListedFiles atOnce = listWhole().tables().get(0).listed();
        run++;
        filesPerSlice = 1;

        int step = 0;
        for (; !lake().list(step).isDone(); step++) {
            assertThat(lake().list(step).isDone()).isFalse();
        }

        ListedFiles inSteps = lake().discover().tables().get(0).listed();
        assertThat(step).isGreaterThan(1);
        assertThat(inSteps.fileCount()).isEqualTo(atOnce.fileCount());
        assertThat(inSteps.digest()).isEqualTo(atOnce.digest());
    }

    @Test
    void theDigestChangesWithAnyFileOfItsTableAndNoOther() throws IOException {
        table("a", 2, 2);
        table("b", 2, 2);
        List<Long> before = digests();
        Path file = root.resolve("w/A.Lakehouse/Tables/a/p=0/0.parquet");

        Files.setLastModifiedTime(file, FileTime.fromMillis(0));
        List<Long> touched = digests();
        Files.move(file, file.resolveSibling("../p=1/moved.parquet"));
        List<Long> moved = digests();

        assertThat(List.of(before.get(0), touched.get(0), moved.get(0))).doesNotHaveDuplicates();
        assertThat(List.of(touched.get(1), moved.get(1))).containsOnly(before.get(1));
    }

    @Test
    void aPauseInMidListingIsComeBackToAndUntilThenNoTableLooksWhole() throws IOException {
        table("a", 1, 2 * PAGE);
        AtomicInteger requests = new AtomicInteger();
        try (LoopbackServer pausing =
                new LoopbackServer(call -> server.set("paused", requests.incrementAndGet() >= 2 && run == 0)
                        .answer(call))) {
            endpoint = pausing.endpoint();

            ListingProgress progress = lake().list(0);

            assertThat(progress.isDone()).isFalse();
            assertThat(progress.passingFailure()).contains("capacity is paused");
            Discovered givenUp = lake().discover();
            assertThat(givenUp.passingFailures()).isPositive();
            assertThat(givenUp.tables())
                    .singleElement()
                    .extracting(TableRef::listed)
                    .isNull();

            requests.set(Integer.MIN_VALUE);
            assertThat(lake().list(1)).isEqualTo(ListingProgress.DONE);
            assertThat(lake().discover().issues()).isEmpty();
            assertThat(lake().discover().tables().get(0).listed().fileCount()).isEqualTo(2 * PAGE + 1);
        }
    }

    @Test
    void aFolderThatNeverAnswersHoldsUpNoOther() throws IOException {
        List.of("a", "broken", "c").forEach(name -> table(name, 1, 1));
        try (LoopbackServer failing = new LoopbackServer(call -> {
            String folder = call.query("directory");
            boolean meetsIt = folder.contains("broken")
                    || (call.query("recursive").equals("true") && !folder.contains("Tables/"));
            return meetsIt
                    ? new LoopbackServer.Answer(404, "").with("x-ms-error-code", "CapacityNotActive")
                    : server.answer(call);
        })) {
            endpoint = failing.endpoint();
            items = List.of();

            assertThat(lake().list(0).isDone()).isFalse();
            assertThat(lake().list(1).isDone()).isFalse();

            Discovered found = lake().discover();
            assertThat(found.tables()).map(table -> table.listed() != null).containsExactly(true, false, true);
            assertThat(found.passingFailures()).isZero();
        }
    }

    @Test
    void aPausedCapacityIsAPassingFailureAndNoMissingItem() {
        table("a", 1, 1);
        server.set("paused", true);

        assertThatThrownBy(() -> lake().list(0))
                .isInstanceOfSatisfying(
                        StorageException.class,
                        failure -> assertThat(failure.isPassing()).isTrue())
                .hasMessageContaining("capacity is paused");
    }

    @Test
    void aListingThatGoesRoundInCirclesEndsAndIsNamed() throws IOException {
        AtomicInteger requests = new AtomicInteger();
        try (LoopbackServer circling = new LoopbackServer(call -> new LoopbackServer.Answer(200, "{\"paths\":[]}")
                .with("x-ms-continuation", "page" + requests.incrementAndGet() % 5))) {
            endpoint = circling.endpoint();

            assertThat(listWhole().issues()).singleElement().asString().contains("circles");
        }
    }

    private List<Long> digests() {
        run++;
        return listWhole().tables().stream()
                .map(table -> table.listed().digest())
                .toList();
    }

    private Discovered listWhole() {
        assertThat(lake().list(0)).isEqualTo(ListingProgress.DONE);
        return lake().discover();
    }

    /** A new one each time, as in another process. */
    private Lake lake() {
        return Lake.of(
                new Source.Workspace(endpoint, "w", items),
                new CollectOptions(Depth.SUMMARY, ReadOptions.DEFAULT, false, 0, Selection.EVERYTHING, filesPerSlice),
                new Storage(() -> DfsServer.credential(DfsServer.TOKEN), new Traffic(32)),
                WorkFolder.shared(new LocalStore(work.resolve("run" + run))),
                new Workers(4),
                Clock.systemUTC(),
                WorkspaceNames.UNKNOWN);
    }

    private void table(String name, int partitions, int filesEach) {
        LocalStore table = new LocalStore(root.resolve("w/A.Lakehouse/Tables/" + name));
        table.put("_delta_log/00000000000000000000.json", new byte[1]);
        IntStream.range(0, partitions * filesEach)
                .forEach(file -> table.put("p=" + file % partitions + "/" + file + ".parquet", new byte[1]));
    }
}
