package io.pqax.collect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pqax.collect.TestRun.Result;
import io.pqax.collect.internal.plan.Step;
import io.pqax.collect.internal.plan.StepOutcome;
import io.pqax.format.Depth;
import io.pqax.format.PqaxTables;
import io.pqax.storage.DfsServer;
import io.pqax.storage.LoopbackServer;
import io.pqax.storage.RetryPolicy;
import io.pqax.storage.TestCertificate;
import io.pqax.storage.Traffic;
import io.pqax.table.ReadOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutageTest {
    private static final int TABLES = 20;
    private static final RetryPolicy QUICK =
            new RetryPolicy(2, Duration.ofMillis(2), Duration.ofSeconds(30), Duration.ofSeconds(30));

    @TempDir
    Path root;

    @TempDir
    Path scratch;

    private final List<Duration> pauses = new ArrayList<>();
    private volatile Pattern failing = Pattern.compile("(?!)");
    private int pausesUntilRecovery = Integer.MAX_VALUE;
    private DfsServer storage;
    private LoopbackServer front;
    private TestRun run;

    @BeforeEach
    void serveTheLake() throws IOException {
        for (int table = 0; table < TABLES; table++) {
            TestTable.create(root.resolve("w/A.Lakehouse/Tables/t%02d".formatted(table)))
                    .add("one.parquet", 3)
                    .add("two.parquet", 4)
                    .commit();
        }
        TestTable.simple(root.resolve("w/B.Lakehouse/Tables/other"));
        storage = new DfsServer(root);
        front = new LoopbackServer(
                TestCertificate.trustedHere(),
                call -> failing.matcher(call.uri()).find() ? new LoopbackServer.Answer(500, "") : storage.answer(call));
        run = new TestRun(scratch, new Source.Workspace(front.endpoint(), "w", List.of()));
        run.traffic = new Traffic(4, null, QUICK);
        run.progress = new Collector.Progress() {
            @Override
            public void waiting(Duration pause, String cause) {
                pauses.add(pause);
                if (pauses.size() == pausesUntilRecovery) {
                    failing = Pattern.compile("(?!)");
                }
            }
        };
    }

    @AfterEach
    void stop() {
        front.close();
        storage.close();
    }

    @ParameterizedTest
    @CsvSource({"json$,20000", "parquet$,20000", "parquet$,1", "B.Lakehouse,20000"})
    void anOutageThatEndsLeavesNoTrace(String requests, int filesPerSlice) {
        run.options = new CollectOptions(
                Depth.COLUMN_CHUNKS, ReadOptions.DEFAULT, false, 0, Selection.EVERYTHING, filesPerSlice);
        Result calm = run.collect();
        failing = Pattern.compile(requests);
        pausesUntilRecovery = 4;

        Result troubled = run.collect();

        assertThat(pauses).hasSizeGreaterThanOrEqualTo(4);
        assertThat(troubled.text(PqaxTables.TABLES)).isEqualTo(calm.text(PqaxTables.TABLES));
        assertThat(troubled.collected().refusal()).isNull();
    }

    @Test
    void theCollectionComesBackForTenMinutesByDefault() {
        Duration waited = Duration.ZERO;
        for (Step step = TestRun.DISCOVER; step.mayWait(); ) {
            StepOutcome putOff = step.putOff(RetryPolicy.DEFAULT, "down");
            waited = waited.plusMillis(putOff.pauseMillis());
            step = putOff.next().get(0);
        }

        assertThat(waited).isBetween(Duration.ofMinutes(10), Duration.ofMinutes(11));
    }

    @Test
    void oneTableInTwentyOneMayStayUnread() {
        failing = Pattern.compile("t07/.*json$");

        Collected collected = run.collect().collected();

        assertThat(pauses).hasSize(10);
        assertThat(collected.tablesRead()).isEqualTo(TABLES);
        assertThat(collected.outage().tables()).isEqualTo(1);
        assertThat(collected.refusal()).isNull();
    }

    @ParameterizedTest
    @CsvSource({
        "t0[78]/.*json$,2 of 21 tables could not be read",
        "t0[78]/.*parquet$,2 of 21 tables could not be read",
        "B.Lakehouse,Folders could not be listed"
    })
    void moreThanThatFailsTheRunAndSaysWhy(String requests, String reason) {
        failing = Pattern.compile(requests);

        assertThat(run.collect().collected().refusal()).startsWith(reason).contains("500");
    }

    @Test
    void aDenialIsNotWaitedFor() {
        storage.set("deny", "Tables/t0.*json");

        Collected collected = run.collect().collected();

        assertThat(pauses).isEmpty();
        assertThat(collected.tablesRead()).isEqualTo(11);
        assertThat(collected.refusal()).isNull();
    }

    @Test
    void onlyARunThatNobodyWatchesWaitsForASourceThatIsDownFromTheStart() {
        failing = Pattern.compile("");

        assertThatThrownBy(run::collect).hasMessageStartingWith("The source could not be listed.");
        assertThat(pauses).isEmpty();
        assertThat(run.perform(TestRun.DISCOVER).outage()).contains("500");
    }
}
