package io.pqax.advice;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pqax.PqaxException;
import io.pqax.advice.internal.rules.Checks;
import io.pqax.advice.internal.settings.RuleSettings;
import io.pqax.internal.Input;
import io.pqax.internal.Json;
import io.pqax.measure.Prices;
import io.pqax.measure.Teams;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What storage cannot tell, such as owners and prices, and the user's thresholds. docs/reference/advice.md lists the keys. */
public final class AdviceSettings {
    private static final String NAME = "settings";

    public static final AdviceSettings DEFAULT = parse("{}");

    private final @Nullable Sku sku;
    private final Teams teams;
    private final Prices prices;
    private final RuleSettings rules;
    private final Input given;

    private AdviceSettings(@Nullable Sku sku, Teams teams, Prices prices, RuleSettings rules, Input given) {
        this.given = given;
        this.sku = sku;
        this.teams = teams;
        this.prices = prices;
        this.rules = rules;
    }

    /** Reads a settings file. What is wrong with it is a {@link PqaxException} that names the key. */
    public static AdviceSettings read(Path file) {
        return of(Input.read(NAME, file));
    }

    /** Like {@link #read}, from the file's text. */
    public static AdviceSettings parse(String json) {
        return of(Input.parse(NAME, json));
    }

    /** Like {@link #read}, from a part of other settings. */
    public static AdviceSettings of(Input json) {
        json.object(
                List.of("sku", "directLake", "icebergCatalog", "thresholds", "tables", "accept", "teams", "prices"));
        return new AdviceSettings(
                json.field("sku").isSet() ? Sku.of(json.field("sku")) : null,
                Teams.parse(json.field("teams")),
                Prices.parse(json.field("prices")),
                RuleSettings.parse(json, Checks.thresholds()),
                json);
    }

    public AdviceSettings withSku(Sku capacity) {
        return new AdviceSettings(capacity, teams, prices, rules, given);
    }

    /** JSON from which {@link #parse} makes the same settings. */
    public String toJson() {
        ObjectNode json = Json.object();
        given.members().forEach((key, member) -> json.set(key.toLowerCase(Locale.ROOT), member.value()));
        return Json.text(sku == null ? json : json.put("sku", sku.name()));
    }

    public @Nullable Sku sku() {
        return sku;
    }

    public Teams teams() {
        return teams;
    }

    public Prices prices() {
        return prices;
    }

    RuleSettings rules() {
        return rules;
    }
}
