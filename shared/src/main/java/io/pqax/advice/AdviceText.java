package io.pqax.advice;

import io.pqax.measure.internal.Figures;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Advice as text and as a script. */
final class AdviceText {
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]");

    private AdviceText() {}

    static void print(String file, Advice advice, PrintWriter out) {
        out.println(file + ": " + Figures.count(advice.findings().size(), "finding") + " in "
                + Figures.count(advice.verdicts().size(), "table"));
        int rank = 0;
        for (Finding finding : advice.findings()) {
            out.println();
            out.println(oneLine(heading(++rank, finding)));
            details(finding).forEach(line -> out.println("   " + oneLine(line)));
            finding.sql().forEach(statement -> out.println("     " + oneLine(statement) + ";"));
        }
        out.println();
        out.println("Tables: " + count(advice, Verdict.Kind.ATTENTION) + " with findings, "
                + count(advice, Verdict.Kind.HEALTHY) + " healthy, " + count(advice, Verdict.Kind.UNKNOWN)
                + " unknown, " + count(advice, Verdict.Kind.MANAGED) + " maintained elsewhere.");
        Map<Rule, Integer> unchecked = new EnumMap<>(Rule.class);
        for (Verdict verdict : advice.verdicts()) {
            verdict.unchecked().forEach(rule -> unchecked.merge(rule, 1, Integer::sum));
            if (verdict.kind() == Verdict.Kind.UNKNOWN) {
                out.println(oneLine("Unknown: " + verdict.table() + ". " + verdict.reason()));
            }
        }
        if (!unchecked.isEmpty()) {
            out.println(unchecked.entrySet().stream()
                    .map(rule -> rule.getKey().id() + " (" + Figures.count(rule.getValue(), "table") + ")")
                    .collect(Collectors.joining(", ", "Silenced, or not checked for lack of facts: ", ".")));
        }
        if (advice.sku() == null) {
            out.println("Give the capacity's SKU to check the Direct Lake guardrails.");
        }
    }

    static void printSql(Advice advice, PrintWriter out) {
        out.println("-- Spark SQL for " + Figures.count(advice.findings().size(), "finding")
                + ". Read it before you run it.");
        int rank = 0;
        for (Finding finding : advice.findings()) {
            out.println();
            out.println(comment(heading(++rank, finding)));
            details(finding).forEach(line -> out.println(comment(line)));
            finding.sql().forEach(statement -> out.println(statement + ";"));
        }
    }

    private static String heading(int rank, Finding finding) {
        String source = finding.source() == null ? "" : " in " + finding.source();
        return rank + ". [" + finding.severity().label() + "] " + finding.table() + source + ": "
                + finding.rule().title() + " (" + finding.rule().id() + ")";
    }

    private static List<String> details(Finding finding) {
        List<String> lines = new ArrayList<>(List.of(finding.evidence()));
        Gain gain = finding.gain();
        Long cost = finding.cost();
        String gained = gain == null ? "not predictable" : gain.describe();
        String spent = cost == null ? "not known" : cost == 0 ? "nothing rewritten" : Figures.size(cost) + " rewritten";
        lines.add("Gain: " + gained + ". Cost: " + spent + ".");
        finding.cautions().forEach(caution -> lines.add("Note: " + caution));
        lines.add(finding.action());
        return lines;
    }

    private static String count(Advice advice, Verdict.Kind kind) {
        return Figures.count(advice.verdicts().stream()
                .filter(verdict -> verdict.kind() == kind)
                .count());
    }

    /** Spark expands variables even in a comment, and some runners end a statement at any semicolon. */
    private static String comment(String text) {
        return "-- " + oneLine(text).replace("${", "$ {").replace(';', ',');
    }

    /** A name cannot start a line of its own, or steer the terminal. */
    private static String oneLine(String text) {
        return UNPRINTABLE
                .matcher(text)
                .replaceAll(character ->
                        String.format("\\\\u%04x", (int) character.group().charAt(0)));
    }
}
