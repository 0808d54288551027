package io.pqax.measure;

import io.pqax.PqaxException;
import io.pqax.internal.Input;
import io.pqax.measure.internal.Figures;
import java.util.List;
import java.util.Locale;

/**
 * The setting {@code prices}: what a GB (2^30 bytes) costs a month in each tier. Every result is an estimate.
 *
 * @param asOf when the prices held, for the label of an estimate; empty if the setting does not say
 */
public record Prices(String currency, String asOf, double hot, double cool, double cold, double archive) {
    /** OneLake's price for the hot tier in May 2026, and Microsoft's sample prices of July 2024 for the others. */
    public static final Prices DEFAULT = new Prices("USD", "2026-05", 0.023, 0.012, 0.0045, 0.002);

    private static final double GB = 1 << 30;
    private static final double DAYS_A_MONTH = 30;

    /** A file that is deleted sooner after it entered a tier is billed for the rest of these days. */
    private static final int COOL_DAYS = 30;

    private static final int COLD_DAYS = 90;
    private static final int ARCHIVE_DAYS = 180;

    /** A tier that the setting leaves out costs the same share of the hot price as it does by default. */
    public static Prices parse(Input setting) {
        if (!setting.isSet()) {
            return DEFAULT;
        }
        setting.object(List.of("currency", "asOf", "hot", "cool", "cold", "archive"));
        Input currencyField = setting.field("currency");
        String currency = currencyField.isSet() ? currencyField.text().toUpperCase(Locale.ROOT) : DEFAULT.currency;
        if (!currency.matches("[A-Z]{3}")) {
            throw currencyField.wrong("must be a code of three letters, such as EUR.");
        }
        Input hotField = setting.field("hot");
        if (!hotField.isSet() && !currency.equals(DEFAULT.currency)) {
            throw hotField.wrong("is required with another currency, because the default prices are in US dollars.");
        }
        double hot = hotField.amount(DEFAULT.hot);
        double scale = hot / DEFAULT.hot;
        Input asOf = setting.field("asOf");
        return new Prices(
                currency,
                asOf.isSet() ? asOf.text() : hotField.isSet() ? "" : DEFAULT.asOf,
                hot,
                setting.field("cool").amount(DEFAULT.cool * scale),
                setting.field("cold").amount(DEFAULT.cold * scale),
                setting.field("archive").amount(DEFAULT.archive * scale));
    }

    /** Costs can be added up and ranked only in one currency. */
    public static void requireOneCurrency(List<Prices> all) {
        List<String> currencies =
                all.stream().map(Prices::currency).distinct().sorted().toList();
        if (currencies.size() > 1) {
            throw new PqaxException("The footprints are priced in " + String.join(" and ", currencies)
                    + ". Give --settings with the \"prices\" for all of them.");
        }
    }

    /** What {@code bytes} cost a month if they are spread over the tiers like {@code tiers}. */
    public double monthlyCost(double bytes, TierShares tiers) {
        return bytes / GB * (tiers.hot() * hot + tiers.cool() * cool + tiers.cold() * cold + tiers.archive() * archive);
    }

    /** What it costs, once, to delete {@code bytes} that have been in their tiers for {@code days}. */
    public double earlyDeletionCharge(double bytes, TierShares tiers, double days) {
        double rest = tiers.cool() * cool * Math.max(0, COOL_DAYS - days)
                + tiers.cold() * cold * Math.max(0, COLD_DAYS - days)
                + tiers.archive() * archive * Math.max(0, ARCHIVE_DAYS - days);
        return bytes / GB * rest / DAYS_A_MONTH;
    }

    /** Such as {@code 1,234.50 USD}. */
    public String format(double amount) {
        return Figures.money(amount) + " " + currency;
    }

    /** The label that goes with every sum of money. */
    public String describe() {
        return "estimated from " + (equals(DEFAULT) ? "default" : "your") + " prices"
                + (asOf.isEmpty() ? "" : " of " + asOf);
    }
}
