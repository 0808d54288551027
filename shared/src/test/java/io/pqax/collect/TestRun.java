package io.pqax.collect;

import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.collect.internal.plan.Effort;
import io.pqax.collect.internal.plan.Step;
import io.pqax.collect.internal.plan.StepOutcome;
import io.pqax.collect.internal.steps.CollectionSteps;
import io.pqax.format.Field;
import io.pqax.format.FootprintReader;
import io.pqax.format.PqaxTables;
import io.pqax.format.Row;
import io.pqax.format.RowSet;
import io.pqax.format.TableSchema;
import io.pqax.format.fields.TableFields;
import io.pqax.storage.DfsServer;
import io.pqax.storage.LocalStore;
import io.pqax.storage.Storage;
import io.pqax.storage.Traffic;
import io.pqax.storage.internal.WorkFolder;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/** One collection, set up by assigning to its fields. */
final class TestRun {
    static final Step DISCOVER = Step.of(Step.Kind.DISCOVER, "", 0);

    private static final Traffic TRAFFIC = new Traffic(4);

    CollectOptions options = CollectOptions.DEFAULT;
    Cache cache;
    Traffic traffic = TRAFFIC;
    Collector.Progress progress = Collector.Progress.SILENT;
    Instant now = Instant.parse("2100-01-01T00:00:00Z");
    Runnable onClockRead = () -> {};

    private final Path scratch;
    private final Source source;

    /** A footprint that was found valid, read back whole. */
    record Result(RowSet rows, Collected collected, long requests) {
        Row table(String name) {
            return rows.rows(TableFields.SCHEMA).stream()
                    .filter(table -> name.equals(table.get(TableFields.NAME)))
                    .findFirst()
                    .orElseThrow();
        }

        <T> List<T> values(TableSchema table, Field<T> field) {
            return rows.rows(table).stream().map(row -> row.get(field)).toList();
        }

        List<String> labels() {
            return rows.rows(TableFields.SCHEMA).stream()
                    .map(table -> table.get(TableFields.NAMESPACE) + table.get(TableFields.NAME))
                    .toList();
        }

        /** Every value of the given tables, one column a line. */
        List<String> text(List<TableSchema> tables) {
            List<String> lines = new ArrayList<>();
            for (TableSchema table : tables) {
                table.fields().forEach(field -> lines.add(table + "." + field.name() + values(table, field)));
            }
            return lines;
        }
    }

    TestRun(Path scratch, Source source) {
        this.scratch = scratch;
        this.source = source;
    }

    TestRun selecting(Selection selection) {
        options = new CollectOptions(options.depth(), options.read(), false, 0, selection);
        return this;
    }

    Result collect() {
        Storage storage = storage();
        Collected collected =
                new Collector(source, options, storage, work(), cache, clock()).collectAll(output(), progress);
        return read(collected, storage.traffic().requests());
    }

    /** For tests that call the steps themselves. Like an activity, each call starts from the work files alone. */
    StepOutcome perform(Step step) {
        return steps().perform(step, true);
    }

    Result assemble() {
        return read(steps().assemble(output(), new Effort(0, 0, 0, 0)), 0);
    }

    LocalStore work() {
        return new LocalStore(scratch.resolve("work"));
    }

    private CollectionSteps steps() {
        return new CollectionSteps(source, options, storage(), WorkFolder.shared(work()), cache, clock(), progress);
    }

    private Storage storage() {
        return new Storage(() -> DfsServer.credential(DfsServer.TOKEN), traffic.separateCounts());
    }

    private Clock clock() {
        InstantSource time = () -> {
            onClockRead.run();
            return now;
        };
        return time.withZone(ZoneOffset.UTC);
    }

    private Path output() {
        return scratch.resolve("footprint.pqax");
    }

    private Result read(Collected collected, long requests) {
        assertThat(collected.validation().issues()).isEmpty();
        RowSet rows = new RowSet();
        try (FootprintReader reader = FootprintReader.open(output())) {
            PqaxTables.TABLES.forEach(table -> rows.put(reader.rows(table)));
        }
        return new Result(rows, collected, requests);
    }
}
