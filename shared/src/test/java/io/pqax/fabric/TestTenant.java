package io.pqax.fabric;

import static io.pqax.fabric.server.Tenant.idOf;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pqax.collect.CollectOptions;
import io.pqax.collect.Source;
import io.pqax.collect.TestTable;
import io.pqax.fabric.server.FabricServer;
import io.pqax.fabric.server.Tenant;
import io.pqax.format.Field;
import io.pqax.format.FootprintReader;
import io.pqax.format.PqaxTables;
import io.pqax.format.RowSet;
import io.pqax.format.TableSchema;
import io.pqax.internal.Json;
import io.pqax.job.SourceCollection;
import io.pqax.storage.LocalStore;
import io.pqax.storage.Storage;
import io.pqax.storage.Traffic;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;

/**
 * A tenant on the stand-ins, to which a test adds what it needs. Its workspace {@link #SALES} has the lakehouse Gold
 * (orders, customers), the lakehouse Silver with schemas (dbo.raw, hr.staff), a warehouse and a mirrored database.
 */
public final class TestTenant implements AutoCloseable {
    public static final String SALES = "Sales & Ops #1";
    public static final String GOLD = idOf(SALES + "/Gold");

    public final FabricServer server;
    public final ObjectNode json = Json.object();
    public final Path lake;
    private final Path scratch;

    public TestTenant(Path scratch) throws IOException {
        this.scratch = scratch;
        this.lake = scratch.resolve("lake");
        ArrayNode capacities = json.putArray("capacities");
        capacities.addObject().put("name", "Main").put("sku", "F64");
        capacities.addObject().put("name", "Small").put("sku", "F2");
        workspace(SALES).put("capacity", "Main").put("domain", "Commerce");
        item(SALES, "Gold", "Lakehouse");
        item(SALES, "Silver", "Lakehouse");
        item(SALES, "Ledger", "Warehouse");
        item(SALES, "Crm", "MirroredDatabase");
        item(SALES, "Nightly", "Notebook");
        for (String table : List.of(
                "Gold.Lakehouse/Tables/orders",
                "Gold.Lakehouse/Tables/customers",
                "Silver.Lakehouse/Tables/dbo/raw",
                "Silver.Lakehouse/Tables/hr/staff",
                "Ledger.Warehouse/Tables/dbo/entries",
                "Crm.MountedRelationalDatabase/Tables/dbo/leads")) {
            table(SALES + "/" + table);
        }
        new LocalStore(lake).put(SALES + "/Nightly.SynapseNotebook/builtin/notes.txt", new byte[1]);
        this.server = new FabricServer(lake).set("polls", -1);
    }

    public void table(String path) {
        TestTable.create(lake.resolve(path))
                .add(Path.of(path).getFileName() + ".parquet", 3)
                .commit();
    }

    public ObjectNode workspace(String name) {
        return named(json.withArray("workspaces"), name);
    }

    public ObjectNode item(String workspace, String name, String type) {
        return named(workspace(workspace).withArray("items"), name).put("type", type);
    }

    /** A shortcut at {@code path} of a lakehouse, whose target the caller fills. */
    public ObjectNode shortcut(String workspace, String lakehouse, String path, String type) {
        return item(workspace, lakehouse, "Lakehouse")
                .withArray("shortcuts")
                .addObject()
                .put("path", "/" + path.substring(0, path.lastIndexOf('/')))
                .put("name", path.substring(path.lastIndexOf('/') + 1))
                .putObject("target")
                .put("type", type);
    }

    public void shortcutToSales(String workspace, String lakehouse, String path, String item, String target) {
        shortcut(workspace, lakehouse, path, "OneLake")
                .putObject("oneLake")
                .put("workspaceId", idOf(SALES))
                .put("itemId", idOf(SALES + "/" + item))
                .put("path", target);
    }

    /** A model that depends on an item or SQL endpoint. Without a definition, the identity may only read it. */
    public ObjectNode model(String workspace, String name, String dependsOn) {
        ObjectNode model = item(workspace, name, "SemanticModel");
        model.withArray("reads").add(dependsOn);
        return model;
    }

    /** A model whose tables, given as {@code schema.entity} or {@code entity}, each read the column a as Amount. */
    public static ObjectNode definition(String expression, String... entities) {
        ObjectNode bim = Json.object();
        ObjectNode model = bim.putObject("model");
        model.withArray("expressions").addObject().put("name", "Source").put("expression", expression);
        for (String entity : entities) {
            ObjectNode table = model.withArray("tables").addObject().put("name", "My " + entity);
            table.withArray("columns").addObject().put("name", "Amount").put("sourceColumn", "a");
            table.withArray("measures").addObject().put("name", "Margin").put("expression", "SECRET_DAX()");
            int dot = entity.indexOf('.');
            table.withArray("partitions")
                    .addObject()
                    .put("mode", "directLake")
                    .putObject("source")
                    .put("type", "entity")
                    .put("schemaName", dot < 0 ? null : entity.substring(0, dot))
                    .put("entityName", entity.substring(dot + 1))
                    .put("expressionSource", "Source");
        }
        return bim;
    }

    public static String onOneLake(String workspace, String item) {
        return "AzureStorage.DataLake(\"https://onelake.dfs.fabric.microsoft.com/" + workspace + "/" + item + "\")";
    }

    public static String onSql(String workspace, String database) {
        return "Sql.Database(\"" + Tenant.sqlHostOf(idOf(workspace)) + "\", \"" + database + "\")";
    }

    public static Storage storage() {
        return new Storage(FabricServer::credential, new Traffic(8));
    }

    /** The workspace on the stand-in, which from now on holds the tenant as it is. */
    public Source.Workspace source(String workspace, String... items) {
        try {
            server.hold(json.toString());
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return new Source.Workspace(server.oneLake(), workspace, List.of(items));
    }

    public CollectOptions options(String... models) {
        return CollectOptions.DEFAULT.withFabric(new FabricOptions(server.api(), List.of(models)));
    }

    public RowSet collect() {
        return collect(source(SALES), options());
    }

    /** The summary of a footprint that was found valid. */
    public RowSet collect(Source source, CollectOptions options) {
        Path file = scratch.resolve("footprint.pqax");
        assertThat(new SourceCollection(source)
                        .withOptions(options)
                        .withStorage(storage())
                        .withClock(Clock.fixed(Instant.parse("2100-01-01T00:00:00Z"), ZoneOffset.UTC))
                        .to(file)
                        .validation()
                        .issues())
                .isEmpty();
        RowSet rows = new RowSet();
        try (FootprintReader reader = FootprintReader.open(file)) {
            PqaxTables.SUMMARY_TABLES.forEach(table -> rows.put(reader.rows(table)));
        }
        return rows;
    }

    public static <T> List<T> values(RowSet rows, TableSchema table, Field<T> field) {
        return rows.rows(table).stream().map(row -> row.get(field)).toList();
    }

    public List<String> takeApiCalls() {
        return server.takeCalls().stream()
                .filter(call -> call.startsWith("api"))
                .toList();
    }

    @Override
    public void close() {
        server.close();
    }

    private static ObjectNode named(ArrayNode list, String name) {
        for (int index = 0; index < list.size(); index++) {
            if (list.get(index).path("name").asText().equals(name)) {
                return (ObjectNode) list.get(index);
            }
        }
        return list.addObject().put("name", name);
    }
}
