package io.pqax.advice.internal.rules;

import io.pqax.format.fields.ColumnFields;
import io.pqax.format.fields.TableFields;
import io.pqax.internal.facts.MaintenanceFacts;
import io.pqax.measure.internal.NanMath;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The rewrites that several rules advise, each in the terms of the table's format. */
final class Remedies {
    private static final String ADDS_STORAGE =
            "A rewrite adds storage until the old files are past the retention and deleted.";

    private static final double LARGEST_FILE = 1L << 30;

    private Remedies() {}

    static FindingDraft compact(AdvisedTable subject, FindingDraft draft, double bytes) {
        draft.rewrites(FindingDraft.Rewrite.COMPACT, bytes);
        if (subject.isDelta()) {
            return draft.action("Compact the table.")
                    .sql("OPTIMIZE " + Sql.deltaTable(subject.table()))
                    .caution(ADDS_STORAGE);
        }
        return subject.isIceberg()
                ? callIceberg(subject, draft.action("Compact the table."), "rewrite_data_files", "")
                        .caution(ADDS_STORAGE)
                : draft.action("Have the job that writes this folder write fewer, larger files.");
    }

    static FindingDraft callIceberg(AdvisedTable subject, FindingDraft draft, String procedure, String moreArguments) {
        return draft.sql(
                        Sql.icebergCall(subject.settings().icebergCatalog(), procedure, subject.table(), moreArguments))
                .caution("The name comes from the table's folder. Check that the catalog knows this table by it.");
    }

    static FindingDraft purge(AdvisedTable subject, FindingDraft draft, double bytes) {
        return draft.rewrites(FindingDraft.Rewrite.PURGE, bytes)
                .action("Purge the table.")
                .sql("REORG TABLE " + Sql.deltaTable(subject.table()) + " APPLY (PURGE)")
                .caution(ADDS_STORAGE);
    }

    /** Writes every row again under a Spark setting, since OPTIMIZE leaves large files alone. */
    static FindingDraft overwrite(AdvisedTable subject, FindingDraft draft, String setting, String value) {
        draft.rewrites(FindingDraft.Rewrite.WHOLE, subject.total(TableFields.FILE_SIZE));
        if (!subject.isDelta()) {
            return draft;
        }
        String table = Sql.deltaTable(subject.table());
        boolean tracksChanges = Stream.of("delta.appendOnly", "delta.enableChangeDataFeed", "delta.enableRowTracking")
                .anyMatch(key -> subject.hasProperty(key, "true"));
        return draft.sql(
                        "SET " + setting + " = " + value,
                        "INSERT OVERWRITE " + table + " " + selectAll(subject, table),
                        "RESET " + setting)
                .withholdIf(
                        tracksChanges,
                        "the table is append-only or tracks changes, and an overwrite changes every row.")
                .caution("Pause the table's writers. Streams that read it see the overwrite as changed data. "
                        + ADDS_STORAGE);
    }

    /** Spread so that the new files are few: by partition, else into files of the ideal rows and at most 1 GiB. */
    private static String selectAll(AdvisedTable subject, String table) {
        String partitionColumns = subject.table().columns().stream()
                .filter(column -> column.row().getOr(ColumnFields.IS_PARTITION_COLUMN, false))
                .map(column -> Sql.identifier(column.name()))
                .collect(Collectors.joining(", "));
        if (!partitionColumns.isEmpty()) {
            return "SELECT * FROM " + table + " DISTRIBUTE BY " + partitionColumns;
        }
        double files = Math.max(
                NanMath.orElse(subject.liveRows(), 0) / MaintenanceFacts.IDEAL_ROW_GROUP_ROWS,
                subject.total(TableFields.FILE_SIZE) / LARGEST_FILE);
        return "SELECT /*+ COALESCE(" + Math.max(1, (int) Math.ceil(files)) + ") */ * FROM " + table;
    }
}
