package io.pqax.report.internal;

import io.pqax.advice.Advice;
import io.pqax.advice.Finding;
import io.pqax.advice.Gain;
import io.pqax.advice.Sku;
import io.pqax.format.CollectionInfo;
import io.pqax.format.Row;
import io.pqax.format.fields.IssueFields;
import java.io.IOException;
import java.io.Writer;
import java.util.Iterator;
import java.util.stream.Stream;

/** The JSON that the page's script draws. It is written an item at a time. */
public record PageData(Night newest, Timeline timeline, Sizes sizes) {
    void write(Writer out) throws IOException {
        Advice advice = newest.advice();
        out.write("{\"about\":" + about().toJson());
        write(out, "nights", timeline.headlines().stream());
        write(
                out,
                "tables",
                newest.tables().stream()
                        .map(table -> TableItems.table(
                                table, timeline.seriesOf(table.verdict().place()))));
        write(out, "changes", timeline.lastChanges().stream().map(TableItems::change));
        write(out, "findings", advice.findings().stream().map(this::finding));
        write(out, "resolved", timeline.resolvedBy(advice).stream().map(this::resolved));
        write(
                out,
                "issues",
                newest.measures().summary().rows(IssueFields.SCHEMA).stream().map(PageData::issue));
        out.write("}");
    }

    private static void write(Writer out, String name, Stream<PageObject> items) throws IOException {
        out.write(",\n\"" + name + "\":[");
        for (Iterator<PageObject> rest = items.iterator(); rest.hasNext(); ) {
            out.write(rest.next().toJson());
            out.write(rest.hasNext() ? ",\n" : "");
        }
        out.write("]");
    }

    private PageObject about() {
        CollectionInfo collection = newest.measures().collectionInfo();
        Sku sku = newest.advice().sku();
        return new PageObject()
                .put("collector", collection.collectorApp())
                .put("collectorVersion", collection.collectorAppVersion())
                .put("level", collection.level())
                .put("sku", sku == null ? null : sku.name())
                .put(
                        "warnings",
                        Stream.concat(newest.measures().warnings().stream(), newest.advice().warnings().stream())
                                .toList())
                .put("files", sizes.files().item())
                .put("rowGroups", sizes.rowGroups().item());
    }

    private PageObject finding(Finding finding) {
        Gain gain = finding.gain();
        return new PageObject()
                .put("rule", finding.rule().id())
                .put("title", finding.rule().title())
                .put("severity", finding.severity().label())
                .put("table", finding.tableId())
                .put("evidence", finding.evidence())
                .put("action", finding.action())
                .put("gain", gain == null ? null : gain.describe())
                .put("cost", finding.cost())
                .put("sql", finding.script())
                .put("cautions", finding.cautions())
                .put("since", timeline.openSince(finding));
    }

    private PageObject resolved(Timeline.Resolved resolved) {
        Timeline.Series series = timeline.seriesOf(resolved.place());
        int now = series.totals.length - 1;
        return new PageObject()
                .put("title", resolved.finding().rule().title())
                .put("label", resolved.finding().table())
                .put("source", resolved.finding().source())
                .put("lastSeen", resolved.lastSeen())
                .whole("totalThen", series.totals[resolved.lastSeen()])
                .whole("totalNow", series.totals[now])
                .whole("filesThen", series.files[resolved.lastSeen()])
                .whole("filesNow", series.files[now]);
    }

    private static PageObject issue(Row issue) {
        return new PageObject()
                .put("table", issue.get(IssueFields.TABLE))
                .put("code", issue.get(IssueFields.CODE))
                .put("path", issue.get(IssueFields.PATH))
                .put("message", issue.get(IssueFields.MESSAGE));
    }
}
