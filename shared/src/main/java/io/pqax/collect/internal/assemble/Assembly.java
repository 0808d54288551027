package io.pqax.collect.internal.assemble;

import static io.pqax.format.Unknown.UNKNOWN;

import io.pqax.collect.CollectOptions;
import io.pqax.collect.Collected;
import io.pqax.collect.internal.assemble.Inventory.Table;
import io.pqax.collect.internal.discover.Lake;
import io.pqax.collect.internal.discover.TableNames;
import io.pqax.collect.internal.discover.TableRef;
import io.pqax.collect.internal.ledger.Ledger;
import io.pqax.collect.internal.listing.Item;
import io.pqax.collect.internal.work.Fragment;
import io.pqax.collect.internal.work.WorkFiles;
import io.pqax.format.CollectionInfo;
import io.pqax.format.Depth;
import io.pqax.format.FootprintWriter;
import io.pqax.format.Row;
import io.pqax.format.RowSet;
import io.pqax.format.Rows;
import io.pqax.format.Validator;
import io.pqax.format.fields.ChunkFields;
import io.pqax.format.fields.IssueFields;
import io.pqax.format.fields.TableFields;
import io.pqax.internal.Product;
import io.pqax.internal.Workers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Joins the fragments into one footprint. It holds the summary, and of the details only a few pieces at a time. */
public final class Assembly {
    /** Pieces are fetched side by side up to this many bytes, which unpack to about six times as much. */
    private static final long WINDOW_BYTES = 1024 * 1024;

    private final WorkFiles work;
    private final CollectOptions options;
    private final Workers workers;
    private final Inventory inventory;
    private final Set<Table> lowered;
    private final CloneUse clones;
    private final Ledger ledger;
    private final TableNames names;
    private final RowSet summary = new RowSet();
    private final Map<Item, Long> sourceIds = new HashMap<>();
    private final IdOffsets ids = new IdOffsets();

    /** A table's summary comes first, as the piece before its piece 0. */
    private record Piece(Table table, int number) {
        static final int SUMMARY = -1;

        long size() {
            return number == SUMMARY
                    ? table.fragment().encodedSummary().length
                    : table.fragment().pieceSizes().get(number);
        }
    }

    public Assembly(WorkFiles work, CollectOptions options, Workers workers, Lake lake) {
        this.work = work;
        this.options = options;
        this.workers = workers;
        this.inventory = Inventory.gather(work, options, workers);
        this.ledger = lake.ledger(inventory.tables().stream().map(Table::ref).toList(), Set.of());
        this.names = new TableNames(options.partitionValues());
        this.lowered = inventory.overBudget(options);
        this.clones = new CloneUse(
                work.outsideFiles(),
                inventory.tables().stream().map(table -> table.ref().location()).toList());
    }

    public Collected write(Path output, long startedAt, long completedAt, long requests, long bytesRead) {
        try (FootprintWriter writer = new FootprintWriter(output)) {
            for (List<Piece> window : windows()) {
                List<RowSet> fetched = workers.map(window, this::fetch);
                for (int index = 0; index < window.size(); index++) {
                    Piece piece = window.get(index);
                    if (piece.number == Piece.SUMMARY) {
                        addSummary(piece.table, fetched.get(index));
                    } else {
                        addDetails(piece.table, fetched.get(index), writer);
                    }
                }
            }
            ledger.addTo(summary, item -> sourceIds.computeIfAbsent(item, this::addSource));
            inventory.issues().appendTo(summary.rows(IssueFields.SCHEMA), UNKNOWN);
            writer.finish(
                    new CollectionInfo(
                            Product.NAME,
                            Product.VERSION,
                            Product.LIBRARY,
                            Product.VERSION,
                            startedAt,
                            completedAt,
                            (long) options.read().level().number(),
                            options.read().dataValues(),
                            options.partitionValues(),
                            requests,
                            bytesRead),
                    summary);
        }
        return describe(output);
    }

    /** False if discovery could not list some folder, whose tables may then still exist. */
    public boolean sawEveryTable() {
        return !inventory.issues().hasUnlistedFolder();
    }

    public Map<TableRef, Integer> slicesByTable() {
        return inventory.tables().stream()
                .collect(Collectors.toMap(Table::ref, table -> table.fragment().slices(), (first, second) -> first));
    }

    private List<List<Piece>> windows() {
        List<List<Piece>> windows = new ArrayList<>();
        long bytes = WINDOW_BYTES;
        for (Table table : inventory.tables()) {
            for (int number = Piece.SUMMARY;
                    number < table.fragment().pieceSizes().size();
                    number++) {
                if (bytes >= WINDOW_BYTES) {
                    windows.add(new ArrayList<>());
                    bytes = 0;
                }
                Piece piece = new Piece(table, number);
                windows.get(windows.size() - 1).add(piece);
                bytes += piece.size();
            }
        }
        return windows;
    }

    private RowSet fetch(Piece piece) {
        Fragment fragment = piece.table.fragment();
        return piece.number == Piece.SUMMARY ? fragment.summary() : work.piece(fragment.attempt(), piece.number);
    }

    private void addSummary(Table table, RowSet rows) {
        ids.nextFragment();
        rows.tables().forEach(ids::shift);
        TableRef ref = table.ref();
        Row row = rows.rows(TableFields.SCHEMA)
                .row(0)
                .set(TableFields.SOURCE, sourceIds.computeIfAbsent(ref.item(), this::addSource));
        names.write(ref, row);
        if (lowered.contains(table)) {
            row.set(TableFields.DETAIL_DEPTH, Depth.ROW_GROUPS.label());
        }
        clones.subtract(
                row, ref.location(), () -> work.reclaimable(table.fragment().attempt()));
        for (Rows part : rows.tables()) {
            summary.rows(part.schema()).append(part, 0, part.size());
        }
    }

    private void addDetails(Table table, RowSet piece, FootprintWriter writer) {
        for (Rows rows : piece.tables()) {
            if (!(lowered.contains(table) && rows.schema().equals(ChunkFields.SCHEMA))) {
                ids.shift(rows);
                writer.append(rows);
            }
        }
    }

    private long addSource(Item item) {
        return item.addTo(summary).id();
    }

    private Collected describe(Path output) {
        List<Table> tables = inventory.tables();
        Rows issues = summary.rows(IssueFields.SCHEMA);
        return new Collected(
                tables.size(),
                (int) tables.stream()
                        .filter(table -> table.fragment().slices() > 0)
                        .count(),
                tables.stream().mapToLong(table -> table.fragment().footers()).sum(),
                issues.stream()
                        .collect(Collectors.groupingBy(
                                issue -> issue.getOr(IssueFields.CODE, ""), TreeMap::new, Collectors.counting())),
                issues.isEmpty() ? null : issues.get(0, IssueFields.CODE) + ": " + issues.get(0, IssueFields.MESSAGE),
                Validator.check(output),
                Collected.Outage.NONE,
                List.of());
    }
}
