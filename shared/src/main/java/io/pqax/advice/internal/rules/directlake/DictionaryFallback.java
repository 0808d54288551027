package io.pqax.advice.internal.rules.directlake;

import io.pqax.advice.Severity;
import io.pqax.advice.internal.rules.Outcome;
import io.pqax.advice.internal.rules.Proposal;
import io.pqax.advice.internal.rules.Stakes;
import io.pqax.advice.internal.settings.Threshold;
import io.pqax.advice.internal.subject.AdvisedTable;
import io.pqax.advice.internal.subject.DirectLakeUse;
import io.pqax.format.Row;
import io.pqax.format.fields.ColumnFields;
import io.pqax.format.fields.TableFields;
import io.pqax.measure.ColumnMeasureFields;
import io.pqax.measure.MeasuredColumn;
import io.pqax.measure.internal.Figures;
import io.pqax.measure.internal.NanMath;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Large columns whose writer gave up its dictionary, so that Direct Lake must encode them again when it loads them. */
public final class DictionaryFallback extends DirectLakeCheck {
    /** Most of the column must be affected, and the column must be a real part of the table. */
    private static final Threshold SHARE = Threshold.share("fallbackShare", 0.5);

    private static final Threshold COLUMN_SHARE = Threshold.share("fallbackColumnShare", 0.1);

    /** Fewer bytes are encoded again in a moment. */
    private static final Threshold SIZE = Threshold.size("fallbackSize", 100 * Stakes.MIB);

    /** Longer values are free text or hashes, which no dictionary helps. */
    private static final int LONGEST_DICTIONARY_VALUE = 32;

    @Override
    public List<Threshold> thresholds() {
        return List.of(SHARE, COLUMN_SHARE, SIZE);
    }

    @Override
    boolean applies(DirectLakeUse use) {
        return use.isCertain();
    }

    @Override
    Outcome checkInUse(AdvisedTable table) {
        List<String> names = new ArrayList<>();
        boolean isKnown = NanMath.isPresent(table.footerScale());
        double affected = 0;
        for (MeasuredColumn column : table.measured().columns()) {
            double size = NanMath.of(column.row(), ColumnFields.COMPRESSED_SIZE);
            if (size >= table.threshold(COLUMN_SHARE) * table.total(TableFields.COMPRESSED_SIZE)
                    && mayBeLoaded(table.directLake(), column)
                    && suitsDictionary(column)) {
                double fallback = fallbackSize(column.row());
                isKnown &= NanMath.isPresent(fallback);
                if (fallback > 0 && fallback >= table.threshold(SHARE) * size) {
                    names.add(column.name());
                    affected += fallback * table.footerScale();
                }
            }
        }
        if (!(affected > 0 && affected >= table.threshold(SIZE))) {
            return isKnown ? Outcome.CLEAR : Outcome.UNKNOWN;
        }
        String evidence = "The writer gave up its dictionary in " + Figures.size(affected) + " of "
                + String.join(", ", names) + ", which Direct Lake must encode again." + table.sampleNote();
        return new Proposal(Severity.LOW, evidence)
                .action(
                        "Lower the number of distinct values (split timestamps, round, use integer keys), leave the column out of the model, or raise the writer's parquet.dictionary.page.size.");
    }

    private static boolean mayBeLoaded(DirectLakeUse use, MeasuredColumn column) {
        return use.readers().isEmpty() || !use.areColumnsKnown() || use.reads(column);
    }

    private static double fallbackSize(Row column) {
        double share = NanMath.ratio(
                NanMath.of(column, ColumnFields.FALLBACK_CHUNK_COUNT), NanMath.of(column, ColumnFields.CHUNK_COUNT));
        return NanMath.orElse(
                NanMath.of(column, ColumnFields.FALLBACK_SIZE),
                share * NanMath.of(column, ColumnFields.COMPRESSED_SIZE));
    }

    private static boolean suitsDictionary(MeasuredColumn column) {
        Row row = column.row();
        boolean isUnique =
                NanMath.of(row, ColumnFields.DISTINCT_COUNT) >= 0.9 * NanMath.of(row, ColumnFields.VALUE_COUNT);
        return !isUnique
                && !Set.of("boolean", "binary", "uuid").contains(row.getOr(ColumnFields.DATA_TYPE, ""))
                && column.measures().getOr(ColumnMeasureFields.AVERAGE_VALUE_LENGTH, 0.0) < LONGEST_DICTIONARY_VALUE;
    }
}
