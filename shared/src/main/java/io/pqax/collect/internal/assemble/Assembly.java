package io.pqax.collect.internal.assemble;

import static io.pqax.format.Unknown.UNKNOWN;

import io.pqax.collect.CollectOptions;
import io.pqax.collect.Collected;
import io.pqax.collect.internal.discover.Lake;
import io.pqax.collect.internal.discover.TableNames;
import io.pqax.collect.internal.discover.TableRef;
import io.pqax.collect.internal.ledger.Ledger;
import io.pqax.collect.internal.listing.Item;
import io.pqax.collect.internal.plan.Effort;
import io.pqax.collect.internal.work.FileUse;
import io.pqax.collect.internal.work.Place;
import io.pqax.collect.internal.work.RowsCodec;
import io.pqax.collect.internal.work.WorkFiles;
import io.pqax.fabric.WorkspaceNames;
import io.pqax.format.CollectionInfo;
import io.pqax.format.Depth;
import io.pqax.format.Field;
import io.pqax.format.FootprintWriter;
import io.pqax.format.Row;
import io.pqax.format.RowSet;
import io.pqax.format.Rows;
import io.pqax.format.Unknown;
import io.pqax.format.Validation;
import io.pqax.format.fields.ChunkFields;
import io.pqax.format.fields.IssueFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.format.fields.own.NoteFields;
import io.pqax.internal.Product;
import io.pqax.internal.Workers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Joins the fragments into one footprint. It holds the summary, and of the details only a few pieces at a time. */
public final class Assembly {
    /** So many bytes of work files are fetched side by side. */
    private static final long WINDOW_BYTES = 4 << 20;

    private final Inventory inventory;
    private final WorkFiles work;
    private final CollectOptions options;
    private final Workers workers;
    private final OutsideFiles outside;
    private final Ledger ledger;
    private final List<Inventory.Table> tables;
    private final CloneFacts clones;
    private final TableNames names;
    private final RowSet summary = new RowSet();
    private final Map<Item, Long> sourceIds = new HashMap<>();
    private final IdOffsets ids = new IdOffsets();

    /** A part of a fragment, and what to do with its bytes. */
    private record Part(Place place, Consumer<byte[]> use) {}

    public Assembly(Inventory inventory, Lake lake, WorkFiles work, CollectOptions options, Workers workers) {
        this.inventory = inventory;
        this.work = work;
        this.options = options;
        this.workers = workers;
        this.outside = new OutsideFiles(inventory.tables(), work, workers);
        this.ledger = lake.ledger(
                inventory.tables().stream().map(Inventory.Table::ref).toList(), outside.paths());
        this.tables = inventory.tables().stream()
                .filter(table -> !ledger.isDissolved(table.ref()))
                .toList();
        this.clones = new CloneFacts(tables, outside.useByTable());
        this.names = new TableNames(options.partitionValues());
    }

    /**
     * Writes the footprint, and validates it on the way.
     *
     * @param wasNoClone whether a table needed no file outside its folder when it was last read
     * @param addContext gets the summary once all else is in it
     */
    public Collected write(
            Path output,
            Effort effort,
            WorkspaceNames workspace,
            Predicate<TableRef> wasNoClone,
            Consumer<RowSet> addContext) {
        try (FootprintWriter writer = new FootprintWriter(output)) {
            fetch(partsFor(writer));
            relateTables(workspace, wasNoClone);
            ledger.addTo(summary, this::sourceId);
            inventory.issues().appendTo(summary.rows(IssueFields.SCHEMA), UNKNOWN);
            addContext.accept(summary);
            return describe(writer.finish(collection(effort), summary));
        }
    }

    private List<Part> partsFor(FootprintWriter writer) {
        Set<Inventory.Table> lowered = overBudget();
        List<Part> parts = new ArrayList<>();
        for (Inventory.Table table : tables) {
            boolean keepsChunks = !lowered.contains(table);
            parts.add(new Part(
                    table.fragment().summary(), bytes -> addSummary(table, RowsCodec.decode(bytes), keepsChunks)));
            for (Place piece : table.fragment().details()) {
                parts.add(new Part(piece, bytes -> addDetails(RowsCodec.decode(bytes), keepsChunks, writer)));
            }
        }
        return parts;
    }

    /** Passes the bytes of the parts on, in order. */
    private void fetch(List<Part> parts) {
        for (int start = 0, end = 0; start < parts.size(); start = end) {
            for (long bytes = 0; end < parts.size() && bytes < WINDOW_BYTES; end++) {
                bytes += parts.get(end).place.length();
            }
            List<Part> window = parts.subList(start, end);
            List<byte[]> fetched = work.readAll(window.stream().map(Part::place).toList(), workers);
            for (int index = 0; index < window.size(); index++) {
                window.get(index).use.accept(fetched.get(index));
            }
        }
    }

    /** The largest tables, which must keep only their row groups for the rest to fit the budget of column chunks. */
    private Set<Inventory.Table> overBudget() {
        Set<Inventory.Table> lowered = Collections.newSetFromMap(new IdentityHashMap<>());
        long chunks = 0;
        for (Inventory.Table table : tables.stream()
                .sorted(Comparator.comparingLong(each -> each.facts().chunks()))
                .toList()) {
            chunks += table.facts().chunks();
            if (!options.allows(chunks)) {
                lowered.add(table);
            }
        }
        return lowered;
    }

    private void addSummary(Inventory.Table table, RowSet rows, boolean keepsChunks) {
        ids.nextFragment();
        rows.tables().forEach(ids::shift);
        Row row = rows.rows(TableFields.SCHEMA)
                .row(0)
                .set(TableFields.SOURCE, sourceId(table.ref().item()));
        names.write(table.ref(), row);
        if (!keepsChunks) {
            row.set(TableFields.DETAIL_DEPTH, Depth.ROW_GROUPS.label());
        }
        for (Field<Long> cutoff : List.of(TableFields.RETENTION_CUTOFF, TableFields.EXPIRY_CUTOFF)) {
            row.set(cutoff, Unknown.plus(row.getLong(cutoff), table.fragment().clockShift()));
        }
        for (Rows part : rows.tables()) {
            summary.rows(part.schema()).append(part, 0, part.size());
        }
    }

    private void addDetails(RowSet piece, boolean keepsChunks, FootprintWriter writer) {
        for (Rows rows : piece.tables()) {
            if (keepsChunks || !rows.schema().equals(ChunkFields.SCHEMA)) {
                ids.shift(rows);
                writer.append(rows);
            }
        }
    }

    private void relateTables(WorkspaceNames workspace, Predicate<TableRef> wasNoClone) {
        Rows rows = summary.rows(TableFields.SCHEMA);
        Set<Long> withoutLog = summary.rows(IssueFields.SCHEMA).stream()
                .filter(issue -> IssueCode.DELTA_LOG_MISSING.label().equals(issue.get(IssueFields.CODE)))
                .map(issue -> issue.getLong(IssueFields.TABLE))
                .collect(Collectors.toSet());
        IdentityHashMap<TableRef, Row> rowsByTable = new IdentityHashMap<>();
        List<Part> deadFiles = new ArrayList<>();
        for (Row row : rows) {
            int position = row.index();
            Inventory.Table table = tables.get(position);
            rowsByTable.put(table.ref(), row);
            if (!CloneFacts.isLogged(table) || withoutLog.contains(row.id())) {
                continue;
            }
            row.set(TableFields.FOLDER_KEYS, FolderKeys.ofTable(table.ref(), workspace));
            clones.writeNeeds(position, row, wasNoClone);
            if (clones.mayBeNeeded(position)) {
                deadFiles.add(new Part(
                        table.fragment().fileUse(), bytes -> clones.writeNeeded(position, row, FileUse.decode(bytes))));
            } else if (table.facts().slices() > 0) {
                row.set(TableFields.NEEDED_FILE_COUNT, 0);
            }
        }
        fetch(deadFiles);
        outside.credit(ledger, rowsByTable::get);
    }

    private long sourceId(Item item) {
        return sourceIds.computeIfAbsent(item, unused -> item.addTo(summary).id());
    }

    private CollectionInfo collection(Effort effort) {
        return new CollectionInfo(
                Product.NAME,
                Product.VERSION,
                Product.LIBRARY,
                Product.VERSION,
                effort.startedAt(),
                effort.completedAt(),
                (long) options.read().level().number(),
                options.read().dataValues(),
                options.partitionValues(),
                effort.requests(),
                effort.bytesRead());
    }

    private Collected describe(Validation validation) {
        Rows issues = summary.rows(IssueFields.SCHEMA);
        return new Collected(
                tables.size(),
                (int) tables.stream()
                        .filter(table -> table.facts().countsAsRead())
                        .count(),
                tables.stream().mapToLong(table -> table.facts().footers()).sum(),
                issues.stream()
                        .collect(Collectors.groupingBy(
                                issue -> issue.getOr(IssueFields.CODE, ""), TreeMap::new, Collectors.counting())),
                issues.isEmpty() ? null : issues.get(0, IssueFields.CODE) + ": " + issues.get(0, IssueFields.MESSAGE),
                validation,
                inventory.outage(),
                summary.rows(NoteFields.SCHEMA).stream()
                        .map(note -> note.getOr(NoteFields.MESSAGE, ""))
                        .toList());
    }
}
