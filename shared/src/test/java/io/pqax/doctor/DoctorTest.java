package io.pqax.doctor;

import static io.pqax.fabric.TestTenant.GOLD;
import static io.pqax.fabric.TestTenant.SALES;
import static io.pqax.fabric.server.Tenant.idOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pqax.collect.CollectOptions;
import io.pqax.collect.Selection;
import io.pqax.collect.Source;
import io.pqax.collect.TestTable;
import io.pqax.doctor.DoctorCheck.CheckOutcome;
import io.pqax.fabric.TestTenant;
import io.pqax.storage.DfsServer;
import io.pqax.storage.LocalStore;
import io.pqax.storage.Storage;
import io.pqax.storage.Traffic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DoctorTest {
    private TestTenant tenant;

    @BeforeEach
    void start(@TempDir Path scratch) throws IOException {
        tenant = new TestTenant(scratch);
        tenant.model(SALES, "Revenue", GOLD).set("definition", TestTenant.definition("", "orders"));
    }

    @AfterEach
    void stop() {
        tenant.close();
    }

    @Test
    void aHealthyWorkspaceTakesAtMostFortyReadsHoweverManyTablesItHas() {
        for (int number = 0; number < 30; number++) {
            TestTable.partitioned(tenant.lake.resolve(SALES + "/Gold.Lakehouse/Tables/t" + number))
                    .add("day=1/a.parquet", 1)
                    .commit();
        }
        tenant.server.set("polls", 0);
        Checkup checkup = examine(tenant.source(SALES));

        assertThat(checkup.checks()).extracting(DoctorCheck::outcome).containsOnly(CheckOutcome.OK);
        assertThat(checkup.toText())
                .contains("SKU is F64", "lakehouse 2", "warehouse 1", "A collection would be whole.");
        List<String> calls = tenant.server.takeCalls();
        assertThat(calls).hasSizeLessThanOrEqualTo(40).allMatch(call -> call.matches("\\w+ GET .*|.*getDefinition.*"));
        for (String file : List.of("customers", "raw", "entries", "leads")) {
            assertThat(calls).anyMatch(call -> call.endsWith(file + ".parquet"));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "401 Unauthorized ^onelake,                                TOKEN",
        "403 AuthenticationFailed ^onelake,                        TOKEN",
        "403 Forbidden .,                                          TENANT_SETTING",
        "404 WorkspaceNotFound .,                                  WORKSPACE_ROLE",
        "403 Forbidden ^onelake.*(Tables|Files),                   READ_ALL",
        "403 Forbidden Silver.Lakehouse,                           READ_ALL",
        "403 Forbidden Gold.Lakehouse/Files,                       READ_ALL",
        "403 Forbidden Tables/orders,                              TABLE_SECURITY",
        "403 Forbidden raw.parquet,                                TABLE_SECURITY",
        "403 Forbidden raw/_delta_log/,                            TABLE_SECURITY",
        "404 CapacityNotActive ^onelake,                           RESUME_CAPACITY",
        "400 BadRequest Crm.Mounted,                               LEAVE_OUT",
        "403 Forbidden Nightly.SynapseNotebook,                    LEAVE_OUT",
        "503 ServerBusy ^onelake,                                  NETWORK"
    })
    void aRefusalInOneLakeGetsItsCure(String refusal, Cure cure) {
        tenant.server.set("refuse", refusal);
        assertFailsWith(examine(tenant.source(SALES)), cure);
    }

    @ParameterizedTest
    @CsvSource({
        "403 AuthorizationPermissionMismatch .,    BLOB_READER",
        "403 AuthorizationFailure .,               FIREWALL",
        "409 EndpointUnsupportedAccountFeatures ., BLOB_HOST"
    })
    void aRefusalOfAStorageAccountGetsItsCure(String refusal, Cure cure) {
        tenant.workspace("data");
        tenant.table("data/raw/events");
        Source folder = new Source.Adls(tenant.source("data").address() + "/raw");
        assertThat(examine(folder).toText()).contains("1 table was read");
        tenant.server.set("refuse", refusal);
        assertFailsWith(examine(folder), cure);
    }

    @ParameterizedTest
    @CsvSource({
        "401 Unauthorized ^api,                    FABRIC_API",
        "403 InsufficientPrivileges /capacities,   CAPACITY_ROLE",
        "403 InsufficientPrivileges /shortcuts,    SHORTCUT_LIST",
        "403 InsufficientPrivileges /relations,    RELATIONS",
        "403 InsufficientPrivileges getDefinition, MODEL_PERMISSION"
    })
    void aRefusalOfTheApiIsOnlyAWarning(String refusal, Cure cure) {
        tenant.server.set("refuse", refusal);
        Checkup checkup = examine(tenant.source(idOf(SALES)));
        assertThat(checkup.isWhole()).isTrue();
        assertThat(checkup.checks().stream().map(DoctorCheck::cure).filter(Objects::nonNull))
                .containsExactly(cure);
    }

    @Test
    void aShortcutIsTriedFirstAndAnExcludedOneNotAtAll() {
        tenant.server.set("shortcuts", "Tables/orders$").set("refuse", "403 Forbidden Tables/orders");
        assertFailsWith(examine(tenant.source(SALES)), Cure.SHORTCUT_TARGET);
        CollectOptions without = tenant.options().withSelection(new Selection(List.of(), List.of("orders"), 4));
        assertThat(Doctor.examine(tenant.source(SALES), without, TestTenant.storage(), false)
                        .isWhole())
                .isTrue();
    }

    @Test
    void mixedSpellingsNeedIdsOnlyWhenFabricDoesNotTellThem() {
        assertThat(examine(tenant.source(idOf(SALES), "Gold.Lakehouse")).isWhole())
                .isTrue();
        assertFailsWith(examine(tenant.source(SALES, "Golf.Lakehouse")), Cure.LOCATION);
        tenant.server.set("refuse", "403 Forbidden ^api|comp=list");
        assertFailsWith(examine(tenant.source(idOf(SALES), "Gold.Lakehouse")), Cure.USE_IDS);
    }

    @Test
    void everyWorkspaceNeedsAtLeastOne() {
        assertThat(examine(tenant.source("*")).toText()).contains("The identity sees 1.", "would be whole");
        new LocalStore(tenant.lake).deleteFolder(SALES);
        assertFailsWith(examine(tenant.source("*")), Cure.WORKSPACE_ROLE);
    }

    @Test
    void aSourceWithoutTablesFailsUnlessItIsOneOfEveryWorkspace() throws IOException {
        tenant.workspace("Empty");
        Path empty = Files.createDirectories(tenant.lake.resolve("Empty"));
        assertFailsWith(examine(tenant.source("Empty")), Cure.NO_TABLE);
        assertFailsWith(examine(new Source.Folder(empty)), Cure.NO_TABLE);
        assertThat(examine(tenant.source("*")).isWhole()).isTrue();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aLocaleThatIsNotUtf8FailsALocalSource() {
        String usual = System.setProperty("sun.jnu.encoding", "ANSI_X3.4-1968");
        try {
            assertFailsWith(examine(new Source.Local(tenant.lake.resolve(SALES), List.of())), Cure.LOCALE);
        } finally {
            System.setProperty("sun.jnu.encoding", usual);
        }
    }

    @Test
    void aCapacityThatIsNotActiveFails() {
        ((ObjectNode) tenant.json.at("/capacities/0")).put("state", "Inactive");
        assertFailsWith(examine(tenant.source(SALES)), Cure.RESUME_CAPACITY);
    }

    @Test
    void aTokensClaimsShowWhatIsWrongBeforeAnyRequest() {
        assertFailsWith(examineWith("{\"aud\": \"https://management.azure.com\"}"), Cure.TOKEN);
        assertFailsWith(examineWith("{\"aud\": \"https://storage.azure.com\", \"exp\": 1}"), Cure.TOKEN);
        assertThat(tenant.server.takeCalls()).isEmpty();
    }

    @Test
    void aFailedSignInIsToldWithoutWhoOrWhere() {
        Storage storage = new Storage(
                () -> {
                    throw new IllegalStateException(
                            "AADSTS50020: ann@contoso.com is not in tenant 'Contoso Ltd' " + idOf("tenant")
                                    + " of contoso.onmicrosoft.com, see https://x/y?secret=1 or /home/ann/a.pem");
                },
                new Traffic(1));
        Checkup checkup = Doctor.examine(tenant.source(SALES), tenant.options(), storage, false);
        assertFailsWith(checkup, Cure.SIGN_IN);
        assertThat(checkup.toText())
                .contains("AADSTS50020")
                .doesNotContainIgnoringCase("contoso", "ann/", "secret", idOf("tenant"));
    }

    @Test
    void whatOneLakeLeavesOpenIsSettledByReading() {
        LocalStore workspace = new LocalStore(tenant.lake.resolve(SALES));
        workspace.put("Gold.Lakehouse/Tables/customers/metadata/v1.metadata.json", new byte[1]);
        workspace.delete("Ledger.Warehouse/Tables/dbo/entries/entries.parquet");
        workspace.put("Ledger.Warehouse/Tables/dbo/entries/F00D/1.parquet", TestTable.parquet(1));
        assertThat(examine(tenant.source(SALES)).toText()).contains("marked as a shortcut: no.", "table's folder: no.");
        tenant.server.set("shortcuts", "(metadata|F00D)$");
        assertThat(examine(tenant.source(SALES)).toText())
                .contains("marked as a shortcut: yes.", "table's folder: yes.");
    }

    @Test
    void namesAreShownOnlyWhenAskedFor() {
        tenant.server.set("refuse", "403 Forbidden Silver.Lakehouse");
        assertThat(examine(tenant.source(SALES)).toText()).contains("FAILED   lakehouse 2:", "--names");
        assertThat(Doctor.examine(tenant.source(SALES), tenant.options(), TestTenant.storage(), true)
                        .toText())
                .contains("FAILED   lakehouse Silver:");
    }

    private Checkup examine(Source source) {
        return Doctor.examine(source, tenant.options(), TestTenant.storage(), false);
    }

    private Checkup examineWith(String claims) {
        String token = "e30." + Base64.getUrlEncoder().withoutPadding().encodeToString(claims.getBytes(UTF_8)) + ".";
        Storage storage = new Storage(() -> DfsServer.credential(token), new Traffic(1));
        return Doctor.examine(tenant.source(SALES), tenant.options(), storage, false);
    }

    private static void assertFailsWith(Checkup checkup, Cure cure) {
        assertThat(checkup.isWhole()).isFalse();
        assertThat(checkup.checks().stream().filter(check -> check.outcome() == CheckOutcome.FAILED))
                .extracting(DoctorCheck::cure)
                .containsOnly(cure);
        assertThat(checkup.toText() + checkup.toJson())
                .contains(cure.text())
                .doesNotContain(SALES, idOf(SALES), GOLD, "Gold", "Silver", "orders", DfsServer.TOKEN, "127.0.0.1");
    }
}
