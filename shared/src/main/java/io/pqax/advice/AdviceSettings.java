package io.pqax.advice;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pqax.advice.internal.settings.SettingsParser;
import io.pqax.advice.internal.settings.TablePattern;
import io.pqax.advice.internal.settings.Threshold;
import io.pqax.measure.MeasuredTable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What storage cannot tell (the capacity, the tables that serve Direct Lake), and the user's thresholds. */
public final class AdviceSettings {
    public static final AdviceSettings DEFAULT = new AdviceSettings(null, "spark_catalog", null, Map.of(), List.of());

    /** What the settings say of the tables that match a pattern. */
    public record TableEntry(TablePattern pattern, Set<Rule> silenced, Map<Threshold, Double> thresholds) {}

    private final @Nullable Sku sku;
    private final String icebergCatalog;
    private final @Nullable List<TablePattern> directLake;
    private final Map<Threshold, Double> thresholds;
    private final List<TableEntry> tables;

    public AdviceSettings(
            @Nullable Sku sku,
            String icebergCatalog,
            @Nullable List<TablePattern> directLake,
            Map<Threshold, Double> thresholds,
            List<TableEntry> tables) {
        this.sku = sku;
        this.icebergCatalog = icebergCatalog;
        this.directLake = directLake;
        this.thresholds = thresholds;
        this.tables = tables;
    }

    /** Reads a settings file. What is wrong with it is an {@link IllegalArgumentException} that names the key. */
    public static AdviceSettings read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return SettingsParser.parse(in.readNBytes(SettingsParser.MAX_SIZE + 1));
        } catch (IOException failure) {
            throw new IllegalArgumentException(
                    "The settings file " + file + " cannot be read. Check its path and permissions.", failure);
        }
    }

    /** Like {@link #read}, from the file's text. */
    public static AdviceSettings parse(String json) {
        return SettingsParser.parse(json.getBytes(UTF_8));
    }

    public AdviceSettings withSku(Sku capacity) {
        return new AdviceSettings(capacity, icebergCatalog, directLake, thresholds, tables);
    }

    public @Nullable Sku sku() {
        return sku;
    }

    public String icebergCatalog() {
        return icebergCatalog;
    }

    /** Null if the settings do not say which tables serve Direct Lake. */
    public @Nullable Boolean servesDirectLake(MeasuredTable table) {
        return directLake == null ? null : directLake.stream().anyMatch(pattern -> pattern.matches(table));
    }

    /** Where several entries match the table, a later threshold wins. */
    public TableEntry of(MeasuredTable table) {
        TableEntry merged =
                new TableEntry(new TablePattern("*"), EnumSet.noneOf(Rule.class), new HashMap<>(thresholds));
        for (TableEntry entry : tables) {
            if (entry.pattern().matches(table)) {
                merged.silenced().addAll(entry.silenced());
                merged.thresholds().putAll(entry.thresholds());
            }
        }
        return merged;
    }

    /** The patterns that match none of the tables, and so are probably mistyped. */
    List<String> unusedPatterns(List<MeasuredTable> all) {
        return Stream.concat(
                        Objects.requireNonNullElse(directLake, List.<TablePattern>of()).stream(),
                        tables.stream().map(TableEntry::pattern))
                .filter(pattern -> all.stream().noneMatch(pattern::matches))
                .map(TablePattern::text)
                .distinct()
                .toList();
    }
}
