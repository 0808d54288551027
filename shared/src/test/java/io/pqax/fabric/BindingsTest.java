package io.pqax.fabric;

import static io.pqax.fabric.TestTenant.GOLD;
import static io.pqax.fabric.TestTenant.SALES;
import static io.pqax.fabric.TestTenant.definition;
import static io.pqax.fabric.TestTenant.onOneLake;
import static io.pqax.fabric.TestTenant.onSql;
import static io.pqax.fabric.TestTenant.values;
import static io.pqax.fabric.server.Tenant.endpointOf;
import static io.pqax.fabric.server.Tenant.idOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pqax.PqaxException;
import io.pqax.collect.CollectOptions;
import io.pqax.collect.Source;
import io.pqax.format.PqaxTables;
import io.pqax.format.Row;
import io.pqax.format.RowSet;
import io.pqax.format.TableSchema;
import io.pqax.format.fields.ColumnBindingFields;
import io.pqax.format.fields.ColumnFields;
import io.pqax.format.fields.ModelBindingFields;
import io.pqax.format.fields.SourceFields;
import io.pqax.format.fields.TableBindingFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.own.NoteFields;
import io.pqax.format.fields.own.WorkspaceFields;
import io.pqax.internal.Json;
import io.pqax.storage.LocalStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BindingsTest {
    private static final String SILVER = idOf(SALES + "/Silver");
    private static final String MART = idOf("Reports/Mart");

    @TempDir
    Path scratch;

    private TestTenant tenant;

    @BeforeEach
    void start() throws IOException {
        tenant = new TestTenant(scratch);
        tenant.workspace("Reports").put("capacity", "Small");
    }

    @AfterEach
    void stop() {
        tenant.close();
    }

    @Test
    void eachWayToNameAnItemLeadsToItsTablesAndColumns() {
        String ledger = idOf(SALES + "/Ledger");
        String crm = endpointOf(idOf(SALES + "/Crm"));
        readable("a OneLake ids", GOLD, onOneLake(idOf(SALES), GOLD), "orders", "dbo.CUSTOMERS");
        readable("b OneLake names", SILVER, onOneLake("Sales%20&%20Ops%20%231", "Silver.Lakehouse"), "hr.staff", "raw");
        readable("c endpoint id", endpointOf(GOLD), onSql(SALES, endpointOf(GOLD)), "dbo.orders");
        readable("d endpoint name", endpointOf(SILVER), onSql(SALES, "silver"), "dbo.raw");
        readable("e warehouse", ledger, onSql(SALES, ledger), "dbo.entries");
        readable("f mirror", crm, onSql(SALES, crm), "dbo.leads");
        readable("g namesake elsewhere", idOf("other"), onSql("Reports", "Gold"), "dbo.orders");

        RowSet rows = tenant.collect();
        assertThat(bindings(rows))
                .containsExactly(
                        "a OneLake ids: My dbo.CUSTOMERS[Amount] = customers.a",
                        "a OneLake ids: My orders[Amount] = orders.a",
                        "b OneLake names: My hr.staff[Amount] = staff.a",
                        "b OneLake names: My raw[Amount] = raw.a",
                        "c endpoint id: My dbo.orders[Amount] = orders.a",
                        "d endpoint name: My dbo.raw[Amount] = raw.a",
                        "e warehouse: My dbo.entries[Amount] = entries.a",
                        "f mirror: My dbo.leads[Amount] = leads.a");
        Row first = rows.rows(ModelBindingFields.SCHEMA).row(0);
        assertThat(ModelBindingFields.SCHEMA.fields().stream().map(field -> (Object) first.get(field)))
                .containsExactly(
                        1L,
                        "a OneLake ids",
                        SALES,
                        idOf(SALES + "/a OneLake ids"),
                        idOf(SALES),
                        idOf("Main"),
                        "F64",
                        "OneLake",
                        2L,
                        null);
        assertThat(partlyKnown(rows)).isEmpty();
        assertThat(notes(rows)).isEmpty();
        for (TableSchema table : PqaxTables.SUMMARY_TABLES) {
            table.fields()
                    .forEach(field -> assertThat(values(rows, table, field).toString())
                            .doesNotContain("SECRET_DAX", "Sql.Database", "datawarehouse"));
        }
    }

    @Test
    void aModelInAnotherWorkspaceIsBoundWithItsOwnCapacityAlsoThroughShortcuts() {
        tenant.model("Reports", "Direct", GOLD).set("definition", definition(onOneLake(idOf(SALES), GOLD), "orders"));
        tenant.shortcutToSales("Reports", "Mart", "Tables/people", "Silver", "Tables/hr");
        tenant.shortcutToSales("Reports", "Mart", "Tables/dbo/renamed", "Gold", "Tables/customers");
        tenant.model("Reports", "Indirect", endpointOf(MART))
                .set("definition", definition(onSql("Reports", "Mart"), "people.staff", "dbo.renamed"));
        tenant.model("Reports", "Own tables", MART)
                .set("definition", definition(onOneLake(idOf("Reports"), MART), "dbo.local"));

        RowSet rows = tenant.collect();
        assertThat(bindings(rows))
                .containsExactly(
                        "Direct: My orders[Amount] = orders.a",
                        "Indirect: My dbo.renamed[Amount] = customers.a",
                        "Indirect: My people.staff[Amount] = staff.a");
        assertThat(values(rows, ModelBindingFields.SCHEMA, ModelBindingFields.SKU))
                .containsExactly("F2", "F2");
        assertThat(values(rows, ModelBindingFields.SCHEMA, ModelBindingFields.SERVER_NAME))
                .containsOnly("Reports");
    }

    @Test
    void aShortcutWithinTheFootprintIsBoundToTheTableThatHoldsTheBytes() throws IOException {
        Path tables = tenant.lake.resolve(SALES + "/Gold.Lakehouse/Tables");
        Files.createSymbolicLink(tables.resolve("people"), tables.resolve("../../Silver.Lakehouse/Tables/hr/staff"));
        tenant.server.set("shortcuts", "Tables/people$");
        tenant.shortcutToSales(SALES, "Gold", "Tables/people", "Silver", "Tables/hr/staff");
        readable("People", GOLD, onOneLake(idOf(SALES), GOLD), "people");

        assertThat(bindings(tenant.collect())).containsExactly("People: My people[Amount] = staff.a");
        tenant.server.set("refuse", "403 InsufficientPrivileges /shortcuts");
        assertThat(bindings(tenant.collect())).containsExactly("People: My people[Amount] = staff.a");
    }

    @Test
    void viewsImportsAndUnreadDefinitionsLeaveAnItemPartlyKnown() {
        readable("View", endpointOf(GOLD), onSql(SALES, endpointOf(GOLD)), "dbo.orders", "dbo.a_view");
        ObjectNode imported = Json.object();
        imported.putObject("model")
                .withArray("tables")
                .addObject()
                .withArray("partitions")
                .addObject()
                .putObject("source")
                .put("expression", onSql(SALES, "Ledger"));
        tenant.model(SALES, "Import", idOf(SALES + "/Ledger")).set("definition", imported);
        tenant.model("Reports", "Reader only", endpointOf(SILVER));
        tenant.model(SALES, "Unrelated", idOf("elsewhere"));

        RowSet rows = tenant.collect();
        assertThat(partlyKnown(rows)).containsExactly("Import: Ledger", "Reader only: Silver", "View: Gold");
        assertThat(values(rows, ModelBindingFields.SCHEMA, ModelBindingFields.TABLE_COUNT))
                .containsExactly(0L, null, 2L);
        assertThat(notes(rows)).singleElement().asString().contains("Reader only.", "write permission", "--model");
    }

    @Test
    void anOperationThatFailsAndRelationsThatAreRefusedAreNotes() {
        tenant.model(SALES, "Labelled", GOLD).put("definition", "OperationNotSupportedForItem");
        tenant.server.set("polls", 0).set("refuse", "400 BetaNotEnabled downstream");

        RowSet rows = tenant.collect();
        assertThat(partlyKnown(rows)).containsExactly("Labelled: Gold");
        assertThat(notes(rows)).hasSize(2).anyMatch(note -> note.contains("OperationNotSupportedForItem"));
        assertThat(values(rows, WorkspaceFields.SCHEMA, WorkspaceFields.HAS_ALL_MODELS))
                .containsExactly(false);
    }

    @Test
    void filesStandInForADefinitionThatIsRefusedEvenWithTheIdsOfAnotherStage() {
        tenant.model("Reports", "Revenue", endpointOf(GOLD));
        save("Revenue", definition(onSql("Dev", idOf("a lakehouse in development")), "dbo.orders"));
        save("Draft", definition(onSql(SALES, endpointOf(SILVER)), "hr.staff"));
        save("Foreign", definition(onOneLake(idOf("Other"), idOf("Other/Gold")), "orders"));

        RowSet rows = tenant.collect(tenant.source(SALES), tenant.options(models()));
        assertThat(bindings(rows))
                .containsExactly("Draft: My hr.staff[Amount] = staff.a", "Revenue: My dbo.orders[Amount] = orders.a");
        assertThat(values(rows, ModelBindingFields.SCHEMA, ModelBindingFields.SKU))
                .containsExactly(null, "F2");
        assertThat(partlyKnown(rows)).isEmpty();
        assertThat(notes(rows)).hasSize(2).anyMatch(note -> note.contains("Foreign. A model that reads no table"));
    }

    @Test
    void onDiskAModelIsBoundToTheOneItemThatHasItsTables() {
        tenant.table(SALES + "/Silver.Lakehouse/Tables/dbo/orders");
        save("Both tables", definition(onOneLake(idOf(SALES), GOLD), "orders", "customers"));
        save("In two items", definition(onOneLake(idOf(SALES), GOLD), "orders"));
        save("By name", definition(onSql(SALES, "Ledger"), "dbo.entries"));
        FabricOptions files = new FabricOptions(null, List.of(models(), scratch + "/absent"));

        RowSet rows = tenant.collect(
                new Source.Local(tenant.lake.resolve(SALES), List.of()), CollectOptions.DEFAULT.withFabric(files));
        assertThat(bindings(rows))
                .containsExactly(
                        "Both tables: My customers[Amount] = customers.a",
                        "Both tables: My orders[Amount] = orders.a",
                        "By name: My dbo.entries[Amount] = entries.a");
        assertThat(notes(rows))
                .hasSize(3)
                .anyMatch(note -> note.contains("Both tables. A model whose ids"))
                .anyMatch(note -> note.contains("In two items. A model that reads no table"))
                .anyMatch(note -> note.contains("absent"));
        assertThat(tenant.server.takeCalls()).isEmpty();
    }

    @Test
    void aModelsFilesThatCannotBeReadLeaveTheListOfModelsOpen() {
        save("Draft", definition(onSql(SALES, endpointOf(SILVER)), "hr.staff"));
        RowSet whole = tenant.collect(tenant.source(SALES), tenant.options(models()));
        new LocalStore(Path.of(models())).put("Draft.SemanticModel/model.bim", new byte[] {'{'});
        RowSet damaged = tenant.collect(tenant.source(SALES), tenant.options(models()));

        assertThat(values(whole, WorkspaceFields.SCHEMA, WorkspaceFields.HAS_ALL_MODELS))
                .containsExactly(true);
        assertThat(values(damaged, WorkspaceFields.SCHEMA, WorkspaceFields.HAS_ALL_MODELS))
                .containsExactly(false);
    }

    @Test
    void aModelsUrlMustLeadToStorageWhichAloneMaySeeItsToken() {
        List<String> inStorage = List.of(
                "abfss://Sales@onelake.dfs.fabric.microsoft.com/Gold.Lakehouse/Files/models",
                "https://contoso.blob.core.windows.net/models/model.bim");

        assertThat(new FabricOptions(null, inStorage).models()).isEqualTo(inStorage);
        assertThatThrownBy(() -> new FabricOptions(null, List.of("https://git.example/reports/Revenue.SemanticModel")))
                .isInstanceOf(PqaxException.class)
                .hasMessageContaining("clone the repository");
    }

    private void readable(String name, String dependsOn, String expression, String... entities) {
        tenant.model(SALES, name, dependsOn).set("definition", definition(expression, entities));
    }

    private String models() {
        return scratch.resolve("models").toString();
    }

    private void save(String name, ObjectNode definition) {
        new LocalStore(Path.of(models())).put(name + ".SemanticModel/model.bim", Json.bytes(definition));
    }

    private static List<String> bindings(RowSet rows) {
        return rows.rows(ColumnBindingFields.SCHEMA).stream()
                .map(binding -> {
                    Row table = byId(rows, TableBindingFields.SCHEMA, binding.get(ColumnBindingFields.TABLE_BINDING));
                    Row column = byId(rows, ColumnFields.SCHEMA, binding.get(ColumnBindingFields.COLUMN));
                    assertThat(column.get(ColumnFields.TABLE)).isEqualTo(table.get(TableBindingFields.TABLE));
                    return "%s: %s[%s] = %s.%s"
                            .formatted(
                                    byId(rows, ModelBindingFields.SCHEMA, table.get(TableBindingFields.MODEL_BINDING))
                                            .get(ModelBindingFields.MODEL_NAME),
                                    table.get(TableBindingFields.MODEL_TABLE),
                                    binding.get(ColumnBindingFields.MODEL_COLUMN),
                                    byId(rows, TableFields.SCHEMA, column.get(ColumnFields.TABLE))
                                            .get(TableFields.NAME),
                                    column.get(ColumnFields.NAME));
                })
                .toList();
    }

    private static List<String> partlyKnown(RowSet rows) {
        return rows.rows(ModelBindingFields.SCHEMA).stream()
                .flatMap(model -> model.getOr(ModelBindingFields.PARTLY_KNOWN_SOURCES, List.of()).stream()
                        .map(source -> model.get(ModelBindingFields.MODEL_NAME) + ": "
                                + byId(rows, SourceFields.SCHEMA, source).get(SourceFields.NAME)))
                .toList();
    }

    private static List<String> notes(RowSet rows) {
        return values(rows, NoteFields.SCHEMA, NoteFields.MESSAGE);
    }

    private static Row byId(RowSet rows, TableSchema table, long id) {
        return rows.rows(table).stream()
                .filter(row -> row.id() == id)
                .findFirst()
                .orElseThrow();
    }
}
