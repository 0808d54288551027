package io.pqax.advice;

import io.pqax.advice.internal.rules.AdvisedTable;
import io.pqax.advice.internal.rules.ColumnRules;
import io.pqax.advice.internal.rules.DirectLakeRules;
import io.pqax.advice.internal.rules.FindingDraft;
import io.pqax.advice.internal.rules.ForeignFacts;
import io.pqax.advice.internal.rules.IcebergRules;
import io.pqax.advice.internal.rules.LayoutRules;
import io.pqax.advice.internal.rules.LogRules;
import io.pqax.advice.internal.rules.VacuumRule;
import io.pqax.advice.internal.safety.Eligibility;
import io.pqax.advice.internal.safety.SharedFolders;
import io.pqax.format.FootprintReader;
import io.pqax.format.Row;
import io.pqax.format.RowSet;
import io.pqax.format.fields.IssueCode;
import io.pqax.format.fields.IssueFields;
import io.pqax.format.fields.TableBindingFields;
import io.pqax.format.fields.WriterFields;
import io.pqax.format.internal.json.JsonValues;
import io.pqax.measure.MeasuredTable;
import io.pqax.measure.Measures;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns a footprint into one ranked list of things to do. It only advises: nothing here changes a table. */
public final class Advisor {
    /** Any job costs something, and without this a tiny table's tiny gain would outrank a large one's. */
    private static final double COST_OF_A_JOB = 1L << 30;

    private static final Comparator<Finding> RANKING = Comparator.comparing(
                    (Finding finding) -> finding.rule().isGuardrail() || finding.severity() == Severity.CRITICAL)
            .thenComparing(Finding::severity)
            .thenComparingDouble(Advisor::gainPerByte)
            .reversed()
            .thenComparing(Finding::table)
            .thenComparing(Finding::rule);

    private final Measures measures;
    private final AdviceSettings settings;
    private final Trend trend;
    private final List<Finding> findings = new ArrayList<>();
    private final SharedFolders sharedFolders;

    private Advisor(Measures measures, AdviceSettings settings, Trend trend) {
        this.measures = measures;
        this.settings = settings;
        this.trend = trend;
        this.sharedFolders = new SharedFolders(measures.tables());
    }

    public static Advice advise(FootprintReader footprint, AdviceSettings settings) {
        return advise(footprint, settings, new Trend());
    }

    /** Reads only the summary of our own footprints; of another collector's, also the files. */
    public static Advice advise(FootprintReader footprint, AdviceSettings settings, Trend trend) {
        List<String> warnings = new ArrayList<>();
        Map<Long, Row> foreignFacts = ForeignFacts.of(footprint, warnings::add);
        Measures measures = Measures.ofSummary(footprint);
        for (String pattern : settings.unusedPatterns(measures.tables())) {
            warnings.add("No table matches " + JsonValues.toJson(pattern) + " of the settings.");
        }
        Advisor advisor = new Advisor(measures, settings, trend);
        List<Verdict> verdicts = advisor.judgeAll(foreignFacts);
        return new Advice(advisor.findings.stream().sorted(RANKING).toList(), verdicts, settings.sku(), warnings);
    }

    private List<Verdict> judgeAll(Map<Long, Row> foreignFacts) {
        RowSet summary = measures.summary();
        Map<Long, List<Row>> writers = Measures.group(summary.rows(WriterFields.SCHEMA), WriterFields.TABLE);
        Map<Long, List<Row>> issues = Measures.group(summary.rows(IssueFields.SCHEMA), IssueFields.TABLE);
        Set<Long> inModels = Measures.group(summary.rows(TableBindingFields.SCHEMA), TableBindingFields.TABLE)
                .keySet();
        List<Verdict> verdicts = new ArrayList<>();
        for (MeasuredTable table : measures.tables()) {
            long id = table.row().id();
            AdvisedTable subject = new AdvisedTable(
                    table,
                    foreignFacts.getOrDefault(id, table.row()),
                    writers.getOrDefault(id, List.of()),
                    inModels.contains(id),
                    settings);
            verdicts.add(judge(subject, issues.getOrDefault(id, List.of())));
        }
        return verdicts;
    }

    private Verdict judge(AdvisedTable subject, List<Row> issues) {
        String managed = Eligibility.whyManaged(subject);
        if (managed != null) {
            return verdict(subject, Verdict.Kind.MANAGED, managed);
        }
        String unknown = Eligibility.whyUnknown(subject, issues);
        if (unknown != null) {
            return verdict(subject, Verdict.Kind.UNKNOWN, unknown);
        }
        Long now = measures.collectionInfo().collectedAt();
        boolean sharesFolder =
                sharedFolders.contains(subject.table()) || issues.stream().anyMatch(Advisor::isOfNestedTable);
        DirectLakeRules.check(subject, trend, now);
        LayoutRules.check(subject);
        ColumnRules.check(subject);
        if (subject.isDelta()) {
            VacuumRule.check(subject, now, sharesFolder);
            LogRules.check(subject);
        } else if (subject.isIceberg()) {
            IcebergRules.check(subject, sharesFolder);
        }
        keepOneRewrite(subject.drafts());
        subject.drafts().forEach(draft -> Eligibility.addDoubts(subject, draft));
        subject.drafts().forEach(draft -> findings.add(draft.finish(subject.table())));
        return verdict(subject, subject.drafts().isEmpty() ? Verdict.Kind.HEALTHY : Verdict.Kind.ATTENTION, null);
    }

    /** Its files count as foreign only once they are past the retention, as they may be when the advice is followed. */
    private static boolean isOfNestedTable(Row issue) {
        return IssueCode.NESTED_TABLE_NOT_READ.label().equals(issue.get(IssueFields.CODE));
    }

    /** One rewrite often cures several findings, and each adds storage until its old files can go. */
    private static void keepOneRewrite(List<FindingDraft> drafts) {
        List<FindingDraft> rewrites = drafts.stream()
                .filter(draft -> draft.rewrite() == FindingDraft.Rewrite.REDESIGN
                        || (draft.rewrite() != FindingDraft.Rewrite.NONE && draft.hasSql()))
                .sorted(Comparator.comparing(
                                (FindingDraft draft) -> draft.rule().isGuardrail())
                        .thenComparing(FindingDraft::rewrite)
                        .reversed())
                .toList();
        for (FindingDraft later : rewrites.subList(Math.min(1, rewrites.size()), rewrites.size())) {
            later.withholdIf(
                    later.hasSql(),
                    "the table gets one rewrite at a time, and that of "
                            + rewrites.get(0).rule().id() + " comes first.");
        }
    }

    private static Verdict verdict(AdvisedTable subject, Verdict.Kind kind, @Nullable String reason) {
        MeasuredTable table = subject.table();
        return new Verdict(table.row().id(), table.label(), table.place(), kind, reason, subject.unchecked());
    }

    private static double gainPerByte(Finding finding) {
        Gain gain = finding.gain();
        return gain == null ? 0 : gain.worth() / (Objects.requireNonNullElse(finding.cost(), 0L) + COST_OF_A_JOB);
    }
}
