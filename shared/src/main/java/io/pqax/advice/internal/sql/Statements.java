package io.pqax.advice.internal.sql;

import io.pqax.advice.internal.rules.Proposal;
import io.pqax.advice.internal.subject.AdvisedTable;
import io.pqax.format.Row;
import io.pqax.format.fields.ColumnFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.TableFormat;
import io.pqax.format.internal.Timestamps;
import io.pqax.internal.facts.MaintenanceFacts;
import io.pqax.measure.MeasuredTable;
import io.pqax.measure.internal.NanMath;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The Spark SQL of each remedy. It does not ask whether a statement is safe: only {@link SqlPolicy} calls it. */
final class Statements {
    private static final String CHECKPOINT_INTERVAL = "delta.checkpointInterval";
    private static final String V_ORDER_PROPERTY = "delta.parquet.vorder.enabled";
    private static final double LARGEST_FILE = 1L << 30;

    private Statements() {}

    /** Empty if the table's format has no statement for the remedy. */
    static List<String> of(AdvisedTable table, Proposal proposal) {
        return TableFormat.of(table.facts())
                .map(format -> switch (format) {
                    case DELTA -> delta(table, proposal);
                    case ICEBERG -> iceberg(table, proposal);
                    case PARQUET, VORTEX, HUDI, PAIMON, DUCKLAKE -> List.<String>of();
                })
                .orElse(List.of());
    }

    /**
     * Statements that fail once the advice is stale. A plain SELECT would not do: {@code spark.sql} runs none until its
     * rows are fetched, but runs a VACUUM at once. Caching runs the query at once too.
     */
    static List<String> guard(AdvisedTable table, long collectedAt, long staleAt) {
        String view = "pqax_guard_" + collectedAt;
        String message =
                "This advice was collected at " + Timestamps.format(collectedAt) + " and is stale. Collect again.";
        List<String> guard = new ArrayList<>(List.of(
                "CACHE TABLE " + view + " AS SELECT assert_true(current_timestamp() < " + Sql.timestamp(staleAt) + ", "
                        + Sql.literal(message) + ") AS fresh",
                "DROP VIEW " + view));
        // The catalog may know another table by the folder's name. That one would lack the snapshot that was measured.
        String snapshot = table.facts().getOr(TableFields.SNAPSHOT_ID, "");
        if (table.isIceberg() && snapshot.matches("-?\\d{1,19}")) {
            String version = snapshot.startsWith("-") ? Sql.literal(snapshot) : snapshot;
            guard.add("SELECT 1 FROM " + catalog(table) + "." + icebergName(table) + " VERSION AS OF " + version
                    + " LIMIT 0");
        }
        return List.copyOf(guard);
    }

    /** A Delta table is named by its location, which means the same in every notebook. */
    private static List<String> delta(AdvisedTable table, Proposal proposal) {
        String name = "delta." + Sql.identifier(String.valueOf(table.name().location()));
        return switch (proposal.remedy()) {
            case VACUUM -> List.of("VACUUM " + name + " DRY RUN", "VACUUM " + name);
            case CHECKPOINT -> checkpoint(table, name);
            case COMPACT -> rewrite(table, proposal, "OPTIMIZE " + name);
            case PURGE -> rewrite(table, proposal, "REORG TABLE " + name + " APPLY (PURGE)");
            case OVERWRITE -> rewrite(table, proposal, "INSERT OVERWRITE " + name + " " + selectAll(table, name));
            case V_ORDER -> List.of(setProperty(name, V_ORDER_PROPERTY, "true"), "OPTIMIZE " + name + " VORDER");
            case EXPIRE_SNAPSHOTS, REMOVE_ORPHANS, BY_HAND, REDESIGN -> List.of();
        };
    }

    /** The times of the collection are passed on, so that nothing goes that has grown old since. */
    private static List<String> iceberg(AdvisedTable table, Proposal proposal) {
        Row facts = table.facts();
        String orphans = ", older_than => " + Sql.timestamp(facts.getOr(TableFields.RETENTION_CUTOFF, 0L));
        return switch (proposal.remedy()) {
            // The snapshot that was current stays, also when it is old and a rewrite has replaced it by then.
            case EXPIRE_SNAPSHOTS ->
                List.of(call(
                        table,
                        "expire_snapshots",
                        ", older_than => "
                                + Sql.timestamp(Math.min(
                                        facts.getOr(TableFields.EXPIRY_CUTOFF, 0L),
                                        facts.getOr(TableFields.SNAPSHOT_TIMESTAMP, 0L)))));
            case REMOVE_ORPHANS ->
                List.of(
                        call(table, "remove_orphan_files", orphans + ", dry_run => true"),
                        call(table, "remove_orphan_files", orphans));
            case COMPACT ->
                List.of(call(
                        table,
                        "rewrite_data_files",
                        proposal.options().entrySet().stream()
                                .map(option -> Sql.literal(option.getKey()) + ", " + Sql.literal(option.getValue()))
                                .collect(Collectors.joining(", ", ", options => map(", ")"))));
            case VACUUM, CHECKPOINT, PURGE, OVERWRITE, V_ORDER, BY_HAND, REDESIGN -> List.of();
        };
    }

    /** Without the table's property, Fabric writes V-Order only if the session asks for it, which by default it does not. */
    private static List<String> rewrite(AdvisedTable table, Proposal proposal, String statement) {
        Map<String, String> settings = new LinkedHashMap<>(proposal.options());
        boolean hasVOrder = table.vOrderedShare() > 0 || table.total(TableFields.V_ORDERED_FILE_COUNT) > 0;
        if (hasVOrder && !table.hasProperty(V_ORDER_PROPERTY, "true")) {
            settings.put("spark.sql.parquet.vorder.default", "true");
        }
        List<String> statements = new ArrayList<>();
        settings.forEach((key, value) -> statements.add("SET " + key + " = " + value));
        statements.add(statement);
        settings.keySet().forEach(key -> statements.add("RESET " + key));
        return List.copyOf(statements);
    }

    /** Spark SQL has no statement for a checkpoint, but writes one after any commit while the interval is 1. */
    private static List<String> checkpoint(AdvisedTable table, String name) {
        String interval = table.property(CHECKPOINT_INTERVAL);
        String restore = interval.isEmpty()
                ? "ALTER TABLE " + name + " UNSET TBLPROPERTIES (" + Sql.literal(CHECKPOINT_INTERVAL) + ")"
                : setProperty(name, CHECKPOINT_INTERVAL, interval);
        return List.of(setProperty(name, CHECKPOINT_INTERVAL, "1"), restore);
    }

    /** Spread so that the new files are few: by partition, else into files of the ideal rows and at most 1 GiB. */
    private static String selectAll(AdvisedTable table, String name) {
        String partitionColumns = table.measured().columns().stream()
                .filter(column -> column.row().getOr(ColumnFields.IS_PARTITION_COLUMN, false))
                .map(column -> Sql.identifier(column.name()))
                .collect(Collectors.joining(", "));
        if (!partitionColumns.isEmpty()) {
            return "SELECT * FROM " + name + " DISTRIBUTE BY " + partitionColumns;
        }
        double files = Math.max(
                NanMath.orElse(table.liveRows(), 0) / MaintenanceFacts.IDEAL_ROW_GROUP_ROWS,
                table.liveSize() / LARGEST_FILE);
        return "SELECT /*+ COALESCE(" + Math.max(1, (int) Math.ceil(files)) + ") */ * FROM " + name;
    }

    private static String setProperty(String name, String key, String value) {
        return "ALTER TABLE " + name + " SET TBLPROPERTIES (" + Sql.literal(key) + " = " + Sql.literal(value) + ")";
    }

    /** Iceberg's procedures find a table only by its name in a catalog. */
    private static String call(AdvisedTable table, String procedure, String moreArguments) {
        return "CALL " + catalog(table) + ".system." + procedure + "(table => "
                + Sql.literal(catalog(table) + "." + icebergName(table)) + moreArguments + ")";
    }

    private static String catalog(AdvisedTable table) {
        return Sql.identifier(table.source().ruleSettings().icebergCatalog());
    }

    private static String icebergName(AdvisedTable table) {
        MeasuredTable.Place place = table.measured().place();
        return Stream.concat(place.namespace().stream(), Stream.of(place.name()))
                .map(Sql::identifier)
                .collect(Collectors.joining("."));
    }
}
