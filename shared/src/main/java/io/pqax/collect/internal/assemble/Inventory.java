package io.pqax.collect.internal.assemble;

import io.pqax.collect.CollectOptions;
import io.pqax.collect.TableKey;
import io.pqax.collect.TableList;
import io.pqax.collect.internal.discover.OpenedTable;
import io.pqax.collect.internal.discover.TableRef;
import io.pqax.collect.internal.totals.Drafter;
import io.pqax.collect.internal.totals.FragmentBuilder;
import io.pqax.collect.internal.totals.IssueLog;
import io.pqax.collect.internal.work.Fragment;
import io.pqax.collect.internal.work.TableDraft;
import io.pqax.collect.internal.work.WorkFiles;
import io.pqax.format.fields.IssueCode;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.TableFormat;
import io.pqax.internal.Workers;
import io.pqax.table.internal.Issue;
import io.pqax.table.internal.Snapshot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Every table of a run with its fragment, in the footprint's order.
 *
 * @param issues of the footprint as a whole
 */
record Inventory(List<Table> tables, IssueLog issues) {
    record Table(TableRef ref, Fragment fragment) {}

    static Inventory gather(WorkFiles work, CollectOptions options, Workers workers) {
        Set<String> finished = work.finished();
        Set<String> searched = work.searched();
        IssueLog issues = new IssueLog();
        List<TableKey> keys = new ArrayList<>();
        List<WorkFiles.Search> searches = new ArrayList<>(List.of(work.rootSearch()));
        for (int next = 0; next < searches.size(); next++) {
            issues.addAll(searches.get(next).issues());
            for (TableList list : searches.get(next).lists()) {
                for (TableKey key : list.keys()) {
                    if (searched.contains(key.fileName())) {
                        searches.add(work.search(key));
                    } else {
                        keys.add(key);
                    }
                }
            }
        }
        Issue unfinished = new Issue(
                IssueCode.TABLE_NOT_READ,
                null,
                "Every attempt to collect the table broke off. The run's log says why.");
        Fragment placeholder = onlyIssue(OpenedTable.unread(unfinished), work, options);
        List<Table> tables = new ArrayList<>(workers.map(
                keys,
                key -> new Table(
                        work.table(key), finished.contains(key.fileName()) ? work.fragment(key) : placeholder)));
        tables.sort(Comparator.comparing(Table::ref, TableRef.ORDER));
        countShortcutsOnce(tables, work, options);
        return new Inventory(tables, issues);
    }

    /** The largest tables, which must keep only their row groups for the rest to fit the budget of column chunks. */
    Set<Table> overBudget(CollectOptions options) {
        Set<Table> lowered = Collections.newSetFromMap(new IdentityHashMap<>());
        long chunks = 0;
        for (Table table : tables.stream()
                .sorted(Comparator.comparingLong(each -> each.fragment.chunks()))
                .toList()) {
            chunks += table.fragment.chunks();
            if (!options.allows(chunks)) {
                lowered.add(table);
            }
        }
        return lowered;
    }

    /** A listing does not tell where a shortcut leads, but the table there is the same table. */
    private static void countShortcutsOnce(List<Table> tables, WorkFiles work, CollectOptions options) {
        Map<String, TableRef> counted = new HashMap<>();
        for (Table table : tables) {
            if (!table.ref.isShortcut() && table.fragment.fingerprint() != null) {
                counted.putIfAbsent(table.fragment.fingerprint(), table.ref);
            }
        }
        tables.replaceAll(table -> {
            String fingerprint = table.fragment.fingerprint();
            TableRef original =
                    table.ref.isShortcut() && fingerprint != null ? counted.putIfAbsent(fingerprint, table.ref) : null;
            if (original == null) {
                return table;
            }
            Snapshot empty = new Snapshot(TableFormat.of(
                            table.fragment.summary().rows(TableFields.SCHEMA).row(0))
                    .orElseThrow());
            empty.report(
                    IssueCode.SHORTCUT_NOT_COUNTED,
                    original.item().name() + "/" + original.folder(),
                    "The table is a shortcut to another of this footprint, where its bytes are counted.");
            return new Table(table.ref, onlyIssue(empty, work, options));
        });
    }

    private static Fragment onlyIssue(Snapshot snapshot, WorkFiles work, CollectOptions options) {
        TableDraft draft = new Drafter(snapshot, options, file -> 0).draft(WorkFiles.newAttempt(), null);
        return new FragmentBuilder(draft, options, work).finish();
    }
}
