package io.pqax.advice;

import io.pqax.measure.internal.TextTable;
import java.io.PrintWriter;
import java.util.Objects;

/** The last section of {@code pqax show}: one table's verdict and findings. */
record TableFindingsText(Advice advice, PrintWriter out) {
    void print(long tableId) {
        line("");
        line("Findings");
        advice.verdicts().stream()
                .filter(verdict -> verdict.tableId() == tableId)
                .forEach(verdict -> line("  Verdict: " + verdict.kind().label() + ". "
                        + Objects.requireNonNullElse(verdict.reason(), "")));
        advice.findings().stream()
                .filter(finding -> Objects.equals(finding.tableId(), tableId))
                .forEach(this::print);
    }

    private void print(Finding finding) {
        line("");
        line("  " + finding.rule().title() + " (" + finding.rule().id() + ", "
                + finding.severity().label() + ")"
                + (finding.status().state() == FindingStatus.State.NEW
                        ? ""
                        : ", " + finding.status().describe()));
        line("    " + finding.evidence());
        line("    " + finding.action());
        finding.cautions().forEach(caution -> line("    " + caution));
        finding.script().lines().forEach(statement -> line("      " + statement));
    }

    private void line(String text) {
        out.println(TextTable.printable(text).stripTrailing());
    }
}
