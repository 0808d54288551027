package io.pqax.collect.internal.work;

import io.pqax.collect.TableKey;
import io.pqax.collect.TableList;
import io.pqax.collect.internal.discover.TableRef;
import io.pqax.collect.internal.totals.IssueLog;
import io.pqax.format.RowSet;
import io.pqax.internal.BinaryReader;
import io.pqax.internal.BinaryWriter;
import io.pqax.internal.Json;
import io.pqax.storage.Entry;
import io.pqax.storage.StorageException;
import io.pqax.storage.WritableStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;

/**
 * What the steps of one run pass to each other. A step may run twice, even at once and seeing different versions of a
 * table. So it writes its data under a name of its own attempt, and then one file that names the attempt, only if
 * absent: the first to finish wins whole.
 */
public final class WorkFiles {
    private static final String ROOT_SEARCH = "root";
    private static final String SEARCHES = "searches";
    private static final String FRAGMENTS = "fragments";
    private static final String DATA = "data";
    private static final String RECLAIMABLE = ".reclaimable";
    private static final String OUTSIDE = "outside";

    private final WritableStore store;
    private final Map<String, List<TableRef>> lists = new ConcurrentHashMap<>();

    /** The tables that discovery found, or that a folder turned out to hold. */
    public record Search(List<TableList> lists, IssueLog issues) {}

    public WorkFiles(WritableStore store) {
        this.store = store;
    }

    public static String newAttempt() {
        return Long.toUnsignedString(ThreadLocalRandom.current().nextLong(), Character.MAX_RADIX);
    }

    public List<TableList> putRootSearch(List<TableRef> tables, IssueLog issues) {
        return putSearch(ROOT_SEARCH, tables, issues);
    }

    public List<TableList> putSearch(TableKey folder, List<TableRef> tables, IssueLog issues) {
        return putSearch(folder.fileName(), tables, issues);
    }

    public Search rootSearch() {
        return search(ROOT_SEARCH);
    }

    public Search search(TableKey folder) {
        return search(folder.fileName());
    }

    /** The {@link TableKey#fileName}s that have a search. */
    public Set<String> searched() {
        return names(SEARCHES);
    }

    public TableRef table(TableKey key) {
        return lists.computeIfAbsent(key.list(), this::readList).get(key.index());
    }

    /** The draft that won. */
    public TableDraft putDraft(TableKey key, TableDraft draft) {
        return store.putIfAbsent(draftPath(key), draft.encode()) ? draft : draft(key);
    }

    public TableDraft draft(TableKey key) {
        return TableDraft.decode(store.read(draftPath(key)));
    }

    public void putSlice(String attempt, int number, Slice slice) {
        store.put(data(attempt, ".slice" + number), slice.encode());
    }

    public Slice slice(String attempt, int number) {
        return Slice.decode(store.read(data(attempt, ".slice" + number)));
    }

    public void putFooters(String attempt, int slice, SliceFooters footers) {
        store.putIfAbsent(data(attempt, ".footers" + slice), footers.encode());
    }

    public SliceFooters footers(String attempt, int slice) {
        return SliceFooters.decode(store.read(data(attempt, ".footers" + slice)));
    }

    public void putPiece(String attempt, int number, byte[] piece) {
        store.putIfAbsent(data(attempt, ".piece" + number), piece);
    }

    public RowSet piece(String attempt, int number) {
        return RowsCodec.readSet(new BinaryReader(store.read(data(attempt, ".piece" + number))));
    }

    public void putFragment(TableKey key, Fragment fragment) {
        store.putIfAbsent(FRAGMENTS + "/" + key.fileName(), fragment.encode());
    }

    public Fragment fragment(TableKey key) {
        return Fragment.decode(store.read(FRAGMENTS + "/" + key.fileName()));
    }

    /** The {@link TableKey#fileName}s that have a fragment. */
    public Set<String> finished() {
        return names(FRAGMENTS);
    }

    /** Keeps what tells, once all tables are known, whether a clone still uses a dead file. Most tables have neither. */
    public void putCloneEvidence(String attempt, List<Entry> reclaimable, List<String> outside) {
        if (!reclaimable.isEmpty()) {
            BinaryWriter out = new BinaryWriter();
            reclaimable.forEach(file -> out.writeText(file.path()).writeLong(file.size()));
            store.put(data(attempt, RECLAIMABLE), out.toBytes());
        }
        if (!outside.isEmpty()) {
            BinaryWriter out = new BinaryWriter();
            RowsCodec.writeValue(out, outside);
            store.put(OUTSIDE + "/" + attempt, out.toBytes());
        }
    }

    public List<Entry> reclaimable(String attempt) {
        List<Entry> files = new ArrayList<>();
        for (BinaryReader in = new BinaryReader(store.read(data(attempt, RECLAIMABLE))); in.hasMore(); ) {
            files.add(new Entry(in.readText(), Entry.Kind.FILE, in.readLong(), 0, 0));
        }
        return files;
    }

    /** The absolute paths of all files that some table needs outside its own folder. */
    public List<String> outsideFiles() {
        return names(OUTSIDE).stream()
                .flatMap(attempt -> RowsCodec.readTexts(new BinaryReader(store.read(OUTSIDE + "/" + attempt))).stream())
                .toList();
    }

    private List<TableList> putSearch(String name, List<TableRef> tables, IssueLog issues) {
        String attempt = newAttempt();
        BinaryWriter index = new BinaryWriter();
        issues.writeTo(index);
        List<TableList> written = new ArrayList<>();
        for (int from = 0; from < tables.size(); from += TableList.MAX_SIZE) {
            List<TableRef> part = tables.subList(from, Math.min(tables.size(), from + TableList.MAX_SIZE));
            TableList list = new TableList(attempt + "-" + written.size(), part.size());
            BinaryWriter out = new BinaryWriter();
            part.forEach(table -> out.writeBytes(Json.bytes(table)));
            store.put(data(list.name(), ".tables"), out.toBytes());
            index.writeText(list.name()).writeLong(list.size());
            written.add(list);
        }
        return store.putIfAbsent(SEARCHES + "/" + name, index.toBytes())
                ? written
                : search(name).lists();
    }

    private Search search(String name) {
        BinaryReader in = new BinaryReader(store.read(SEARCHES + "/" + name));
        Search search = new Search(new ArrayList<>(), IssueLog.readFrom(in));
        while (in.hasMore()) {
            search.lists.add(new TableList(in.readText(), in.readInt()));
        }
        return search;
    }

    private List<TableRef> readList(String name) {
        List<TableRef> tables = new ArrayList<>();
        for (BinaryReader in = new BinaryReader(store.read(data(name, ".tables"))); in.hasMore(); ) {
            tables.add(Json.read(in.readBytes(), TableRef.class));
        }
        return tables;
    }

    private Set<String> names(String folder) {
        try {
            return store.children(folder).stream()
                    .map(Entry::path)
                    .filter(name -> !name.startsWith("."))
                    .collect(Collectors.toSet());
        } catch (StorageException failure) {
            if (failure.isMissing()) {
                return Set.of();
            }
            throw failure;
        }
    }

    private static String draftPath(TableKey key) {
        return data(key.fileName(), ".draft");
    }

    private static String data(String name, String suffix) {
        return DATA + "/" + name + suffix;
    }
}
