package io.pqax.advice.internal.rules;

import io.pqax.advice.AdviceSettings;
import io.pqax.advice.Rule;
import io.pqax.advice.Severity;
import io.pqax.advice.internal.settings.Threshold;
import io.pqax.format.Field;
import io.pqax.format.Row;
import io.pqax.format.fields.TableFields;
import io.pqax.measure.MeasuredTable;
import io.pqax.measure.internal.Figures;
import io.pqax.measure.internal.NanMath;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One table under examination: what the rules may ask about it, and what they found. */
public final class AdvisedTable {
    private final MeasuredTable table;
    private final Row facts;
    private final List<Row> writers;
    private final AdviceSettings settings;
    private final AdviceSettings.TableEntry own;
    private final @Nullable Boolean servesDirectLake;
    private final List<FindingDraft> drafts = new ArrayList<>();
    private final Set<Rule> unchecked = EnumSet.noneOf(Rule.class);

    /**
     * @param facts the table's row, with any maintenance facts that had to be worked out from its files
     * @param isInModel whether the footprint binds it to a semantic model
     */
    public AdvisedTable(MeasuredTable table, Row facts, List<Row> writers, boolean isInModel, AdviceSettings settings) {
        this.table = table;
        this.facts = facts;
        this.writers = writers;
        this.settings = settings;
        this.own = settings.of(table);
        this.servesDirectLake = isInModel ? Boolean.TRUE : settings.servesDirectLake(table);
    }

    public MeasuredTable table() {
        return table;
    }

    public Row facts() {
        return facts;
    }

    List<Row> writers() {
        return writers;
    }

    AdviceSettings settings() {
        return settings;
    }

    public List<FindingDraft> drafts() {
        return drafts;
    }

    public Set<Rule> unchecked() {
        return unchecked;
    }

    /** A total of the table; NaN, with which no comparison holds, if it is unknown. */
    public double total(Field<Long> field) {
        return NanMath.of(facts, field);
    }

    double threshold(Threshold threshold) {
        return own.thresholds().getOrDefault(threshold, threshold.byDefault);
    }

    public String property(String key) {
        return Objects.requireNonNullElse(
                        facts.getOr(TableFields.PROPERTIES, Map.of()).get(key), "")
                .strip();
    }

    boolean hasProperty(String key, String value) {
        return property(key).equalsIgnoreCase(value);
    }

    public boolean isDelta() {
        return "Delta".equals(facts.get(TableFields.FORMAT));
    }

    public boolean isIceberg() {
        return "Iceberg".equals(facts.get(TableFields.FORMAT));
    }

    /** Whether our collector read it, and so left its {@code pqaz_} fields. */
    public boolean hasOwnFields() {
        return table.row().get(TableFields.TARGET_FILE_SIZE) != null
                || table.row().get(TableFields.RETENTION_CUTOFF) != null;
    }

    boolean isDeclaredForDirectLake() {
        return Boolean.TRUE.equals(servesDirectLake);
    }

    /** True also when nothing says which tables do. */
    boolean mayServeDirectLake() {
        return !Boolean.FALSE.equals(servesDirectLake);
    }

    /** What a total over the footers read is multiplied by to cover all files; NaN if none was read. */
    double footerScale() {
        return total(TableFields.FILE_COUNT) == 0
                ? 1
                : NanMath.ratio(total(TableFields.FILE_COUNT), total(TableFields.FOOTER_COUNT));
    }

    /** Words to put after a figure that comes from footers. */
    String sampleNote() {
        return footerScale() > 1
                ? " Estimated from the footers of " + Figures.count(total(TableFields.FOOTER_COUNT)) + " of "
                        + Figures.count(total(TableFields.FILE_COUNT), "file") + "."
                : "";
    }

    double liveRows() {
        return total(TableFields.ROW_COUNT) - NanMath.orElse(total(TableFields.DELETED_ROW_COUNT), 0);
    }

    /** Whether a rule is to be checked: it is not silenced, and the terms that it needs are known. */
    boolean checks(Rule rule, double... needed) {
        if (own.silenced().contains(rule) || !Arrays.stream(needed).allMatch(NanMath::isPresent)) {
            unchecked.add(rule);
            return false;
        }
        return true;
    }

    FindingDraft report(Rule rule, Severity severity, String evidence) {
        FindingDraft draft = new FindingDraft(rule, severity, evidence);
        drafts.add(draft);
        return draft;
    }
}
