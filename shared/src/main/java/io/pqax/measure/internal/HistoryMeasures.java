package io.pqax.measure.internal;

import static io.pqax.format.Unknown.UNKNOWN;

import io.pqax.format.Row;
import io.pqax.format.Unknown;
import io.pqax.format.fields.OperationFields;
import io.pqax.format.fields.TableFields;
import io.pqax.measure.TableMeasureFields;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How often a table is written, and when it was last maintained. */
public final class HistoryMeasures {
    private static final long DAY = 86_400_000;

    private HistoryMeasures() {}

    public static void measure(Row table, List<Row> operations, @Nullable Long collectedAt, Row measures) {
        long lastCommitAt = Unknown.orElse(
                table.getLong(TableFields.SNAPSHOT_TIMESTAMP),
                Unknown.orElse(latest(operations), table.getLong(TableFields.LAST_MODIFIED_AT)));
        measures.set(TableMeasureFields.LAST_COMMIT_AT, lastCommitAt);
        long oldestCommitAt = table.getLong(TableFields.OLDEST_COMMIT_AT);
        if (lastCommitAt != UNKNOWN && oldestCommitAt != UNKNOWN) {
            double days = Math.max(1, (double) (lastCommitAt - oldestCommitAt) / DAY);
            measures.set(
                    TableMeasureFields.COMMITS_PER_DAY,
                    NanMath.number(NanMath.of(table, TableFields.COMMITS_READ) / days));
        }
        if (lastCommitAt != UNKNOWN && collectedAt != null) {
            measures.set(TableMeasureFields.DAYS_SINCE_LAST_COMMIT, Math.max(0, (collectedAt - lastCommitAt) / DAY));
        }
        if (!operations.isEmpty()) {
            List<Row> vacuums = named("vacuum", operations);
            List<Row> optimizes = named("optimize", operations);
            measures.set(TableMeasureFields.HAS_VACUUM, !vacuums.isEmpty())
                    .set(TableMeasureFields.LAST_VACUUM_AT, latest(vacuums))
                    .set(TableMeasureFields.HAS_OPTIMIZE, !optimizes.isEmpty())
                    .set(TableMeasureFields.LAST_OPTIMIZE_AT, latest(optimizes));
        }
    }

    private static List<Row> named(String word, List<Row> operations) {
        return operations.stream()
                .filter(operation -> operation
                        .getOr(OperationFields.NAME, "")
                        .toLowerCase(Locale.ROOT)
                        .contains(word))
                .toList();
    }

    private static long latest(List<Row> operations) {
        long latest = UNKNOWN;
        for (Row operation : operations) {
            latest = Unknown.greatest(latest, operation.getLong(OperationFields.LAST_AT));
        }
        return latest;
    }
}
