package io.pqax.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.pqax.internal.Input;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TeamsAndPricesTest {
    private static final double GB = 1 << 30;

    private static final Teams TEAMS = Teams.parse(Input.parse("teams", """
            {"*": "Platform", "Sales": "Retail", "HR/": "People", "sales/Bronze/web_*": "Web",
             "*/Files/ml": "Science", "tmp_*": "unassigned", "Outlet": "retail"}"""));

    private static Prices prices(String json) {
        return Prices.parse(Input.parse("prices", json));
    }

    @ParameterizedTest
    @CsvSource({
        "Sales, Gold, orders, Retail",
        "Sales, Bronze, web_events, Web",
        "HR, Sales, orders, People",
        "Lab, Sales, orders, Retail",
        "Lab, Lake, Files/ml/models/#, Science",
        "Lab, Lake, Files/mlflow, Platform",
        "Lab, Lake, tmp_load, unassigned",
        "Outlet, Lake, orders, Retail"
    })
    void theMostSpecificPatternOwnsAllThatLiesBelowIt(String workspace, String item, String label, String team) {
        assertThat(TEAMS.teamOf(workspace, item, label)).isEqualTo(team);
    }

    @ParameterizedTest
    @CsvSource({
        "Sales/Shop.Lakehouse/Tables/dbo/orders, Sales, Shop, dbo.orders, Retail",
        "Sales/Shop.lakehouse/Tables/web_*/, Sales, Shop, web_events, Retail",
        "Sales/Shop.Lakehouse/Files/raw, Sales, Shop, Files/raw/#, Retail",
        "Books.Warehouse, Finance, Books, dbo.ledger, Retail",
        "Sales.Lakehouse, Sales, Other, orders, unassigned"
    })
    void aPatternMayBeAPathInOneLake(String pattern, String workspace, String item, String label, String team) {
        Teams teams = Teams.parse(Input.parse("teams", "{\"" + pattern + "\": \"Retail\"}"));

        assertThat(teams.teamOf(workspace, item, label)).isEqualTo(team);
    }

    @Test
    void whatMatchesNothingIsUnassigned() {
        assertThat(Teams.parse(Input.parse("teams", "{\"Sales\": \"Retail\"}")).teamOf("Salesforce", "Lake", "t"))
                .isEqualTo("unassigned");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ["a"]                  | must be a JSON object
            {" ": "a"}             | has an empty pattern
            {"a": ["b"]}           | teams.a must be one team
            {"a": "x", "A": "y"}   | only once
            """)
    void wrongTeamsAreRefusedByName(String json, String message) {
        assertThatThrownBy(() -> Teams.parse(Input.parse("teams", json))).hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"hot": -1}            | prices.hot must be a number
            {"hot": "0,02"}        | with a point
            {"warm": 1}            | prices.warm is not known
            {"currency": "EUR"}    | prices.hot is required
            {"currency": "=1+1"}   | three letters
            """)
    void wrongPricesAreRefusedByName(String json, String message) {
        assertThatThrownBy(() -> prices(json)).hasMessageContaining(message);
    }

    @Test
    void aTierThatIsLeftOutFollowsTheHotPriceSoThatCurrenciesNeverMix() {
        Prices yen = prices("{\"currency\": \"jpy\", \"hot\": 2.3, \"cold\": 1}");

        assertThat(yen.cool()).isCloseTo(1.2, within(1e-9));
        assertThat(yen.cold()).isEqualTo(1);
        assertThat(yen.format(1234.5)).isEqualTo("1,234.50 JPY");
        assertThat(yen.describe()).isEqualTo("estimated from your prices");
        assertThat(prices("{}").describe()).isEqualTo("estimated from default prices of 2026-05");
    }

    @Test
    void deletingEarlyCostsTheRestOfEachTiersMinimum() {
        Prices prices = new Prices("USD", "", 1000, 30, 3, 0.3);
        TierShares tiers = new TierShares(0.25, 0.25, 0.25);

        assertThat(prices.earlyDeletionCharge(4 * GB, tiers, 20)).isCloseTo(10 + 7 + 1.6, within(1e-9));
        assertThat(prices.earlyDeletionCharge(4 * GB, tiers, 180)).isZero();
    }
}
