package io.pqax.collect.internal.assemble;

import io.pqax.collect.CollectOptions;
import io.pqax.collect.Collected;
import io.pqax.collect.internal.discover.OpenedTable;
import io.pqax.collect.internal.discover.TableRef;
import io.pqax.collect.internal.totals.FragmentBuilder;
import io.pqax.collect.internal.totals.IssueLog;
import io.pqax.collect.internal.work.Fragment;
import io.pqax.collect.internal.work.WorkFiles;
import io.pqax.collect.internal.work.WorkPacker;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.internal.Workers;
import io.pqax.table.internal.Issue;
import io.pqax.table.internal.Snapshot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Every table of a run with its fragment, in the footprint's order.
 *
 * @param batches as they were read, so with the folders that turned out to be no table
 * @param issues of the footprint as a whole
 */
public record Inventory(List<Table> tables, List<List<TableRef>> batches, IssueLog issues, Collected.Outage outage) {
    private static final Issue BROKE_OFF = new Issue(
            IssueCode.TABLE_NOT_READ, null, "Every attempt to collect the table broke off. The run's log says why.");

    record Table(TableRef ref, Fragment fragment) {
        Fragment.Facts facts() {
            return fragment.facts();
        }
    }

    public static Inventory gather(WorkFiles work, CollectOptions options, Workers workers) {
        WorkFiles.DiscoveryResult discovery = work.discovery();
        List<List<TableRef>> batches =
                workers.map(discovery.batches(), step -> work.batch(step.name()).tables());
        Map<String, List<WorkFiles.BatchResult>> results =
                work.results(workers).stream().collect(Collectors.groupingBy(WorkFiles.BatchResult::batch));
        WorkPacker attempt = work.newAttempt();
        List<Table> tables = new ArrayList<>();
        List<TableRef> unfinished = new ArrayList<>();
        for (int number = 0; number < batches.size(); number++) {
            String name = discovery.batches().get(number).name();
            sort(batches.get(number), results.getOrDefault(name, List.of()), tables, unfinished);
        }
        Collected.Outage outage = outageOf(tables, unfinished.size(), discovery.outage());
        for (TableRef table : unfinished) {
            Snapshot unread = OpenedTable.unread(table, BROKE_OFF);
            tables.add(new Table(table, FragmentBuilder.withoutFiles(unread, options, attempt)));
        }
        tables.sort(Comparator.comparing(Table::ref, TableRef.ORDER));
        countShortcutsOnce(tables, options, attempt);
        attempt.flush();
        return new Inventory(tables, batches, discovery.issues(), outage);
    }

    /** By the location of each table. */
    public Map<String, Fragment> fragments() {
        return tables.stream()
                .collect(Collectors.toMap(table -> table.ref.location(), Table::fragment, (first, second) -> first));
    }

    private static void sort(
            List<TableRef> batch,
            List<WorkFiles.BatchResult> results,
            List<Table> finished,
            List<TableRef> unfinished) {
        Map<Integer, Fragment> fragments = new HashMap<>();
        Set<Integer> notTables = new HashSet<>();
        for (WorkFiles.BatchResult result : results) {
            fragments.putAll(result.fragments());
            notTables.addAll(result.notTables());
        }
        for (int position = 0; position < batch.size(); position++) {
            Fragment fragment = fragments.get(position);
            if (fragment != null) {
                finished.add(new Table(batch.get(position), fragment));
            } else if (!notTables.contains(position)) {
                unfinished.add(batch.get(position));
            }
        }
    }

    /** One table whose steps broke off is likely the cause of that. Several point to the host, which may recover. */
    private static Collected.Outage outageOf(List<Table> finished, int unfinished, Collected.Outage ofListing) {
        List<String> causes = new ArrayList<>();
        finished.stream()
                .map(table -> table.facts().outage())
                .filter(Objects::nonNull)
                .forEach(causes::add);
        causes.addAll(Collections.nCopies(unfinished > 1 ? unfinished : 0, BROKE_OFF.message()));
        String cause = ofListing.cause() != null || causes.isEmpty() ? ofListing.cause() : causes.get(0);
        return new Collected.Outage(causes.size(), ofListing.folders(), cause);
    }

    /** A listing does not tell where a shortcut leads, but the table there is the same table. */
    private static void countShortcutsOnce(List<Table> tables, CollectOptions options, WorkPacker attempt) {
        Map<String, TableRef> counted = new HashMap<>();
        for (Table table : tables) {
            if (!table.ref.isShortcut() && table.facts().fingerprint() != null) {
                counted.putIfAbsent(table.facts().fingerprint(), table.ref);
            }
        }
        tables.replaceAll(table -> {
            String fingerprint = table.facts().fingerprint();
            TableRef original =
                    table.ref.isShortcut() && fingerprint != null ? counted.putIfAbsent(fingerprint, table.ref) : null;
            if (original == null) {
                return table;
            }
            Snapshot empty = new Snapshot(table.facts().format());
            empty.report(
                    IssueCode.SHORTCUT_NOT_COUNTED,
                    original.item().name() + "/" + original.folder(),
                    "The table is a shortcut to another of this footprint, where its bytes are counted.");
            return new Table(table.ref, FragmentBuilder.withoutFiles(empty, options, attempt));
        });
    }
}
