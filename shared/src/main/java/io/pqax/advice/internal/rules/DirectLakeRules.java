package io.pqax.advice.internal.rules;

import io.pqax.advice.Gain;
import io.pqax.advice.Rule;
import io.pqax.advice.Severity;
import io.pqax.advice.Sku;
import io.pqax.advice.Trend;
import io.pqax.advice.internal.settings.Threshold;
import io.pqax.format.Row;
import io.pqax.format.Unknown;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.WriterFields;
import io.pqax.internal.facts.MaintenanceFacts;
import io.pqax.measure.TableMeasureFields;
import io.pqax.measure.internal.Figures;
import io.pqax.measure.internal.NanMath;
import java.util.function.ObjDoubleConsumer;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** What matters to a table only if a Direct Lake model reads it: the guardrails, row groups and V-Order. */
public final class DirectLakeRules {
    private static final long LARGEST_ROW_GROUP = 1L << 30;

    private final AdvisedTable subject;
    private final Trend trend;
    private final Trend.Point now;

    private DirectLakeRules(AdvisedTable subject, Trend trend, Trend.Point now) {
        this.subject = subject;
        this.trend = trend;
        this.now = now;
    }

    public static void check(AdvisedTable subject, Trend trend, @Nullable Long time) {
        if (!(subject.isDelta() || subject.isIceberg()) || !subject.mayServeDirectLake()) {
            return;
        }
        // Without a time, no footprint is earlier.
        DirectLakeRules rules =
                new DirectLakeRules(subject, trend, Trend.Point.of(Unknown.unbox(time), subject.facts()));
        Sku sku = subject.settings().sku();
        if (sku != null) {
            rules.guardrails(sku);
        }
        if (sku != null || subject.isDeclaredForDirectLake()) {
            rules.smallRowGroups();
        }
        if (subject.isDelta() && subject.isDeclaredForDirectLake()) {
            rules.vOrder();
        }
    }

    private void guardrails(Sku sku) {
        guardrail(Rule.GUARDRAIL_FILES, "file", Trend.Point::files, sku, (double) sku.maxFiles(), this::fewerFiles);
        guardrail(
                Rule.GUARDRAIL_ROW_GROUPS,
                "row group",
                Trend.Point::rowGroups,
                sku,
                (double) sku.maxFiles(),
                this::fewerRowGroups);
        guardrail(
                Rule.GUARDRAIL_ROWS,
                "row",
                Trend.Point::rows,
                sku,
                (double) sku.maxRows(),
                (draft, needed) -> draft.action(
                        "Archive or aggregate rows, split the table, or move to a larger capacity. Compaction does not help."));
    }

    private void guardrail(
            Rule rule,
            String noun,
            ToDoubleFunction<Trend.Point> measure,
            Sku sku,
            double limit,
            ObjDoubleConsumer<FindingDraft> remedy) {
        double value = measure.applyAsDouble(now);
        double growth = trend.growthPerDay(subject.table(), now, measure);
        double daysLeft = growth > 0 && value <= limit ? Math.floor((limit - value) / growth) + 1 : NanMath.ABSENT;
        boolean isNear = value >= subject.threshold(Threshold.GUARDRAIL_SHARE) * limit;
        if (subject.checks(rule, value) && (isNear || daysLeft <= subject.threshold(Threshold.GUARDRAIL_DAYS))) {
            String evidence = "The table has " + Figures.count(value, noun) + ", " + Figures.share(value / limit)
                    + " of the " + Figures.count(limit) + " that " + sku.name() + " allows."
                    + (rule == Rule.GUARDRAIL_ROW_GROUPS ? subject.sampleNote() : "")
                    + (NanMath.isPresent(daysLeft)
                            ? " At its recent growth it crosses the limit in " + Figures.count(daysLeft, "day") + "."
                            : "");
            Severity severity = value > limit ? Severity.CRITICAL : isNear ? Severity.HIGH : Severity.MEDIUM;
            FindingDraft draft = subject.report(rule, severity, evidence)
                    .caution("Over the limit, a Direct Lake model falls back to DirectQuery or fails.");
            // A rewrite is worth it only if it ends under the limit, and with some room.
            remedy.accept(draft, Math.max(value - limit, value / 10));
        }
    }

    private void fewerFiles(FindingDraft draft, double needed) {
        CompactionEstimate compaction = CompactionEstimate.of(subject);
        if (compaction.filesSaved() < needed) {
            draft.action(
                    "Compaction would not be enough. Use fewer partitions or a larger target file size, or move to a larger capacity.");
        } else {
            Remedies.compact(subject, draft.gain(compaction.filesSaved(), Gain.Unit.FILES, true), compaction.size());
        }
    }

    private void fewerRowGroups(FindingDraft draft, double needed) {
        double spare = spareRowGroups();
        CompactionEstimate compaction = CompactionEstimate.of(subject);
        if (spare < needed) {
            draft.action("A rewrite would not be enough. Use fewer partitions or rows, or move to a larger capacity.");
        } else if (compaction.filesSaved() >= Math.max(needed, spare / 2)) {
            double gain = compaction.fileCount() >= now.files()
                    ? Math.min(spare, now.rowGroups() - now.files() + compaction.filesSaved())
                    : compaction.filesSaved();
            Remedies.compact(subject, draft.gain(gain, Gain.Unit.ROW_GROUPS, true), compaction.size());
        } else {
            draft.gain(spare, Gain.Unit.ROW_GROUPS, true)
                    .action("Rewrite the table with larger row groups, and give its writer the same setting.");
            Remedies.overwrite(subject, draft, "parquet.block.size", Long.toString(LARGEST_ROW_GROUP));
        }
    }

    /** The row groups beyond the fewest that the table's partitions, rows and bytes allow. */
    private double spareRowGroups() {
        double byTotals = Math.max(
                NanMath.orElse(subject.total(TableFields.PARTITION_COUNT), 1),
                Math.ceil(NanMath.orElse(now.rows(), 0) / MaintenanceFacts.IDEAL_ROW_GROUP_ROWS));
        double byBytes = Math.ceil(subject.total(TableFields.FILE_SIZE) / LARGEST_ROW_GROUP);
        return now.rowGroups()
                - Math.max(byBytes, NanMath.orElse(subject.total(TableFields.IDEAL_ROW_GROUP_COUNT), byTotals));
    }

    private void smallRowGroups() {
        double least = subject.threshold(Threshold.ROW_GROUP_ROWS);
        double mean = NanMath.orElse(
                subject.table().term(TableMeasureFields.AVERAGE_ROW_GROUP_ROWS),
                NanMath.ratio(now.rows(), now.rowGroups()));
        // Small partitions and very wide rows keep groups small whatever is done, so a rewrite must halve their number.
        if (subject.checks(Rule.SMALL_ROW_GROUPS, now.rowGroups(), now.rows())
                && now.rows() > least
                && now.rowGroups() > subject.threshold(Threshold.ROW_GROUP_COUNT)
                && mean < least
                && 2 * spareRowGroups() >= now.rowGroups()) {
            fewerRowGroups(
                    subject.report(
                            Rule.SMALL_ROW_GROUPS,
                            Severity.MEDIUM,
                            "The table's " + Figures.count(now.rowGroups(), "row group") + " hold "
                                    + Figures.count(mean, "row")
                                    + " on average. Direct Lake reads 1 to 16 million best." + subject.sampleNote()),
                    now.rowGroups() / 2);
        }
    }

    private void vOrder() {
        double size = subject.total(TableFields.FILE_SIZE);
        double read = 0;
        double ordered = 0;
        for (Row writer : subject.writers()) {
            double bytes = NanMath.of(writer, WriterFields.FILE_SIZE);
            read += bytes;
            ordered += writer.getOr(WriterFields.IS_V_ORDERED, false) ? bytes : 0;
        }
        double tagged = subject.total(TableFields.V_ORDERED_SIZE);
        double share = NanMath.orElse(NanMath.ratio(tagged, size), NanMath.ratio(ordered, read));
        if (size > 0 && subject.checks(Rule.V_ORDER, share) && share < subject.threshold(Threshold.V_ORDER_SHARE)) {
            String table = Sql.deltaTable(subject.table());
            subject.report(
                            Rule.V_ORDER,
                            Severity.MEDIUM,
                            "The table serves Direct Lake, and " + Figures.share(share) + " of its bytes are V-Ordered."
                                    + (NanMath.isPresent(tagged) ? "" : subject.sampleNote()))
                    .rewrites(FindingDraft.Rewrite.V_ORDER, size * (1 - share))
                    .action(
                            "Turn V-Order on and compact the table, in Fabric's Spark. Microsoft reports cold Direct Lake queries that are 40 to 60% faster.")
                    .sql(
                            Sql.setProperty(table, "delta.parquet.vorder.enabled", "true"),
                            "OPTIMIZE " + table + " VORDER")
                    .caution("OPTIMIZE covers only the files that it compacts, so large ones may need a full rewrite.")
                    .caution("Writes get 15 to 33% slower, and a writer outside Fabric ignores the property.");
        }
    }
}
