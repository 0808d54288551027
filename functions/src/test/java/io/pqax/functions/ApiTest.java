package io.pqax.functions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.azure.functions.annotation.AuthorizationLevel;
import com.microsoft.azure.functions.annotation.HttpTrigger;
import io.pqax.collect.TestTable;
import io.pqax.functions.host.AppFunction;
import io.pqax.functions.host.HttpCall;
import io.pqax.internal.Json;
import io.pqax.job.Lakes;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApiTest extends AppFixture {
    @Test
    void theOpenApiDocumentHasExactlyTheFunctionsRoutesAndAllNeedAKey() throws IOException {
        List<String> documented = new ArrayList<>();
        openApi()
                .get("paths")
                .properties()
                .forEach(path -> path.getValue()
                        .properties()
                        .forEach(operation -> documented.add(operation.getKey() + " " + path.getKey() + " "
                                + operation.getValue().get("operationId").asText())));
        List<String> served = new ArrayList<>();
        for (AppFunction function : AppFunction.ALL) {
            HttpTrigger trigger = function.binding(HttpTrigger.class);
            if (trigger != null) {
                assertThat(trigger.authLevel()).isEqualTo(AuthorizationLevel.FUNCTION);
                assertThat(trigger.methods()).hasSize(1);
                served.add(trigger.methods()[0].name().toLowerCase() + " /" + trigger.route() + " " + function.name());
            }
        }
        assertThat(documented).containsExactlyInAnyOrderElementsOf(served);
    }

    @Test
    void twoNightsAnswerAsDocumentedWithTheChangeBetweenThem(@TempDir Path lake) throws IOException {
        for (String table : List.of("web_events", "customers", "dbo/general_ledger")) {
            TestTable.simple(Lakes.table(lake, table));
        }
        configure(Map.of("name", "sales", "local", lake.toString()));
        String first = run("").get("id").asText();
        TestTable.simple(Lakes.table(lake, "stores"));
        JsonNode second = run("");

        assertThat(account.resolve("footprints/sales/" + second.get("id").asText() + ".html"))
                .content(StandardCharsets.UTF_8)
                .contains("<html", "web_events");
        assertConforms(second, "Run");
        assertConforms(second.get("footprint"), "Summary");
        assertConforms(second.at("/footprint/totals"), "Totals");
        assertConforms(get("targets").at("/targets/0"), "Target");
        assertThat(get("targets/sales/footprints").findValuesAsText("id"))
                .containsExactly(second.get("id").asText(), first);
        assertThat(second.at("/footprint/change/since").asText()).isEqualTo(first);
        assertThat(second.at("/footprint/change/totals/tables").asInt()).isEqualTo(1);
        assertThat(get("targets/sales/footprints/latest/diff").get("added").findValuesAsText("label"))
                .containsExactly("stores");
        assertThat(get("targets/sales/footprints/" + first + "/diff?from=latest")
                        .at("/counts/removed")
                        .asInt())
                .isEqualTo(1);
        assertThat(get("targets/sales/footprints/latest/tables?sort=Name&top=2")
                        .get("tables")
                        .findValuesAsText("label"))
                .containsExactly("customers", "dbo.general_ledger");
        assertThat(json(send("GET", "targets/sales/footprints/latest/tables?sort=size", ""), 400)
                        .get("detail")
                        .asText())
                .startsWith("sort must be one of waste");
    }

    @Test
    void usageAndOneTableAnswerUnderTheTargetsTeamsAndPrices(@TempDir Path lake) throws IOException {
        Lakes.withDeadFile(lake, "orders");
        TestTable.simple(Lakes.table(lake, "stores"));
        Map<String, Object> advice = Map.of(
                "teams", Map.of("orders", "Retail"),
                "prices", Map.of("currency", "EUR", "hot", 1),
                "thresholds", Map.of("reclaimableSize", 1));
        configure(Map.of("name", "sales", "local", lake.toString(), "advice", advice));
        JsonNode totals = run("").at("/footprint/totals");
        String latest = "targets/sales/footprints/latest/";

        JsonNode usage = get(latest + "usage?by=Team");
        assertThat(usage.get("storedSize")).isEqualTo(totals.get("storedSize"));
        assertThat(usage.get("currency").asText()).isEqualTo("EUR");
        assertThat(usage.get("children").findValuesAsText("name")).contains("Retail", "unassigned");
        assertThat(send("GET", latest + "table?name=orders", "").getBody())
                .contains("Team: Retail", "EUR", "Columns", "reclaimable-bytes");
        assertThat(json(send("GET", latest + "table?name=order", ""), 404)
                        .get("detail")
                        .asText())
                .contains("No table is called order", "stores");
        assertThat(json(send("GET", latest + "usage?by=owner", ""), 400)
                        .get("detail")
                        .asText())
                .startsWith("by must be one of");
    }

    @Test
    void aStartAnswersWithTheRunsUrlAndWithoutTheCallersKey() {
        HttpCall.Answer answer = send("POST", "targets/sales/runs?code=caller|key", "{}");
        String url = "https://app.test/api/runs/" + json(answer, 202).get("id").asText();
        assertThat(answer.getHeader("Location")).isEqualTo(url);
        assertThat(answer.getBody()).contains(url).doesNotContain("code=");
    }

    @Test
    void aCallerWithItsKeyInAHeaderIsNeverSentToAnotherHost() throws IOException {
        configure(Map.of("name", "sales", "local", SAMPLE.toString(), "include", List.of("stores")));
        Path file = account.resolve("footprints/sales/" + run("").get("id").asText() + ".pqax");

        assertThat(send("GET", "targets/sales/footprints/latest/file", "").bytes())
                .isEqualTo(Files.readAllBytes(file));
        assertThat(send("GET", "targets/sales/footprints/latest/report", "").getBody())
                .contains("<html", "stores");
        try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
            sparse.setLength(33 << 20);
        }
        assertThat(json(send("GET", "targets/sales/footprints/latest/file", ""), 400)
                        .get("detail")
                        .asText())
                .contains("?code=");
    }

    @Test
    void withoutSignedLinksACallerWithItsKeyInTheQueryGetsTheContent() throws IOException {
        settings.put("PQAX_SIGNED_LINKS", "false");
        configure(Map.of("name", "sales", "local", SAMPLE.toString(), "include", List.of("stores")));
        Path file = account.resolve("footprints/sales/" + run("").get("id").asText() + ".pqax");

        HttpCall.Answer answer = HttpCall.of(
                        "GET", "https://app.test/api/targets/sales/footprints/latest/file?code=key", Map.of(), "")
                .send(hub.binding());

        assertThat(answer.getStatusCode()).isEqualTo(200);
        assertThat(answer.bytes()).isEqualTo(Files.readAllBytes(file));
    }

    @Test
    void aWrongSettingIsNamedInTheAnswerAndFailsTheNight() {
        App.install(null);
        assertThat(json(send("GET", "targets", ""), 500).get("detail").asText())
                .isEqualTo("PQAX_STORAGE_URL is required.");
        assertThatThrownBy(() -> fire("Nightly", "{}")).hasMessage("PQAX_STORAGE_URL is required.");
        assertThat(logged("run_failed")).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            POST | targets/other/runs               | ''                       | 404 | There is no such target
            GET  | targets/other/footprints         | ''                       | 404 | There is no such target
            GET  | targets/sales/footprints/latest  | ''                       | 404 | The target has no such
            GET  | targets/sales/footprints/..%2Fx  | ''                       | 404 | The target has no such
            GET  | runs/20270101-000000-0123456789ab | ''                      | 404 | There is no such run
            GET  | runs/..%2Fturns                  | ''                       | 404 | There is no such run
            GET  | targets/sales/footprints?top=0   | ''                       | 400 | top must be a whole number
            POST | targets/sales/runs               | {"tables":               | 400 | body is not valid JSON
            POST | targets/sales/runs               | [1]                      | 400 | body must be a JSON object
            POST | targets/sales/runs               | {"endpoint": "x"}        | 400 | body.endpoint is not known
            POST | targets/sales/runs               | {"tables": "orders"}     | 400 | body.tables must be a JSON array
            POST | targets/sales/runs               | {"tables": []}           | 400 | body.tables must hold 1 to 100
            POST | targets/sales/runs               | {"tables": ["a", 7]}     | 400 | body.tables[1] must be text
            POST | targets/sales/runs               | {"items": ["../Other"]}  | 400 | body.items names an item
            """)
    void aWrongRequestGetsAProblemThatSaysWhatIsWrong(
            String method, String path, String body, int status, String detail) {
        HttpCall.Answer answer = send(method, path, body);
        assertThat(json(answer, status).get("detail").asText()).startsWith(detail);
        assertThat(answer.getHeader("Content-Type")).isEqualTo("application/problem+json");
        assertThat(hub.instances).isEmpty();
    }

    private static JsonNode openApi() throws IOException {
        return Json.read(Files.readString(Path.of("../docs/reference/openapi.json")), JsonNode.class);
    }

    private static void assertConforms(JsonNode answer, String schemaName) throws IOException {
        JsonNode schema = openApi().at("/components/schemas/" + schemaName);
        assertThat(answer.properties()).isNotEmpty().allSatisfy(member -> {
            assertThat(schema.get("properties").has(member.getKey()))
                    .as(member.getKey())
                    .isTrue();
            assertThat(member.getValue().isNull()).as(member.getKey()).isFalse();
        });
        assertThat(schema.path("required")).allMatch(name -> answer.has(name.asText()));
    }
}
