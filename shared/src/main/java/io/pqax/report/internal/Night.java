package io.pqax.report.internal;

import io.pqax.advice.Advice;
import io.pqax.advice.Verdict;
import io.pqax.format.fields.IssueCode;
import io.pqax.format.fields.IssueFields;
import io.pqax.format.fields.TableFields;
import io.pqax.measure.MeasuredTable;
import io.pqax.measure.Measures;
import io.pqax.measure.TableMeasureFields;
import io.pqax.measure.internal.NanMath;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One footprint with its advice, and the headline figures that the page gives for it. */
public record Night(Measures measures, Advice advice, List<Table> tables) {
    /** @param isCountedElsewhere it is a shortcut to another table of the footprint */
    record Table(MeasuredTable measured, Verdict verdict, boolean isCountedElsewhere) {
        double total() {
            return measured.isRead() ? measured.term(TableMeasureFields.TOTAL) : NanMath.ABSENT;
        }

        double files() {
            return NanMath.of(measured.row(), TableFields.FILE_COUNT);
        }

        /** Whether it is the user's to clean up. Plain folders keep no old versions. */
        boolean canReclaim() {
            String format = measured.row().getOr(TableFields.FORMAT, "");
            return verdict.kind() != Verdict.Kind.MANAGED
                    && !isCountedElsewhere
                    && !format.equals("Parquet")
                    && !format.equals("Vortex");
        }

        double reclaimable() {
            return canReclaim() && verdict.kind() != Verdict.Kind.UNKNOWN
                    ? NanMath.of(measured.row(), TableFields.RECLAIMABLE_SIZE)
                    : NanMath.ABSENT;
        }
    }

    static Night of(Measures measures, Advice advice) {
        String shortcut = IssueCode.SHORTCUT_NOT_COUNTED.label();
        Set<Long> shortcuts = measures.summary().rows(IssueFields.SCHEMA).stream()
                .filter(issue -> shortcut.equals(issue.get(IssueFields.CODE)))
                .map(issue -> issue.getLong(IssueFields.TABLE))
                .collect(Collectors.toSet());
        List<MeasuredTable> measured = measures.tables();
        List<Table> tables = IntStream.range(0, measured.size())
                .mapToObj(index -> new Table(
                        measured.get(index),
                        advice.verdicts().get(index),
                        shortcuts.contains(measured.get(index).row().id())))
                .toList();
        return new Night(measures, advice, tables);
    }

    @Nullable
    Long collectedAt() {
        return measures.collectionInfo().collectedAt();
    }

    /** The sums, each with what it leaves out. */
    PageObject headline() {
        List<Table> reclaiming = tables.stream().filter(Table::canReclaim).toList();
        List<Table> counted =
                tables.stream().filter(table -> !table.isCountedElsewhere()).toList();
        return new PageObject()
                .put("at", collectedAt())
                .put("tables", tables.size())
                .whole("total", sum(counted, Table::total))
                .put("unread", countUnknown(counted, Table::total))
                .put("gaps", measures.gaps())
                .whole("reclaimable", sum(reclaiming, Table::reclaimable))
                .put("reclaimableUnknown", countUnknown(reclaiming, Table::reclaimable))
                .whole("files", sum(counted, Table::files))
                .put("findings", advice.findings().size());
    }

    private static double sum(List<Table> tables, ToDoubleFunction<Table> value) {
        return tables.isEmpty()
                ? 0
                : NanMath.sum(tables.stream().mapToDouble(value).toArray());
    }

    private static long countUnknown(List<Table> tables, ToDoubleFunction<Table> value) {
        return tables.stream()
                .mapToDouble(value)
                .filter(term -> !NanMath.isPresent(term))
                .count();
    }
}
