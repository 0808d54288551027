package io.pqax.fabric.internal.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pqax.fabric.internal.model.ItemAddress.Route;
import io.pqax.fabric.internal.model.SemanticModel.DirectLakeTable;
import io.pqax.fabric.internal.model.SemanticModel.SourceColumn;
import io.pqax.internal.Json;
import io.pqax.storage.LocalStore;
import io.pqax.storage.Storage;
import io.pqax.storage.Traffic;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModelFilesTest {
    private static final String EXPRESSIONS = """
            expression 'DirectLake - Sales' =
            \t\tlet
            \t\t    Source = AzureStorage.DataLake("https://onelake.dfs.fabric.microsoft.com/w/i", [HierarchicalNavigation=true])
            \t\tin
            \t\t    Source
            \tlineageTag: 1

            \tannotation PBI_IncludeFutureArtifacts = False
            """;
    private static final String ORDERS = """
            /// column NotAColumn
            table 'Order''s = Größe'
            \tsourceLineageTag: [sales].[stale_name]

            \tmeasure Fenced = ```
            column Hidden
            \t\t\t```
            \tmeasure Indented =

            \t\t\tcolumn Hidden
            \t\tformatString: 0

            \tcolumn 'Order Date'
            \t\tisHidden
            \t\tsourceColumn: order date

            \t\tchangedProperty = Name

            \tColumn Net
            \t\tSourceColumn: " net ""x"" "

            \tcolumn Double = [Net] * 2

            \thierarchy Dates
            \t\tlevel Day
            \t\t\tcolumn: 'Order Date'

            \tpartition p = entity
            \t\tmode: directLake
            \t\tsource
            \t\t\tentityName: fact orders
            \t\t\tschemaName: sales
            \t\t\texpressionSource: 'DirectLake - Sales'
            """;
    private static final String OTHERS = """
            table Budget
            \tcolumn Year
            \t\tsourceColumn: year
            \tpartition Budget = m
            \t\tmode: import
            \t\tsource =
            \t\t\t\tlet Source = Sql.Database("host", "Plans") in Source

            table Slicer
            \tpartition Slicer = calculated
            \t\tsource = Sql.Database("this is", "DAX")
            """;
    private static final String BIM = """
            {"name": "SemanticModel", "compatibilityLevel": 1604, "model": {
              "expressions": [{"name": "DirectLake - Sales", "kind": "m", "expression": ["let",
                "Source = AzureStorage.DataLake(\\"https://onelake.dfs.fabric.microsoft.com/w/i\\")", "in Source"]}],
              "tables": [
                {"name": "Order's = Größe", "measures": [{"name": "m", "expression": "1"}],
                 "columns": [{"type": "rowNumber", "name": "RowNumber-2662979B"},
                   {"name": "Order Date", "sourceColumn": "order date"},
                   {"name": "Net", "type": "data", "sourceColumn": " net \\"x\\" "},
                   {"name": "Double", "type": "calculated", "expression": "[Net] * 2"}],
                 "partitions": [{"mode": "directLake", "source": {"type": "entity", "entityName": "fact orders",
                   "schemaName": "sales", "expressionSource": "DirectLake - Sales"}}]},
                {"name": "Budget", "columns": null, "partitions": [null, {"mode": "import",
                   "source": {"type": "m", "expression": "Sql.Database(\\"host\\", \\"Plans\\")"}}]}]}}
            """;
    private static final SemanticModel SALES = new SemanticModel(
            "Sales",
            List.of(new DirectLakeTable(
                    "Order's = Größe",
                    new ItemAddress(Route.ONE_LAKE, "w", "i"),
                    "sales",
                    "fact orders",
                    List.of(new SourceColumn("Order Date", "order date"), new SourceColumn("Net", " net \"x\" ")))),
            Set.of(new ItemAddress(Route.SQL_ENDPOINT, "host", "Plans")));

    @TempDir
    Path folder;

    @Test
    void bothFormatsGiveTheSameModelHoweverTheyAreSaved() {
        List<Function<String, byte[]>> editors = List.of(
                text -> text.getBytes(UTF_8),
                text -> ("\uFEFF" + text.replace("\n", "\r\n")).getBytes(UTF_8),
                text -> ("\uFEFF" + text.replace("\n", "\r\n")).getBytes(UTF_16LE),
                text -> text.getBytes(UTF_16LE),
                text -> ("\uFEFF" + text).getBytes(UTF_16BE),
                text -> text.replace("\n", "\r").getBytes(UTF_8),
                text -> text.replace("\t", "  ").replace("\n", "  \n").strip().getBytes(UTF_8));
        for (Function<String, byte[]> save : editors) {
            put("tmdl/Sales.SemanticModel/definition/expressions.tmdl", save.apply(EXPRESSIONS));
            put("tmdl/Sales.SemanticModel/definition/tables/Orders.TMDL", save.apply(ORDERS));
            put("tmdl/Sales.SemanticModel/definition/tables/others.tmdl", save.apply(OTHERS));
            put("tmsl/Sales.SemanticModel/Model.bim", save.apply(BIM));
            assertThat(read("")).containsExactly(SALES, SALES);
        }
    }

    @Test
    void aModelIsFoundByEachOfItsPathsAndNamedAsInFabric() {
        put("Old.SemanticModel/.platform", "{\"metadata\": {\"type\": \"SemanticModel\", \"displayName\": \"Sales\"}}");
        put("Old.SemanticModel/definition.pbism", "{}");
        put(
                "Old.SemanticModel/definition/model.tmdl",
                "model Model\n\tculture: en-US\nref table Budget\n" + EXPRESSIONS);
        put("Old.SemanticModel/definition/tables/all.tmdl", ORDERS + OTHERS);
        put("Old.SemanticModel/definition/cultures/en-US.tmdl", "never read = ```");
        put("Old.SemanticModel/TMDLScripts/Script 1.tmdl", "createOrReplace\n\ttable Draft");
        for (String path : List.of("", "/", "/definition", "/definition.pbism", "/definition/model.tmdl")) {
            assertThat(read("Old.SemanticModel" + path)).as(path).containsExactly(SALES);
        }
        put("Sales.bim", "{\"createOrReplace\": {\"object\": {\"database\": \"x\"}, \"database\": " + BIM + "}}");
        assertThat(read("Sales.bim")).containsExactly(SALES);
    }

    @Test
    void aTableMaySpanFilesAndInheritItsMode() {
        put("M/model.tmdl", "model Model\n\tdefaultMode: directLake\n\ttable T\n\t\tcolumn A\n" + EXPRESSIONS);
        put("M/more.tmdl", "table T\n\tcolumn B\n\tpartition p = entity\n\t\tsource\n\t\t\tentityName: t");
        assertThat(read("M").get(0).tables())
                .containsExactly(new DirectLakeTable(
                        "T", null, "", "t", List.of(new SourceColumn("A", "A"), new SourceColumn("B", "B"))));
    }

    @Test
    void randomNamesSurviveBothFormats() {
        Random random = new Random(16);
        for (int round = 0; round < 200; round++) {
            List<String> names = new ArrayList<>();
            for (int count = 0; count < 5; count++) {
                names.add("x"
                        + random.ints(6, 0, 14)
                                .mapToObj(index -> "a '\"=:.`/é[#\\,".substring(index, index + 1))
                                .collect(Collectors.joining())
                        + "x");
            }
            String query = "Sql.Database(\"h\", \"" + names.get(4).replace("\"", "\"\"") + "\")";
            String tmdl = "table %s\n\tcolumn %s\n\t\tsourceColumn: %s\n\tpartition p = entity\n\t\tmode: directLake\n"
                            .formatted(quoted(names.get(0)), quoted(names.get(1)), names.get(2))
                    + "\t\tsource\n\t\t\tentityName: %s\n\t\t\texpressionSource: %s\nexpression %2$s = %s"
                            .formatted(names.get(2), quoted(names.get(3)), query);
            Map<String, Object> source = Map.of("entityName", names.get(2), "expressionSource", names.get(3));
            Map<String, Object> table = Map.of(
                    "name", names.get(0),
                    "columns", List.of(Map.of("name", names.get(1), "sourceColumn", names.get(2))),
                    "partitions", List.of(Map.of("mode", "directLake", "source", source)));
            Map<String, Object> model = Map.of(
                    "tables",
                    List.of(table),
                    "expressions",
                    List.of(Map.of("name", names.get(3), "expression", query)));
            DirectLakeTable expected = new DirectLakeTable(
                    names.get(0),
                    new ItemAddress(Route.SQL_ENDPOINT, "h", names.get(4)),
                    "",
                    names.get(2),
                    List.of(new SourceColumn(names.get(1), names.get(2))));
            assertThat(Tmdl.read("m", List.of(tmdl.getBytes(UTF_8))).tables()).containsExactly(expected);
            assertThat(Tmsl.read("m", Json.bytes(Map.of("model", model))).tables())
                    .containsExactly(expected);
        }
    }

    @Test
    void badInputIsNamedButNeverQuoted() throws IOException {
        put("cut/model.bim", "{\"model\": {\n\"tables\": [Password=hunter2");
        assertThatThrownBy(() -> read("cut"))
                .hasMessageContainingAll("cut/model.bim", "line 2")
                .hasMessageNotContaining("hunter2");
        put("other.bim", "{\"report\": {}}");
        assertThatThrownBy(() -> read("other.bim")).hasMessageContaining("no member 'model'");
        put("ansi/model.tmdl", ORDERS.getBytes(ISO_8859_1));
        assertThatThrownBy(() -> read("ansi")).hasMessageContaining("Save it as UTF-8");
        put("fence/model.tmdl", "table T\n\tmeasure M = ```\n\tcolumn C");
        assertThatThrownBy(() -> read("fence")).hasMessageContaining("ends inside an expression");
        put("none/readme.md", "");
        assertThatThrownBy(() -> read("none")).hasMessageContaining("There is no semantic model");
        assertThatThrownBy(() -> read("absent"))
                .isInstanceOf(ModelException.class)
                .hasMessageContaining("absent");
        put("long/model.tmdl", "x\n".repeat(500_001));
        assertThatThrownBy(() -> read("long")).hasMessageContaining("500000 lines");
        try (RandomAccessFile file =
                new RandomAccessFile(folder.resolve("big.bim").toFile(), "rw")) {
            file.setLength(SemanticModel.LARGEST_DEFINITION + 1);
        }
        assertThatThrownBy(() -> read("big.bim")).hasMessageContaining("32 MiB");
    }

    private static String quoted(String name) {
        return "'" + name.replace("'", "''") + "'";
    }

    private void put(String path, String text) {
        put(path, text.getBytes(UTF_8));
    }

    private void put(String path, byte[] content) {
        new LocalStore(folder).put(path, content);
    }

    private List<SemanticModel> read(String path) {
        return new ModelFiles(new Storage(new Traffic(1))).read(folder + "/" + path);
    }
}
