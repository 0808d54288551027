package io.pqax.collect;

import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.collect.TestRun.Result;
import io.pqax.collect.internal.plan.Step;
import io.pqax.format.fields.IssueFields;
import io.pqax.format.fields.TableFields;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A table whose reading runs out of heap. The clock, which each reading looks at, stands in for the allocation. */
class FullHeapTest {
    @TempDir
    Path lake;

    @TempDir
    Path scratch;

    @BeforeEach
    void writeTable() {
        TestTable.simple(lake.resolve("orders"));
    }

    @Test
    void aTableThatWasCrowdedOutIsReadAgain() {
        Result result = collectWithFullHeaps(1);

        assertThat(result.text(List.of(TableFields.SCHEMA, IssueFields.SCHEMA)))
                .isEqualTo(collectWithFullHeaps(0).text(List.of(TableFields.SCHEMA, IssueFields.SCHEMA)));
    }

    @Test
    void aTableThatDoesNotFitAloneIsAnIssueAndKeepsItsBytes() {
        Result result = collectWithFullHeaps(2);

        assertThat(result.values(IssueFields.SCHEMA, IssueFields.MESSAGE))
                .singleElement()
                .asString()
                .contains("-Xmx");
        assertThat(result.table("orders").get(TableFields.STORED_SIZE))
                .isEqualTo(collectWithFullHeaps(0).table("orders").get(TableFields.STORED_SIZE));
    }

    private Result collectWithFullHeaps(int times) {
        TestRun run = new TestRun(scratch.resolve("run" + times), new Source.Folder(lake));
        List<Step> steps = run.perform(TestRun.DISCOVER).next();
        AtomicInteger left = new AtomicInteger(times);
        run.onClockRead = () -> {
            if (left.getAndDecrement() > 0) {
                throw new OutOfMemoryError("Java heap space");
            }
        };
        steps.forEach(run::perform);
        assertThat(left).hasValueLessThanOrEqualTo(0);
        return run.assemble();
    }
}
