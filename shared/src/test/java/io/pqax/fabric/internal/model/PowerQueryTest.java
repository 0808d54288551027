package io.pqax.fabric.internal.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pqax.fabric.internal.model.ItemAddress.Route;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PowerQueryTest {
    private final Map<String, String> shared = new HashMap<>(Map.of(
            "Server", "\"host\" meta [IsParameterQuery=true, Type=\"Text\"]",
            "Workspace Id", "let id = \"w\" in id",
            "Item", "\"i\"",
            "Loop", "Loop & Loop"));

    @Test
    void argumentsMayComeFromParametersVariablesAndOtherExpressions() {
        assertThat(itemOf("AzureStorage.DataLake(\"https://onelake/\" & #\"Workspace Id\" & \"/\" & Item & \"/\")"))
                .isEqualTo(new ItemAddress(Route.ONE_LAKE, "w", "i"));
        assertThat(itemOf("let Item = \"own\", db = Sql.Database(Server, Item, [a = 1, Server = \"no\"]) in db"))
                .isEqualTo(new ItemAddress(Route.SQL_ENDPOINT, "host", "own"));
        shared.put("Base Query", "Sql.Database(Text.Lower(\"H\", 1), \"db\")");
        assertThat(itemOf("let Source = #\"Base Query\" in Source"))
                .isEqualTo(new ItemAddress(Route.SQL_ENDPOINT, "", "db"));
    }

    @Test
    void namesInAUrlAreUnescaped() {
        assertThat(itemOf("AzureStorage.DataLake(\"https://onelake/Sales%20%26+100%/Gold.Lakehouse/Tables\")"))
                .isEqualTo(new ItemAddress(Route.ONE_LAKE, "Sales &+100%", "Gold.Lakehouse"));
    }

    @Test
    void commentsAndTextsAreNoCalls() {
        assertThat(itemOf("""
                        // Sql.Database("old", "old")
                        let note = "Sql.Database(""a"", ""b"")", /* Sql.Database("x", "y") */
                        db = Sql.Database("h", "new") in db""")).isEqualTo(new ItemAddress(Route.SQL_ENDPOINT, "h", "new"));
    }

    @Test
    void whatNeedsEvaluatingIsUnknown() {
        assertThat(itemOf("Sql.Database(\"h\", Text.Upper(\"db\"))")).isNull();
        assertThat(itemOf("Sql.Database(\"h\", Loop)")).isNull();
        assertThat(itemOf("if x then Sql.Database(\"h\", \"a\") else Sql.Database(\"h\", \"b\")"))
                .isNull();
        assertThat(itemOf("Tested")).isNull();
    }

    @Test
    void theLakehouseConnectorNamesItsItem() {
        String query = "Lakehouse.Contents(){[workspaceId = \"w\"]}[Data]{[lakehouseId = \"i\"]}[Data]";
        assertThat(new PowerQuery(shared).itemsIn(List.of(query)))
                .containsExactly(new ItemAddress(Route.SQL_ENDPOINT, "", "i"));
    }

    @Test
    void referencesThatMultiplyAreCutOff() {
        shared.put("e0", "\"\"");
        for (int level = 1; level <= 12; level++) {
            shared.put("e" + level, ("e" + (level - 1) + " & ").repeat(9) + "e0");
        }
        assertThatThrownBy(() -> itemOf("Sql.Database(\"h\", e12)")).hasMessageContaining("2000000 steps");
    }

    private ItemAddress itemOf(String expression) {
        shared.put("Tested", expression);
        return new PowerQuery(shared).itemOf("Tested");
    }
}
