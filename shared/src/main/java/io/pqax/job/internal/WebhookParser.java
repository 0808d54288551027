package io.pqax.job.internal;

import io.pqax.internal.Input;
import io.pqax.job.Webhook;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Reads the list of webhooks. Each names the setting that holds its URL, so the list itself is no secret. */
public final class WebhookParser {
    private WebhookParser() {}

    /**
     * Reads the URLs too, so that a wrong one shows before the night.
     *
     * @param setting finds another setting by name
     */
    public static List<Webhook> parseAll(Input json, Function<String, Input> setting) {
        return json.elements().stream()
                .map(each -> parse(each.object(List.of("team", "kind", "urlSetting")), setting))
                .toList();
    }

    private static Webhook parse(Input webhook, Function<String, Input> setting) {
        String name = SettingValues.settingName(webhook.field("urlSetting"), "URL");
        Input team = webhook.field("team");
        if (team.value().isTextual() && !team.isSet()) {
            throw team.wrong("is empty. Name a team, or leave it out to send the findings of all teams.");
        }
        return new Webhook(
                team.optionalText(),
                webhook.field("kind")
                        .oneOf(
                                List.of(Webhook.Kind.values()),
                                kind -> kind.name().toLowerCase(Locale.ROOT)),
                name,
                url(setting.apply(name)));
    }

    private static String url(Input input) {
        if (!input.isSet()) {
            throw input.wrong("is not set. Put the webhook's URL into this environment variable or app setting.");
        }
        SettingValues.secret(input);
        return SettingValues.https(input);
    }
}
