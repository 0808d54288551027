package io.pqax.advice;

import io.pqax.format.Field;
import io.pqax.format.Row;
import io.pqax.format.Rows;
import io.pqax.format.TableSchema;
import java.util.List;

/** The export's table of findings. {@code table} is the id of a row of {@code tables}, and {@code rank} starts at 1. */
public final class FindingFields {
    public static final TableSchema SCHEMA = new TableSchema("pqaz_findings");

    public static final Field<String> FINDING_ID = SCHEMA.text("findingId");
    public static final Field<Long> RANK = SCHEMA.integer("rank");
    public static final Field<String> RULE = SCHEMA.text("rule");
    public static final Field<String> SEVERITY = SCHEMA.text("severity");
    public static final Field<Long> TABLE = SCHEMA.reference("table", "tables");
    public static final Field<String> TABLE_LABEL = SCHEMA.text("tableLabel");
    public static final Field<String> SOURCE_NAME = SCHEMA.text("sourceName");
    public static final Field<String> TITLE = SCHEMA.text("title");
    public static final Field<String> EVIDENCE = SCHEMA.text("evidence");
    public static final Field<String> ACTION = SCHEMA.text("action");
    public static final Field<Long> GAIN = SCHEMA.integer("gain");
    public static final Field<String> GAIN_UNIT = SCHEMA.text("gainUnit");
    public static final Field<Boolean> GAIN_IS_ESTIMATE = SCHEMA.flag("gainIsEstimate");
    public static final Field<Long> COST = SCHEMA.integer("cost");
    public static final Field<String> SQL = SCHEMA.text("sql");
    public static final Field<List<String>> CAUTIONS = SCHEMA.texts("cautions");

    private FindingFields() {}

    static Rows rows(List<Finding> ranked) {
        Rows rows = new Rows(SCHEMA);
        for (Finding finding : ranked) {
            Row row = rows.add()
                    .set(FINDING_ID, finding.id())
                    .set(RANK, rows.size())
                    .set(RULE, finding.rule().id())
                    .set(SEVERITY, finding.severity().label())
                    .set(TABLE, finding.tableId())
                    .set(TABLE_LABEL, finding.table())
                    .set(SOURCE_NAME, finding.source())
                    .set(TITLE, finding.rule().title())
                    .set(EVIDENCE, finding.evidence())
                    .set(ACTION, finding.action())
                    .set(COST, finding.cost())
                    .set(SQL, finding.sql().isEmpty() ? null : finding.script())
                    .set(CAUTIONS, finding.cautions());
            Gain gain = finding.gain();
            if (gain != null) {
                row.set(GAIN, gain.amount())
                        .set(GAIN_UNIT, gain.unit().label())
                        .set(GAIN_IS_ESTIMATE, gain.isEstimate());
            }
        }
        return rows;
    }
}
