package io.pqax.fabric;

import static io.pqax.fabric.TestTenant.GOLD;
import static io.pqax.fabric.TestTenant.SALES;
import static io.pqax.fabric.TestTenant.definition;
import static io.pqax.fabric.TestTenant.onOneLake;
import static io.pqax.fabric.TestTenant.values;
import static io.pqax.fabric.server.Tenant.idOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pqax.collect.CollectOptions;
import io.pqax.format.PqaxTables;
import io.pqax.format.Row;
import io.pqax.format.RowSet;
import io.pqax.format.TableSchema;
import io.pqax.format.fields.ColumnFields;
import io.pqax.format.fields.IssueFields;
import io.pqax.format.fields.SourceFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.own.FolderFields;
import io.pqax.format.fields.own.NoteFields;
import io.pqax.format.fields.own.ShortcutFields;
import io.pqax.format.fields.own.WorkspaceFields;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkspaceContextTest {
    private static final List<TableSchema> MEASURED = List.of(
            SourceFields.SCHEMA, TableFields.SCHEMA, ColumnFields.SCHEMA, FolderFields.SCHEMA, IssueFields.SCHEMA);

    private TestTenant tenant;

    @BeforeEach
    void start(@TempDir Path scratch) throws IOException {
        tenant = new TestTenant(scratch);
        tenant.model(SALES, "Revenue", GOLD).set("definition", definition(onOneLake(idOf(SALES), GOLD), "orders"));
    }

    @AfterEach
    void stop() {
        tenant.close();
    }

    @Test
    void eitherSpellingGivesTheSameFootprintButForLocations() {
        RowSet byName = tenant.collect();
        RowSet byId = tenant.collect(tenant.source(idOf(SALES).toUpperCase(Locale.ROOT)), tenant.options());

        assertThat(text(byId, PqaxTables.SUMMARY_TABLES))
                .containsExactlyElementsOf(text(byName, PqaxTables.SUMMARY_TABLES));
        assertThat(values(byId, SourceFields.SCHEMA, SourceFields.NAME))
                .containsExactly("Crm", "Gold", "Ledger", "Silver", "Nightly.SynapseNotebook");
        assertThat(values(byId, SourceFields.SCHEMA, SourceFields.KIND))
                .startsWith("OneLake mirrored database", "OneLake lakehouse");
        assertThat(table(byName, "orders").get(TableFields.LOCATION)).contains(SALES, "Gold.Lakehouse");
        assertThat(table(byId, "orders").get(TableFields.LOCATION)).contains(GOLD);
        URI path = URI.create(table(byName, "orders").get(TableFields.ID_LOCATION));
        assertThat(path.getUserInfo() + path.getPath()).isEqualTo(idOf(SALES) + "/" + GOLD + "/Tables/orders");
        Row workspace = byName.rows(WorkspaceFields.SCHEMA).row(0);
        assertThat(WorkspaceFields.SCHEMA.fields().stream().map(field -> (Object) workspace.get(field)))
                .containsExactly(
                        idOf(SALES), SALES, idOf("Main"), "Main", "F64", idOf("Commerce"), "Commerce", true, true);
        assertThat(notes(byName)).isEmpty();
    }

    @Test
    void anItemMayBeSpelledOtherwiseThanItsWorkspace() {
        RowSet itemByName = tenant.collect(tenant.source(idOf(SALES), "gold.lakehouse"), tenant.options());
        RowSet itemById = tenant.collect(tenant.source(SALES, GOLD), tenant.options());
        assertThat(values(itemByName, TableFields.SCHEMA, TableFields.NAME)).containsExactly("customers", "orders");
        assertThat(text(itemById, MEASURED)).containsExactlyElementsOf(text(itemByName, MEASURED));
    }

    @Test
    void withoutTheApiOneLakeStillTellsNamesAndIds() {
        List<String> calm = text(tenant.collect(), MEASURED);
        tenant.takeApiCalls();
        RowSet rows = tenant.collect(tenant.source(idOf(SALES)), CollectOptions.DEFAULT);
        assertThat(text(rows, MEASURED)).containsExactlyElementsOf(calm);
        assertThat(tenant.takeApiCalls()).isEmpty();
        assertThat(notes(rows)).isEmpty();
        assertThat(rows.rows(WorkspaceFields.SCHEMA).row(0).get(WorkspaceFields.HAS_ALL_MODELS))
                .isNull();
    }

    @Test
    void anApiThatRefusesThrottlesOrIsDownCostsOneNoteAndNothingMeasured() {
        List<String> calm = text(tenant.collect(), MEASURED);

        tenant.server.set("refuse", "403 InsufficientPrivileges ^api");
        assertWholeBut(calm, tenant.collect(), "403 InsufficientPrivileges", "Viewer", "tenant setting");
        tenant.server.set("refuse", "").set("refuse", "503 ServiceUnavailable ^api");
        assertWholeBut(calm, tenant.collect(), "503");
        tenant.server.set("refuse", "").set("refuse", "200 NotAList ^api");
        assertWholeBut(calm, tenant.collect(), "not of the documented form");
        tenant.server.set("refuse", "").set("refuse", "503 ServiceUnavailable ^api(?!.*/(workspaces|items)$)");
        assertWholeBut(
                calm,
                tenant.collect(),
                "503",
                "the capacity of the workspace",
                "the shortcuts in Gold, Silver",
                "Revenue");
        tenant.server.set("refuse", "").set("throttle", 1000).set("retry_after", 3600);
        assertWholeBut(calm, tenant.collect(), "429");
    }

    @Test
    void whenNothingTellsTheIdsTheTablesAreStillCollected() {
        tenant.server.set("refuse", "403 Forbidden ^api|comp=list");
        RowSet rows = tenant.collect();
        assertThat(values(rows, TableFields.SCHEMA, TableFields.ID_LOCATION))
                .hasSize(6)
                .containsOnlyNulls();
        assertThat(values(rows, NoteFields.SCHEMA, NoteFields.CODE)).containsExactly("IdsUnknown");
        assertThat(rows.rows(WorkspaceFields.SCHEMA)).isEmpty();
    }

    @Test
    void pagesThrottlingAndLongOperationsChangeNothing() {
        tenant.workspace("Aaa");
        List<String> calm = text(tenant.collect(), PqaxTables.SUMMARY_TABLES);
        tenant.server.set("api_page", 1).set("polls", 1).set("throttle", 1).takeCalls();

        assertThat(text(tenant.collect(), PqaxTables.SUMMARY_TABLES)).containsExactlyElementsOf(calm);
        assertThat(tenant.server.takeCalls())
                .anyMatch(call -> call.endsWith("items?continuationToken=+/7=="))
                .anyMatch(call -> call.endsWith("/result"))
                .noneMatch(call -> call.endsWith("with a wrong token"));
    }

    @Test
    void eachRefusalNamesItsOwnGrant() {
        tenant.json.putArray("capacities");
        tenant.server.set("refuse", "403 InsufficientPrivileges " + GOLD + "/shortcuts");
        RowSet rows = tenant.collect();
        assertThat(notes(rows))
                .hasSize(2)
                .anyMatch(note -> note.contains("the shortcuts in Gold.") && note.contains("ReadAll"))
                .anyMatch(note -> note.contains("contributor of the capacity") && note.contains("'sku'"));
        Row workspace = rows.rows(WorkspaceFields.SCHEMA).row(0);
        assertThat(workspace.get(WorkspaceFields.SKU)).isNull();
        assertThat(workspace.get(WorkspaceFields.CAPACITY_ID)).isEqualTo(idOf("Main"));
        assertThat(workspace.get(WorkspaceFields.HAS_ALL_SHORTCUTS)).isFalse();
    }

    @Test
    void theContextCostsTenRequestsAndTwoForEachLakehouseAndThreeForEachModel() {
        for (int number = 0; number < 6; number++) {
            tenant.item(SALES, "Mart" + number, "Warehouse");
            tenant.table(SALES + "/Mart" + number + ".Warehouse/Tables/dbo/t");
            tenant.item(SALES, "Notebook" + number, "Notebook");
        }
        tenant.server.set("polls", 0);
        RowSet rows = tenant.collect();
        assertThat(tenant.takeApiCalls()).hasSize(10 + 2 * 2 + 3);
        assertThat(notes(rows)).singleElement().asString().contains("Mart2, Mart3, Mart4, Mart5");
        assertThat(rows.rows(WorkspaceFields.SCHEMA).row(0).get(WorkspaceFields.HAS_ALL_MODELS))
                .isFalse();
    }

    @Test
    void shortcutsAreRecordedWithTheirTargetsAndATableShowsWhoDependsOnIt() {
        tenant.table(SALES + "/Gold.Lakehouse/Tables/people");
        tenant.table(SALES + "/Gold.Lakehouse/Tables/external");
        tenant.table(SALES + "/Gold.Lakehouse/Tables/hidden");
        tenant.shortcutToSales(SALES, "Gold", "Tables/people", "Silver", "Tables/hr/staff");
        tenant.shortcut(SALES, "Gold", "Tables/external", "AdlsGen2")
                .putObject("adlsGen2")
                .put("location", "https://me:secret@Lake.dfs.core.windows.net?sig=secret")
                .put("subpath", "/data/tenant=acme/t")
                .put("connectionId", idOf("connection"));
        tenant.shortcut(SALES, "Gold", "Tables/hidden", "AmazonS3");
        tenant.shortcutToSales("Reports", "Mart", "Tables/people", "Silver", "Tables/hr");
        tenant.shortcut("Reports", "Mart", "Files/unrelated", "AmazonS3");

        RowSet rows = tenant.collect();
        Row staff = table(rows, "staff");
        assertThat(table(rows, "people").get(TableFields.SHORTCUT_TARGET))
                .isEqualTo(staff.get(TableFields.ID_LOCATION));
        assertThat(table(rows, "external").get(TableFields.SHORTCUT_TARGET))
                .startsWith("abfss://data@lake.dfs.core.windows.net/tenant=#");
        assertThat(table(rows, "hidden").get(TableFields.IS_SHORTCUT)).isTrue();
        assertThat(table(rows, "hidden").get(TableFields.SHORTCUT_TARGET)).isNull();
        assertThat(staff.get(TableFields.IS_SHORTCUT)).isNull();
        assertThat(rows.rows(ShortcutFields.SCHEMA).stream()
                        .filter(row -> row.getOr(ShortcutFields.TARGET_TABLES, List.of())
                                .contains(staff.id()))
                        .map(row -> row.get(ShortcutFields.WORKSPACE_NAME) + "/" + row.get(ShortcutFields.ITEM_NAME)))
                .containsExactly(SALES + "/Gold", "Reports/Mart");
        assertThat(text(rows, PqaxTables.SUMMARY_TABLES).toString())
                .doesNotContain("secret", "acme", idOf("connection"), "unrelated");
    }

    @Test
    void theApiIsOnOnlyForFabricsOwnHostsUnlessItIsConfigured() {
        Fabric usual = new Fabric(FabricOptions.DEFAULT, TestTenant.storage());
        assertThat(usual.apiOrigin("https://westus-onelake.dfs.fabric.microsoft.com/a"))
                .isEqualTo("https://api.fabric.microsoft.com");
        assertThat(usual.apiOrigin("https://onelake.dfs.fabric.microsoft.com.example/a"))
                .isNull();
        assertThat(new Fabric(new FabricOptions(" OFF", List.of()), TestTenant.storage())
                        .apiOrigin("https://onelake.dfs.fabric.microsoft.com/a"))
                .isNull();
        assertThat(new FabricOptions("https://Proxy:8443/v1/", List.of()).api()).isEqualTo("https://proxy:8443");
        assertThatThrownBy(() -> new FabricOptions("http://proxy", List.of())).hasMessageContaining("https://host");
    }

    private static void assertWholeBut(List<String> calm, RowSet rows, String... wordsOfNote) {
        assertThat(text(rows, MEASURED)).containsExactlyElementsOf(calm);
        assertThat(notes(rows)).singleElement().asString().contains(wordsOfNote).doesNotContain("never shown");
        assertThat(rows.rows(WorkspaceFields.SCHEMA).row(0).get(WorkspaceFields.HAS_ALL_MODELS))
                .isNotEqualTo(true);
    }

    private static List<String> notes(RowSet rows) {
        return values(rows, NoteFields.SCHEMA, NoteFields.MESSAGE);
    }

    private static Row table(RowSet rows, String name) {
        return rows.rows(TableFields.SCHEMA).stream()
                .filter(table -> name.equals(table.get(TableFields.NAME)))
                .findFirst()
                .orElseThrow();
    }

    /** Every value but the locations, one column a line. */
    private static List<String> text(RowSet rows, List<TableSchema> tables) {
        return tables.stream()
                .flatMap(table -> table.fields().stream()
                        .filter(field -> !Set.of(SourceFields.LOCATION, TableFields.LOCATION)
                                .contains(field))
                        .map(field -> table + "." + field.name() + values(rows, table, field)))
                .toList();
    }
}
