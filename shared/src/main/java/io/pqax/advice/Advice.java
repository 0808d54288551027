package io.pqax.advice;

import io.pqax.format.Rows;
import io.pqax.measure.JsonObject;
import io.pqax.measure.MeasuredTable;
import java.io.PrintWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The advice for a footprint.
 *
 * @param findings ranked, the most pressing first
 * @param verdicts one for each table, in the footprint's order
 * @param warnings problems with the footprint or the settings that limit the advice
 */
public record Advice(
        List<Finding> findings,
        List<Verdict> verdicts,
        @Nullable Sku sku,
        List<String> warnings) {
    public boolean hasFindingOf(Severity least) {
        return findings.stream().anyMatch(finding -> finding.severity().isAtLeast(least));
    }

    /** The earlier findings whose rule was checked again and no longer fires. A table that is unknown resolves none. */
    public List<Finding> resolvedSince(Advice earlier) {
        Set<String> open = findings.stream().map(Finding::id).collect(Collectors.toSet());
        Map<MeasuredTable.Place, Verdict> now = new HashMap<>();
        verdicts.forEach(verdict -> now.put(verdict.place(), verdict));
        Map<Long, Verdict> nowByEarlierId = new HashMap<>();
        earlier.verdicts.forEach(verdict -> nowByEarlierId.put(verdict.tableId(), now.get(verdict.place())));
        return earlier.findings.stream()
                .filter(finding -> {
                    Verdict verdict = nowByEarlierId.get(finding.tableId());
                    return verdict != null && verdict.covers(finding.rule()) && !open.contains(finding.id());
                })
                .toList();
    }

    /** The findings as rows of {@link FindingFields}. */
    public Rows rows() {
        return FindingFields.rows(findings);
    }

    public JsonObject json() {
        return new JsonObject()
                .put("findings", findings.stream().map(Finding::json))
                .put("sku", sku == null ? null : sku.name())
                .put("warnings", warnings)
                .put("tables", verdicts.stream().map(Verdict::json));
    }

    /** Prints the findings and verdicts for a person, under the name {@code file}. */
    public void print(String file, PrintWriter out) {
        AdviceText.print(file, this, out);
    }

    /** Prints a Spark SQL script, with everything but the statements in comments. */
    public void printSql(PrintWriter out) {
        AdviceText.printSql(this, out);
    }
}
