package io.pqax.table.internal.sharing;

import static io.pqax.format.Unknown.UNKNOWN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.internal.Workers;
import io.pqax.storage.Entry;
import io.pqax.storage.LoopbackServer;
import io.pqax.storage.LoopbackServer.Answer;
import io.pqax.storage.LoopbackServer.Call;
import io.pqax.storage.RangeReader;
import io.pqax.storage.Traffic;
import io.pqax.table.ReadOptions;
import io.pqax.table.SharingProfile;
import io.pqax.table.internal.DataFile;
import io.pqax.table.internal.Issue;
import io.pqax.table.internal.ParseCache;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Scripted answers. conformance/checks/test_sharing.py has real tables and the real client. */
class SharingClientTest {
    private static final SharedTable TABLE = new SharedTable("s", "d", "t");
    private static final String PATH = "day=a%3Ab/part 1.parquet";
    private static final String ANSWER = """
            {"protocol":{"deltaProtocol":{"minReaderVersion":3,"minWriterVersion":7}}}
            {"metaData":{"deltaMetadata":{"id":"ID","partitionColumns":["day"],
              "schemaString":"{\\"type\\":\\"struct\\",\\"fields\\":[{\\"name\\":\\"day\\",\\"type\\":\\"string\\"}]}"}}}
            {"file":{"id":"1","deltaSingleAction":{"add":{"path":"HOST/k=v/day=a%253Ab/part%201.parquet?sig=SIG","size":9,
              "partitionValues":{"day":"a:b"},"tags":{"MIN":"secret"},
              "stats":"{\\"numRecords\\":5,\\"minValues\\":{\\"x\\":\\"secret\\",\\"y\\":NaN}}",
              "deletionVector":{"storageType":"p","pathOrInlineDv":"HOST/dv?sig=SIG","sizeInBytes":34,"cardinality":2}}}}}
            {"file":{"id":"2","deltaSingleAction":{"add":{"path":"HOST/get/SIG","size":7}}}}
            """;

    private final List<Call> apiCalls = new CopyOnWriteArrayList<>();
    private final List<Call> fileCalls = new CopyOnWriteArrayList<>();
    private final Map<Entry, byte[]> kept = new HashMap<>();
    private final ParseCache cache = new ParseCache() {
        @Override
        public boolean isOn() {
            return true;
        }

        @Override
        public byte[] find(String parser, Entry file) {
            return kept.get(file);
        }

        @Override
        public void keep(String parser, Entry file, byte[] parsed) {
            kept.put(file, parsed);
        }
    };

    private volatile String signature = "secret1";
    private volatile String tableId = "first";
    private volatile long version = 4;
    private volatile boolean storageIsClosed;
    private volatile LoopbackServer.Handler script = call -> tableAnswer("");
    private LoopbackServer api;
    private LoopbackServer storage;
    private SharingClient client;

    @BeforeEach
    void start() throws IOException {
        api = new LoopbackServer(call -> {
            apiCalls.add(call);
            return script.answer(call);
        });
        storage = new LoopbackServer(call -> {
            fileCalls.add(call);
            return call.query("sig").equals(signature) && !storageIsClosed
                    ? new Answer(206, "PAR1").with("Content-Range", "bytes 5-8/9")
                    : new Answer(403, call.uri());
        });
        String profile =
                "{\"shareCredentialsVersion\":1,\"bearerToken\":\"secret\",\"endpoint\":\"" + api.endpoint() + "\"}";
        client = new SharingClient(SharingProfile.parse(profile.getBytes(UTF_8)), new Traffic(8));
    }

    @AfterEach
    void stop() {
        api.close();
        storage.close();
    }

    private Answer tableAnswer(String end) {
        String body = ANSWER.replace("HOST", storage.endpoint())
                .replace("SIG", signature)
                .replace("ID", tableId);
        return new Answer(200, body + end).with("Delta-Table-Version", version);
    }

    private SharedSnapshot read(ParseCache parsed) {
        apiCalls.clear();
        return client.read(TABLE, ReadOptions.DEFAULT, parsed);
    }

    @Test
    void filesAreNamedByTheirUrlOrIdAndWhatIsUnseenStaysUnknown() {
        SharedSnapshot shared = read(ParseCache.OFF);

        assertThat(shared.snapshot().files())
                .extracting(DataFile::path, DataFile::size, DataFile::rowCount, DataFile::deletedRowCount)
                .containsExactlyInAnyOrder(tuple(PATH, 9L, 5L, 2L), tuple("2", 7L, UNKNOWN, 0L));
        assertThat(shared.snapshot().table().get(TableFields.SNAPSHOT_ID)).isEqualTo("4");
        assertThat(shared.snapshot().table().getLong(TableFields.NON_LIVE_FILE_COUNT))
                .isEqualTo(UNKNOWN);
        assertThat(apiCalls).hasSize(1);
    }

    @Test
    void unchangedVersionCostsOneRequestAndTheCacheHoldsNoSecret() {
        List<DataFile> cold = read(cache).snapshot().files();

        assertThat(read(cache).snapshot().files()).isEqualTo(cold);
        assertThat(apiCalls).extracting(Call::path).containsExactly("/shares/s/schemas/d/tables/t/metadata");
        assertThat(kept.values())
                .singleElement()
                .satisfies(bytes -> assertThat(bytes).asString().doesNotContain("secret", "https"));
    }

    @Test
    void newVersionOrRecreatedTableIsQueriedAgain() {
        read(cache);
        version++;
        read(cache);
        assertThat(apiCalls).hasSize(2);

        tableId = "second";
        read(cache);
        assertThat(apiCalls).hasSize(2);
    }

    @Test
    void expiredUrlsAreRenewedOnceForAllThreadsAndNeverGetTheToken() {
        script = call -> tableAnswer("{\"endStreamAction\":{\"refreshToken\":\"same-version\"}}");
        RangeReader reader = read(ParseCache.OFF).reader();
        signature = "secret2";

        new Workers(8)
                .forEach(
                        40,
                        index -> assertThat(reader.read(PATH, 5, 4)).asString().isEqualTo("PAR1"));

        assertThat(apiCalls).hasSize(2);
        assertThat(apiCalls.get(1).body()).asString().contains("\"refreshToken\":\"same-version\"");
        assertThat(fileCalls).noneMatch(call -> call.headers().contains("Authorization"));
    }

    @Test
    void storageThatRefusesEveryUrlCostsFewQueries() {
        storageIsClosed = true;
        RangeReader reader = client.reader(TABLE);

        for (int file = 0; file < 20; file++) {
            assertThatThrownBy(() -> reader.read(PATH, 5, 4))
                    .hasMessageContaining("403")
                    .hasMessageNotContaining("secret");
        }
        assertThat(apiCalls).hasSize(4);
    }

    @Test
    void answerWithoutItsPromisedEndIsAskedAgainAndOneWithAnErrorFails() {
        script = call -> tableAnswer(apiCalls.size() == 1 ? "" : "{\"endStreamAction\":{\"errorMessage\":\"secret\"}}")
                .with(SharingApi.CAPABILITIES, "includeEndStreamAction=true");

        assertThatThrownBy(() -> read(ParseCache.OFF))
                .hasMessageContaining("failed while")
                .hasMessageNotContaining("secret");
        assertThat(apiCalls).hasSize(2);
    }

    @Test
    void serverThatRefusesTheDeltaFormatIsAskedPlainly() {
        script = call -> call.headers().contains(SharingApi.CAPABILITIES) ? new Answer(400, "") : tableAnswer("");

        assertThat(read(ParseCache.OFF).snapshot().files()).hasSize(2);
    }

    @Test
    void listsArePagedAndADeniedShareIsAnIssue() {
        script = call -> switch (call.uri()) {
            case "/shares" -> new Answer(200, "{\"nextPageToken\":\"a+b\"}");
            case "/shares?pageToken=a%2Bb" -> new Answer(200, "{\"items\":[{\"name\":\"s\"},{\"name\":\"shut\"}]}");
            case "/shares/s/schemas" -> new Answer(200, "{\"items\":[{\"name\":\"d\"}],\"nextPageToken\":null}");
            case "/shares/s/schemas/d/tables" -> new Answer(200, "{\"items\":[{\"name\":\"t\"}]}");
            default -> new Answer(403, "");
        };
        List<Issue> issues = new ArrayList<>();

        assertThat(client.listTables(issues::add)).containsExactly(TABLE);
        assertThat(issues)
                .extracting(Issue::code, Issue::path)
                .containsExactly(tuple(IssueCode.ACCESS_DENIED, "shut/"));
    }

    @Test
    void refusedTokenSaysWhatToDo() {
        script = call -> new Answer(401, "{\"errorCode\":\"UNAUTHENTICATED\",\"message\":\"secret\"}");

        assertThatThrownBy(() -> client.listTables(issue -> {}))
                .hasMessageContainingAll("401 UNAUTHENTICATED", "new profile")
                .hasMessageNotContaining("secret");
    }

    @Test
    void serverThatRefusesAQueryWithAPageSizeStillGivesTheTable() {
        script = call -> new String(call.body(), UTF_8).contains("maxFiles") ? new Answer(400, "") : tableAnswer("");

        assertThat(read(ParseCache.OFF).snapshot().files()).hasSize(2);
        assertThat(apiCalls).hasSize(1);
    }

    @Test
    void answerTooLongForTheHeapIsAskedForInPages() {
        script = call -> {
            String body = new String(call.body(), UTF_8);
            if (!body.contains("maxFiles")) {
                return tableAnswer("").with("Content-Length", Integer.MAX_VALUE);
            }
            return tableAnswer(body.contains("pageToken") ? "" : "{\"endStreamAction\":{\"nextPageToken\":\"2\"}}");
        };

        assertThat(read(ParseCache.OFF).snapshot().files()).hasSize(2);
        assertThat(apiCalls).hasSize(3);
    }

    @Test
    void refusedMetadataRequestDoesNotMakeTheCacheLoseTheTable() {
        script = call -> call.path().endsWith("/metadata") ? new Answer(400, "") : tableAnswer("");

        assertThat(read(cache).snapshot().files()).hasSize(2);
    }

    @Test
    void refusalCarriesTheServersExplanationWithoutPathsOrTokens() {
        String why = "Table property delta.enableDeletionVectors is found in version 12 of s3://b/acme/x?sig=acme"
                + " for secret at tenant=acme with 0123456789acme0123456789";
        script = call -> new Answer(
                400,
                "{\"message\":\"" + (call.headers().contains(SharingApi.CAPABILITIES) ? why : "Use delta.") + "\"}");

        assertThatThrownBy(() -> read(ParseCache.OFF))
                .hasMessageContaining("delta.enableDeletionVectors is found in version 12 of ...")
                .hasMessageNotContaining("acme")
                .hasMessageNotContaining("secret");
    }

    @Test
    void featuresThatTheServerLeavesOutAreUnknown() {
        assertThat(read(ParseCache.OFF).snapshot().table().get(TableFields.DELTA))
                .containsOnlyKeys("minReaderVersion", "minWriterVersion");
    }
}
