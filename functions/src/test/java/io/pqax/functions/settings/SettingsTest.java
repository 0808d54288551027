package io.pqax.functions.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.pqax.collect.CollectOptions;
import io.pqax.collect.Selection;
import io.pqax.collect.Source;
import io.pqax.format.Depth;
import io.pqax.internal.InputException;
import io.pqax.job.Target;
import io.pqax.table.ReadOptions;
import java.io.File;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    private static final String FULL = """
            [{"name": "sales", "workspace": " Sales ", "items": ["A.Lakehouse"], "exclude": ["tmp*"],
              "depth": "Row groups", "level": "3", "maxFooters": 9, "partitionValues": "True",
              "advice": {"sku": "F64"}},
             {"name": "all", "workspace": "*", "endpoint": "https://westeurope-onelake.dfs.fabric.microsoft.com/"}]
            """;

    private static Settings with(String name, String value) {
        Map<String, String> environment =
                new HashMap<>(Map.of("PQAX_STORAGE_URL", "https://app.blob.core.windows.net/", "PQAX_TARGETS", FULL));
        environment.put(name, value);
        return Settings.of(environment);
    }

    @Test
    void targetsAsPeopleTypeThemGiveTheirSourceAndOptions() {
        Settings settings = with("PQAX_TARGETS", "\uFEFF " + FULL.replace("\n", "\r\n"));
        Target sales = settings.findTarget("sales").orElseThrow();

        assertThat(sales.source()).isEqualTo(new Source.Workspace(Source.ONELAKE, "Sales", List.of("A.Lakehouse")));
        assertThat(sales.options())
                .isEqualTo(new CollectOptions(
                        Depth.ROW_GROUPS,
                        new ReadOptions(3, 9, 30, false),
                        true,
                        2_000_000,
                        new Selection(List.of(), List.of("tmp*"), Selection.DEFAULT_DEPTH)));
        assertThat(sales.advice().sku().name()).isEqualTo("F64");
        assertThat(settings.adviceFor("all.Other").sku()).isNull();
        assertThat(settings.storageUrl()).isEqualTo("https://app.blob.core.windows.net");
    }

    @Test
    void aSharingProfileComesFromItsOwnSettingAndShowsInNoText() {
        Map<String, String> environment = new HashMap<>(Map.of(
                "PQAX_STORAGE_URL", "https://app.blob.core.windows.net",
                "PQAX_TARGETS", "[{\"name\": \"partner\", \"shareProfileSetting\": \"PARTNER\"}]"));
        assertThatThrownBy(() -> Settings.of(environment)).hasMessage("PARTNER is required.");
        environment.put("PARTNER", "@Microsoft.KeyVault(SecretUri=https://vault/secrets/partner)");
        assertThatThrownBy(() -> Settings.of(environment)).hasMessageStartingWith("PARTNER is a Key Vault reference");
        environment.put("PARTNER", """
                {"shareCredentialsVersion": 1, "endpoint": "https://sharing.test/api", "bearerToken": "secret"}""");
        assertThat(Settings.of(environment).targets().toString())
                .contains("sharing.test")
                .doesNotContain("secret");
    }

    @Test
    void theSampleFileHoldsValidSettings() throws IOException {
        ObjectMapper mapper = new ObjectMapper();
        Map<String, String> values = mapper.convertValue(
                mapper.readTree(new File("../local.settings.sample.json")).get("Values"), new TypeReference<>() {});
        assertThat(Settings.of(values).targets()).map(Target::name).containsExactly("sales");
    }

    @Test
    void aCallerCanNeitherLeaveATargetNorAddToIt() {
        Settings settings = with("PQAX_PARALLELISM", "");
        assertThat(settings.findTarget("all.My workspace").orElseThrow().source())
                .isEqualTo(new Source.Workspace(
                        "https://westeurope-onelake.dfs.fabric.microsoft.com", "My workspace", List.of()));
        assertThat(List.of("all.", "all...", "all.a/b", "all.a\\b", "sales.Other"))
                .allMatch(name -> settings.findTarget(name).isEmpty());
        Target sales = settings.targets().get(0);
        assertThatThrownBy(() -> Narrowing.parse("{\"items\": [\"B.Lakehouse\"]}", sales))
                .hasMessage("body.items names an item that is not part of the target.");
        assertThatThrownBy(() -> Narrowing.parse("[".repeat(60_000), sales)).hasMessageContaining("nests too deep");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            PQAX_STORAGE_URL    | ''                                 | ' is required'
            PQAX_STORAGE_URL    | secret.blob.core.windows.net       | ' must be a URL'
            PQAX_STORAGE_URL    | https://a.blob.core.windows.net/secret | ' must be https://host'
            PQAX_EXPORT_URL     | https://a.dfs.core.windows.net/c?sig=secret | ' is wrong. The location holds'
            PQAX_TOPIC_ENDPOINT | http://secret                      | ' must be a URL'
            PQAX_PARALLELISM    | 1,000                              | ' must be a whole number from 1 to 1024'
            PQAX_EXPORT_DETAILS | yes                                | ' must be true or false'
            PQAX_CACHE_KEY      | secret                             | ' must be a random text'
            PQAX_CACHE_KEY      | @Microsoft.KeyVault(VaultName=v;SecretName=k) | ' is a Key Vault reference'
            PQAX_ADVICE         | {"skus": "F2"}                     | ' is wrong.'
            PQAX_WEBHOOKS       | [{"kind": "slack", "urlSetting": "https://secret"}] | '[0].urlSetting must be the name'
            PQAX_WEBHOOKS       | [{"kind": "mail", "urlSetting": "HOOK"}] | '[0].kind must be one of teams, slack'
            PQAX_TARGETS        | [{"name": secret}]                 | ' is not valid JSON'
            PQAX_TARGETS        | {"name": "a"}                      | ' must be a JSON array'
            PQAX_TARGETS        | [{"name": "A b", "workspace": "w"}] | '[0].name must be 1 to 63'
            PQAX_TARGETS        | [{"name": "a"}]                    | '[0] must have exactly one of'
            PQAX_TARGETS        | [{"name": "a", "workspaces": "w"}]  | '[0].workspaces is not known'
            PQAX_TARGETS        | [{"name": "a", "adls": "secret"}]  | '[0].adls must be https://'
            PQAX_TARGETS        | [{"name": "a", "workspace": "w", "depth": "all"}] | '[0].depth must be one of'
            PQAX_TARGETS        | [{"name": "a", "workspace": "*", "items": ["x"]}] | '[0].items does not apply'
            PQAX_TARGETS        | [{"name": "a", "workspace": "w"}, {"name": "a", "workspace": "v"}] | '[1].name is also'
            """)
    void aWrongSettingIsNamedAndItsValueIsNotQuoted(String name, String value, String problem) {
        assertThatThrownBy(() -> with(name, value))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith(name + problem)
                .hasMessageNotContaining(value.contains("secret") ? "secret" : "\0");
    }

    @Property(seed = "11", tries = 300)
    void anyEditOfTheTargetsGivesTargetsOrNamesTheSetting(
            @ForAll @IntRange(max = 250) int at,
            @ForAll @IntRange(max = 12) int cut,
            @ForAll @StringLength(max = 4) @Chars({'"', '{', '}', '[', ']', ',', ':', '-', '9', 'e', '/', '\0'})
                    String typed) {
        try {
            String edited = new StringBuilder(FULL).replace(at, at + cut, typed).toString();
            assertThat(with("PQAX_TARGETS", edited).targets()).isNotEmpty();
        } catch (InputException refusal) {
            assertThat(refusal).hasMessageStartingWith("PQAX_TARGETS");
        }
    }
}
