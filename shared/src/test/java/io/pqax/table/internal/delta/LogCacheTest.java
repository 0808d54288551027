package io.pqax.table.internal.delta;

import static io.pqax.table.internal.delta.MemoryTable.logFile;
import static io.pqax.table.internal.delta.TestLog.METADATA;
import static io.pqax.table.internal.delta.TestLog.PROTOCOL;
import static io.pqax.table.internal.delta.TestLog.add;
import static io.pqax.table.internal.delta.TestLog.field;
import static io.pqax.table.internal.delta.TestLog.metadata;
import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.format.Rows;
import io.pqax.format.fields.CommitFields;
import io.pqax.format.fields.TableFields;
import io.pqax.storage.Entry;
import io.pqax.storage.StorageException;
import io.pqax.table.ReadOptions;
import io.pqax.table.internal.ParseCache;
import io.pqax.table.internal.Snapshot;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class LogCacheTest {
    private static final String SECRETS = String.join(
            "\n",
            "{'commitInfo':{'operation':'DELETE','userName':'MARK','operationParameters':{'predicate':'MARK'}}}",
            metadata(
                    "",
                    "'delta.constraints.c':'MARK','mine':'MARK','delta.appendOnly':'true'",
                    field("id", "`long`", "`CURRENT_DEFAULT`:`MARK`,`delta.generationExpression`:`MARK`")),
            "{'domainMetadata':{'domain':'d','configuration':'MARK'}}",
            add("https://host/f?sig=MARK", "'stats':'{`minValues`:{`id`:`MARK`}}'", "'tags':{'t':'MARK'}"));

    private final MemoryTable table = new MemoryTable();
    private final Map<String, byte[]> kept = new ConcurrentHashMap<>();
    private final ParseCache cache = new ParseCache() {
        @Override
        public boolean isOn() {
            return true;
        }

        @Override
        public byte @Nullable [] find(String parser, Entry file) {
            return kept.get(parser + " " + file);
        }

        @Override
        public void keep(String parser, Entry file, byte[] parsed) {
            kept.put(parser + " " + file, parsed);
        }
    };

    private Snapshot cached() {
        return table.snapshot(table.listing(), ReadOptions.DEFAULT, cache);
    }

    private static String valuesOf(Snapshot snapshot) {
        StringBuilder values = new StringBuilder().append(snapshot.files()).append(snapshot.issues());
        for (Rows rows : snapshot.rows().tables()) {
            rows.forEach(row -> rows.schema().fields().forEach(field -> values.append(row.get(field))));
        }
        return values.toString();
    }

    @Test
    void anUnchangedTableCostsNoReadAndAChangedOneOnlyWhatIsNew() {
        table.create(add("a"))
                .checkpoint(0, PROTOCOL, METADATA, add("a"))
                .text("_delta_log/_last_checkpoint", "{'version':0}")
                .commit(1, SECRETS);
        String cold = valuesOf(table.snapshot());
        cached();

        assertThat(valuesOf(cached())).isEqualTo(cold);
        assertThat(table.requests()).isEmpty();

        table.commit(2, add("b")).checkpoint(2, PROTOCOL, METADATA, add("b"));
        cached();

        assertThat(table.requests()).containsExactlyInAnyOrder("2.json", "2.checkpoint.parquet");
    }

    @Test
    void aFailureIsNotKept() {
        table.create().fail(logFile(0, "json"), StorageException.Reason.DENIED);
        assertThat(cached().files()).isNull();

        table.heal();

        assertThat(cached().files()).isEmpty();
    }

    @Test
    void aLargeFileThatLostAPieceIsReadAgain() {
        table.create(IntStream.range(0, 4000)
                .mapToObj(file -> add("f".repeat(200) + file))
                .toArray(String[]::new));
        String whole = valuesOf(cached());

        assertThat(kept.keySet().removeIf(key -> key.contains("/2 "))).isTrue();

        assertThat(valuesOf(cached())).isEqualTo(whole);
        assertThat(table.requests()).containsExactly("0.json");
    }

    @Test
    void noDataValueOrSecretReachesTheSnapshotOrTheCache() {
        table.create(SECRETS);

        Snapshot snapshot = cached();

        assertThat(valuesOf(snapshot)).doesNotContain("MARK");
        assertThat(snapshot.table().get(TableFields.PROPERTIES))
                .isEqualTo(Map.of("mine", "", "delta.appendOnly", "true"));
        assertThat(kept.values())
                .isNotEmpty()
                .noneMatch(bytes -> new String(bytes, StandardCharsets.UTF_8).contains("MARK"));
    }

    @Test
    void dataValuesBypassTheCache() {
        table.create(SECRETS);

        Snapshot snapshot = table.snapshot(table.listing(), new ReadOptions(2, 0, 30, true), cache);

        assertThat(snapshot.table().get(TableFields.PROPERTIES)).containsEntry("delta.constraints.c", "MARK");
        assertThat(snapshot.rows().rows(CommitFields.SCHEMA).get(0, CommitFields.PARAMETERS))
                .isEqualTo(Map.of("predicate", "MARK"));
        assertThat(kept).isEmpty();
    }
}
