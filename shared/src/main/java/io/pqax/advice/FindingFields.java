package io.pqax.advice;

import io.pqax.format.Field;
import io.pqax.format.Row;
import io.pqax.format.Rows;
import io.pqax.format.TableSchema;
import java.util.List;

/** The export's table of findings. docs/reference/advice.md explains the columns. New ones go last. */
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
    public static final Field<String> FORMER_ID = SCHEMA.text("formerId");
    public static final Field<String> KIND = SCHEMA.text("kind");
    public static final Field<String> WORKSPACE = SCHEMA.text("workspace");
    public static final Field<String> TEAM = SCHEMA.text("team");
    public static final Field<String> LOCATION = SCHEMA.text("location");
    public static final Field<String> TABLE_UUID = SCHEMA.text("tableUuid");
    public static final Field<String> STATE = SCHEMA.text("state");
    public static final Field<Long> SINCE = SCHEMA.timestamp("since");
    public static final Field<String> ACCEPTED_UNTIL = SCHEMA.text("acceptedUntil");
    public static final Field<String> ACCEPTED_REASON = SCHEMA.text("acceptedReason");
    public static final Field<Long> RESOLVED_AT = SCHEMA.timestamp("resolvedAt");
    public static final Field<Long> MEASURED_GAIN = SCHEMA.integer("measuredGain");
    public static final Field<Double> MONTHLY_SAVING = SCHEMA.number("monthlySaving");
    public static final Field<Double> MEASURED_SAVING = SCHEMA.number("measuredSaving");
    public static final Field<Double> ONE_TIME_COST = SCHEMA.number("oneTimeCost");
    public static final Field<List<String>> COVERS = SCHEMA.texts("covers");
    public static final Field<String> WHY_NO_SQL = SCHEMA.text("whyNoSql");
    public static final Field<Long> STALE_AT = SCHEMA.timestamp("staleAt");

    /** The same as {@link #SQL}, a statement at a time, because a name may hold a semicolon. */
    public static final Field<List<String>> STATEMENTS = SCHEMA.texts("statements");

    private FindingFields() {}

    public static Rows rows(List<Finding> ranked, List<Finding> resolved) {
        Rows rows = new Rows(SCHEMA);
        ranked.forEach(finding -> add(finding, rows).set(RANK, rows.size()));
        resolved.forEach(finding -> add(finding, rows));
        return rows;
    }

    private static Row add(Finding finding, Rows rows) {
        FindingSubject subject = finding.subject();
        FindingStatus status = finding.status();
        Gain measured = status.measuredGain();
        Row row = rows.add()
                .set(FINDING_ID, finding.id())
                .set(FORMER_ID, finding.formerId())
                .set(RULE, finding.rule().id())
                .set(COVERS, finding.covers().stream().map(Rule::id).toList())
                .set(SEVERITY, finding.severity().label())
                .set(KIND, subject.kind().label())
                .set(TABLE, subject.tableId())
                .set(TABLE_LABEL, subject.label())
                .set(SOURCE_NAME, subject.source())
                .set(WORKSPACE, subject.workspace())
                .set(TEAM, subject.team())
                .set(LOCATION, subject.location())
                .set(TABLE_UUID, subject.tableUuid())
                .set(STATE, status.state().label())
                .set(SINCE, status.since())
                .set(ACCEPTED_UNTIL, status.acceptedUntil())
                .set(ACCEPTED_REASON, status.reason())
                .set(RESOLVED_AT, status.resolvedAt())
                .set(MEASURED_GAIN, measured == null ? null : Long.valueOf(measured.amount()))
                .set(MEASURED_SAVING, status.measuredSaving())
                .set(MONTHLY_SAVING, finding.monthlySaving())
                .set(ONE_TIME_COST, finding.oneTimeCost())
                .set(TITLE, finding.rule().title())
                .set(EVIDENCE, finding.evidence())
                .set(ACTION, finding.action())
                .set(COST, finding.cost())
                .set(SQL, finding.sql().isEmpty() ? null : finding.script())
                .set(STATEMENTS, finding.sql())
                .set(WHY_NO_SQL, finding.remedy().whyNoSql())
                .set(STALE_AT, finding.remedy().staleAt())
                .set(CAUTIONS, finding.cautions());
        Gain gain = finding.gain();
        if (gain != null) {
            row.set(GAIN, gain.amount()).set(GAIN_UNIT, gain.unit().label()).set(GAIN_IS_ESTIMATE, gain.isEstimate());
        }
        return row;
    }
}
