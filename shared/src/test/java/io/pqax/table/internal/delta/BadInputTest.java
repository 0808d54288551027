package io.pqax.table.internal.delta;

import static io.pqax.table.internal.delta.MemoryTable.logFile;
import static io.pqax.table.internal.delta.TestLog.OLD;
import static io.pqax.table.internal.delta.TestLog.VECTOR_LOCATOR;
import static io.pqax.table.internal.delta.TestLog.add;
import static io.pqax.table.internal.delta.TestLog.features;
import static io.pqax.table.internal.delta.TestLog.field;
import static io.pqax.table.internal.delta.TestLog.json;
import static io.pqax.table.internal.delta.TestLog.metadata;
import static io.pqax.table.internal.delta.TestLog.remove;
import static io.pqax.table.internal.delta.TestLog.removedAt;
import static io.pqax.table.internal.delta.TestLog.rows;
import static io.pqax.table.internal.delta.TestLog.vector;
import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.format.fields.labels.IssueCode;
import io.pqax.table.internal.Issue;
import io.pqax.table.internal.Snapshot;
import java.nio.charset.StandardCharsets;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadInputTest {
    private static final String[] ACTIONS = {
        features("'deletionVectors'"),
        metadata("'id'", "'delta.appendOnly':'true'", field("id")),
        add("a", rows(3), "'partitionValues':{'id':'1'}", vector("u", VECTOR_LOCATOR, 1, 2)),
        remove("b", removedAt(OLD))
    };
    private static final byte[] CHECKPOINT = TestCheckpoint.of(ACTIONS);

    static Stream<Named<String>> pastTheLimits() {
        return Stream.of(
                Named.of("a long string", "{'add':{'path':'" + "x".repeat(17 << 20) + "'}}"),
                Named.of("a long string that is skipped", "{'new':'" + "x".repeat(17 << 20) + "'}"),
                Named.of("many values", "{'add':{'tags':[" + "{},".repeat(600_000) + "{}]}}"),
                Named.of("deep nesting", "{'add':" + "[".repeat(10_000)),
                Named.of("a deep schema", metadata("", "", "{`type`:".repeat(10_000))));
    }

    @ParameterizedTest
    @MethodSource("pastTheLimits")
    void inputPastALimitIsRefusedByName(String action) {
        assertThat(new MemoryTable().create(action).snapshot().issues())
                .singleElement()
                .extracting(Issue::message)
                .asString()
                .contains("past the limits");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'add':secret}", "{'add':{'path':'secret'", "'secret'", "{'add':{'path':'secret'}}]"})
    void aDamagedCommitIsAnIssueThatQuotesNothing(String line) {
        Snapshot snapshot = new MemoryTable().create().commit(1, add("a"), line).snapshot();

        assertThat(snapshot.files()).isNull();
        assertThat(snapshot.issues())
                .containsExactly(new Issue(
                        IssueCode.DELTA_COMMIT_NOT_READ,
                        logFile(1, "json"),
                        "Commit 1 was not read. Line 2 is not "
                                + (line.startsWith("{") ? "valid JSON." : "an action.")));
    }

    @Property(tries = 600, seed = "11")
    void aMutatedLogGivesFilesOrAnIssue(@ForAll long seed, @ForAll boolean isCheckpoint) {
        Random random = new Random(seed);
        byte[] bytes = isCheckpoint
                ? CHECKPOINT.clone()
                : json(String.join("\n", ACTIONS)).getBytes(StandardCharsets.UTF_8);
        for (int left = 1 + random.nextInt(3); left > 0; left--) {
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
        }

        Snapshot snapshot = new MemoryTable()
                .put(logFile(0, isCheckpoint ? "checkpoint.parquet" : "json"), bytes)
                .snapshot();

        assertThat(snapshot.files() != null || !snapshot.issues().isEmpty()).isTrue();
    }
}
