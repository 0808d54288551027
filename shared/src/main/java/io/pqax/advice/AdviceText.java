package io.pqax.advice;

import io.pqax.format.internal.Timestamps;
import io.pqax.measure.internal.Figures;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Advice as text and as a script. */
final class AdviceText {
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]");

    private final Advice advice;
    private final PrintWriter out;
    private final boolean hasSeveralWorkspaces;

    AdviceText(Advice advice, PrintWriter out) {
        this.advice = advice;
        this.out = out;
        this.hasSeveralWorkspaces =
                advice.verdicts().stream().map(Verdict::workspace).distinct().count() > 1;
    }

    void print(String file) {
        line(file + ": " + Figures.count(advice.findings().size(), "finding") + " in "
                + Figures.count(advice.verdicts().size(), "table"));
        Long previous = advice.comparedWith();
        if (previous != null) {
            line("Compared with the history up to " + Timestamps.format(previous) + ".");
        }
        int rank = 0;
        for (Finding finding : advice.findings()) {
            out.println();
            line(++rank + ". " + heading(finding));
            details(finding).forEach(detail -> line("   " + detail));
            // A reader is spared the guard, unless it would stop these statements.
            (isStale(finding.remedy().staleAt())
                            ? finding.sql()
                            : finding.remedy().statements())
                    .forEach(statement -> line("     " + statement + ";"));
        }
        printResolved();
        out.println();
        printVerdicts();
        if (advice.sku() == null && advice.models().stream().allMatch(model -> model.sku() == null)) {
            line("Give the capacity's SKU to check the Direct Lake guardrails.");
        }
        if (advice.findings().stream().anyMatch(finding -> finding.monthlySaving() != null)) {
            line("Savings are " + advice.prices().describe() + ".");
        }
        staleAt()
                .ifPresent(time -> line(
                        isStale(time)
                                ? "Since " + Timestamps.format(time)
                                        + ", statements here are stale and their guard stops them. Collect again."
                                : "The statements are safe until " + Timestamps.format(time)
                                        + ". With --sql they come as a script that stops by itself after that."));
    }

    void printSql() {
        comment("Spark SQL for " + Figures.count(advice.findings().size(), "finding") + ". Read it before you run it.");
        staleAt()
                .ifPresent(time -> comment("Each part starts with a guard, which stops the script from "
                        + Timestamps.format(time) + " on. Collect again then."));
        int rank = 0;
        for (Finding finding : advice.findings()) {
            out.println();
            comment(++rank + ". " + heading(finding));
            details(finding).forEach(this::comment);
            finding.sql().forEach(statement -> out.println(statement + ";"));
        }
    }

    private void printResolved() {
        if (!advice.resolved().isEmpty()) {
            out.println();
            line("Resolved in the last 90 days:");
        }
        for (Finding finding : advice.resolved()) {
            Gain promised = finding.gain();
            Gain measured = finding.status().measuredGain();
            line("   " + heading(finding) + "."
                    + (promised == null ? "" : " Promised: " + promised.describe() + ".")
                    + (measured == null ? "" : " Measured: " + measured.describe() + "."));
        }
        Saving saved = advice.saved();
        if (saved.size() > 0) {
            line("Saved so far: " + Figures.size(saved.size()) + ", or about "
                    + advice.prices().format(saved.monthly()) + " a month.");
        }
    }

    private void printVerdicts() {
        line("Tables: " + count(Verdict.Kind.ATTENTION) + " with findings, " + count(Verdict.Kind.HEALTHY)
                + " healthy, " + count(Verdict.Kind.UNKNOWN) + " unknown, " + count(Verdict.Kind.MANAGED)
                + " maintained elsewhere.");
        Map<Rule, Integer> unchecked = new EnumMap<>(Rule.class);
        for (Verdict verdict : advice.verdicts()) {
            verdict.unchecked().forEach(rule -> unchecked.merge(rule, 1, Integer::sum));
            if (verdict.isInDoubt()) {
                line((verdict.kind() == Verdict.Kind.UNKNOWN ? "Unknown: " : "In doubt: ")
                        + name(verdict.table(), verdict.place().sourceName(), verdict.workspace()) + ". "
                        + verdict.reason());
            }
        }
        advice.gaps().forEach(gap -> line("Not listed: " + gap + ". Tables may be missing there."));
        if (!unchecked.isEmpty()) {
            line(unchecked.entrySet().stream()
                    .map(rule -> rule.getKey().id() + " (" + Figures.count(rule.getValue(), "table") + ")")
                    .collect(Collectors.joining(", ", "Silenced, or not checked for lack of facts: ", ".")));
        }
    }

    private String heading(Finding finding) {
        return "[" + finding.severity().label() + "] "
                + name(finding.table(), finding.source(), finding.subject().workspace()) + ": "
                + finding.rule().title() + " (" + finding.rule().id() + ")"
                + (isStateKnown(finding) ? ", " + finding.status().describe() : "");
    }

    /** Without a history, "new" would only mean that nobody has looked before. */
    private boolean isStateKnown(Finding finding) {
        return advice.comparedWith() != null || finding.status().state() != FindingStatus.State.NEW;
    }

    private String name(String label, @Nullable String source, String workspace) {
        return label + (source == null ? "" : " in " + source) + (hasSeveralWorkspaces ? " of " + workspace : "");
    }

    private List<String> details(Finding finding) {
        List<String> lines = new ArrayList<>(List.of(finding.evidence()));
        Gain gain = finding.gain();
        Long cost = finding.cost();
        Double saving = finding.monthlySaving();
        String gained = (gain == null ? "not predictable" : gain.describe())
                + (saving == null ? "" : ", which saves " + advice.prices().format(saving) + " a month");
        String spent = cost == null ? "not known" : cost == 0 ? "nothing rewritten" : Figures.size(cost) + " rewritten";
        lines.add("Gain: " + gained + ". Cost: " + spent + ".");
        finding.cautions().forEach(caution -> lines.add("Note: " + caution));
        lines.add(finding.action());
        return lines;
    }

    private Optional<Long> staleAt() {
        return advice.findings().stream()
                .map(finding -> finding.remedy().staleAt())
                .filter(Objects::nonNull)
                .min(Long::compare);
    }

    private static boolean isStale(@Nullable Long staleAt) {
        return staleAt != null && staleAt <= Instant.now().toEpochMilli();
    }

    private String count(Verdict.Kind kind) {
        return Figures.count(advice.verdicts().stream()
                .filter(verdict -> verdict.kind() == kind)
                .count());
    }

    /** Spark expands variables even in a comment, and some runners end a statement at any semicolon. */
    private void comment(String text) {
        line("-- " + text.replace("${", "$ {").replace(';', ',') + (text.endsWith("\\") ? " " : ""));
    }

    /** A name cannot start a line of its own, or steer the terminal. */
    private void line(String text) {
        out.println(UNPRINTABLE
                .matcher(text)
                .replaceAll(character ->
                        String.format("\\\\u%04x", (int) character.group().charAt(0))));
    }
}
