package io.pqax.doctor;

import io.pqax.collect.Selection;
import io.pqax.format.fields.labels.ItemKind;
import io.pqax.storage.Entry;
import io.pqax.storage.PagedStore;
import io.pqax.storage.StorageException;
import io.pqax.storage.Tier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Tries the tables of one item or folder, one at a time, and keeps what came of it. It reads no row. */
final class TableProbe {
    private static final String DELTA_LOG = "_delta_log";
    private static final String ICEBERG_METADATA = "metadata";
    private static final int MOST_LISTINGS_A_TABLE = 8;
    private static final int PARQUET_MAGIC_LENGTH = 4;

    private final String subject;
    private final String name;
    private final ItemKind kind;
    private final PagedStore store;
    private final Selection selection;
    private final Cure ifDenied;
    private final Deque<ProbedFolder> untried = new ArrayDeque<>();
    private final Map<Cure, DoctorCheck> failures = new TreeMap<>();
    private final Map<String, String> observations = new TreeMap<>();
    private int tablesRead;

    /** A folder, with the names that a selection is matched against. */
    private record ProbedFolder(String path, List<String> names, boolean isShortcut) {
        ProbedFolder child(Entry entry) {
            List<String> childNames = new ArrayList<>(names);
            childNames.add(entry.path());
            return new ProbedFolder(below(entry.path()), childNames, isShortcut || entry.kind() == Entry.Kind.SHORTCUT);
        }

        String below(String name) {
            return path.isEmpty() ? name : path + "/" + name;
        }
    }

    /** {@code ifDenied} is the cure if the item or folder itself is refused. */
    TableProbe(String subject, String name, ItemKind kind, PagedStore store, Selection selection, Cure ifDenied) {
        this.subject = subject;
        this.name = name;
        this.kind = kind;
        this.store = store;
        this.selection = selection;
        this.ifDenied = ifDenied;
    }

    static List<Entry> firstPage(PagedStore store, String folder) {
        List<Entry> entries = new ArrayList<>();
        String next = PagedStore.FIRST_PAGE;
        // A page can be empty although more follow.
        for (int pages = 0; next != null && entries.isEmpty() && pages < MOST_LISTINGS_A_TABLE; pages++) {
            next = store.page(folder, false, next, entries::add);
        }
        entries.removeIf(entry -> entry.kind() == Entry.Kind.DELETED);
        entries.sort(Comparator.comparing(Entry::path));
        return entries;
    }

    /** Lists the item and tries one table. An item that the user named must exist. */
    void start(boolean isNamed) {
        ProbedFolder top = new ProbedFolder(kind == ItemKind.STORAGE ? "" : "Tables", List.of(), false);
        List<Entry> entries;
        try {
            entries = firstPage(store, top.path);
        } catch (StorageException failure) {
            if (isNamed || !failure.isMissing() || failure.isPassing()) {
                fail(DoctorCheck.failed(subject, failure, ifDenied, Cure.LOCATION));
            }
            return;
        }
        if (kind == ItemKind.LAKEHOUSE && !selection.excludes(name, List.of("Files"))) {
            attempt(new ProbedFolder("Files", List.of(), false), ifDenied, () -> firstPage(store, "Files"));
        }
        if (kind == ItemKind.STORAGE && isTable(entries)) {
            attempt(top, ifDenied, () -> readTable(top, entries));
        } else {
            queue(top, entries);
            tryAnother();
        }
    }

    /** False if all its folders were tried, and none is a table. */
    boolean mayHaveTables() {
        return tablesRead > 0 || hasUntried() || !failures.isEmpty();
    }

    boolean hasUntried() {
        return !untried.isEmpty();
    }

    void tryAnother() {
        int before = tablesRead;
        for (int listings = 0; listings < MOST_LISTINGS_A_TABLE && tablesRead == before && hasUntried(); listings++) {
            ProbedFolder folder = untried.pop();
            Cure cure = kind == ItemKind.STORAGE || ifDenied == Cure.FILE_PERMISSIONS
                    ? ifDenied
                    : folder.isShortcut ? Cure.SHORTCUT_TARGET : Cure.TABLE_SECURITY;
            if (!attempt(folder, cure, () -> enter(folder))) {
                return;
            }
        }
    }

    List<DoctorCheck> checks() {
        if (!failures.isEmpty()) {
            return List.copyOf(failures.values());
        }
        String read = tablesRead == 0
                ? "no table was found"
                : tablesRead == 1 ? "1 table was read" : tablesRead + " tables were read";
        return List.of(DoctorCheck.ok(
                subject, "It was listed, and " + read + (hasUntried() ? "; more were not tried." : ".")));
    }

    /** Answers to questions that OneLake's documentation leaves open, by question. */
    Map<String, String> observations() {
        return observations;
    }

    private void enter(ProbedFolder folder) {
        List<Entry> entries = firstPage(store, folder.path);
        if (!isTable(entries)) {
            queue(folder, entries);
        } else if (selection.takes(name, folder.names)) {
            readTable(folder, entries);
        }
    }

    /** Shortcuts go first, since they are the likeliest to be refused. */
    private void queue(ProbedFolder parent, List<Entry> entries) {
        entries.stream()
                .filter(entry -> !entry.isFile() && !entry.path().startsWith("."))
                .map(parent::child)
                .filter(folder -> !selection.excludes(name, folder.names))
                .sorted(Comparator.comparing(ProbedFolder::isShortcut)
                        .thenComparing(ProbedFolder::path, Comparator.reverseOrder()))
                .forEach(untried::push);
    }

    private void readTable(ProbedFolder table, List<Entry> entries) {
        if (find(entries, DELTA_LOG).isPresent()) {
            find(entries, ICEBERG_METADATA)
                    .ifPresent(metadata -> observe(
                            "generated Iceberg metadata",
                            "The folder is marked as a shortcut",
                            metadata.kind() == Entry.Kind.SHORTCUT));
            // This file has a known name, which saves a listing. It need not exist to show a refusal.
            tolerateMissing(() -> store.read(table.below(DELTA_LOG + "/_last_checkpoint"), 0, 1));
        }
        ProbedFolder folder = table;
        List<Entry> inside = entries;
        for (int depth = 0; depth < MOST_LISTINGS_A_TABLE; depth++) {
            Optional<Entry> file = inside.stream().filter(TableProbe::isParquet).findFirst();
            Optional<Entry> next =
                    inside.stream().filter(TableProbe::mayHoldData).findFirst();
            if (file.isPresent()) {
                readEnd(table, folder, file.get());
            }
            if (file.isPresent() || next.isEmpty()) {
                break;
            }
            folder = folder.child(next.get());
            inside = firstPage(store, folder.path);
        }
        tablesRead++;
    }

    /** A read in a cooler tier is dearer, and makes the file look used. */
    private void readEnd(ProbedFolder table, ProbedFolder folder, Entry file) {
        if (kind == ItemKind.WAREHOUSE && !table.isShortcut) {
            observe("warehouse files", "They lie behind a shortcut in the table's folder", folder.isShortcut);
        }
        if (file.tier() == Tier.UNKNOWN || file.tier() == Tier.HOT) {
            store.read(folder.below(file.path()), file.size() - PARQUET_MAGIC_LENGTH, PARQUET_MAGIC_LENGTH);
        }
    }

    private void observe(String question, String statement, boolean isTrue) {
        if (store.sharesPages() && store.showsShortcuts() && kind != ItemKind.STORAGE) {
            observations.put(question, statement + ": " + (isTrue ? "yes." : "no."));
        }
    }

    /** False if it failed. A folder that has gone since it was listed is no failure, unless it is a shortcut's target. */
    private boolean attempt(ProbedFolder folder, Cure cure, Runnable reading) {
        try {
            reading.run();
            return true;
        } catch (StorageException failure) {
            if (!failure.isMissing() || folder.isShortcut) {
                String place = folder.path.equals("Files") ? ", Files" : ", a table";
                fail(DoctorCheck.failed(subject + place, failure, cure, cure));
            }
            return false;
        }
    }

    private void fail(DoctorCheck check) {
        failures.putIfAbsent(check.cure(), check);
    }

    private static void tolerateMissing(Runnable reading) {
        try {
            reading.run();
        } catch (StorageException failure) {
            if (!failure.isMissing() && failure.reason() != StorageException.Reason.OUT_OF_RANGE) {
                throw failure;
            }
        }
    }

    private static boolean isTable(List<Entry> entries) {
        return find(entries, DELTA_LOG).isPresent()
                || (find(entries, ICEBERG_METADATA).isPresent()
                        && find(entries, "data").isPresent())
                || entries.stream()
                        .anyMatch(entry -> isParquet(entry)
                                || (!entry.isFile() && entry.path().contains("=")));
    }

    private static boolean isParquet(Entry entry) {
        return entry.isFile() && entry.path().endsWith(".parquet") && entry.size() >= PARQUET_MAGIC_LENGTH;
    }

    private static boolean mayHoldData(Entry entry) {
        return !entry.isFile()
                && !entry.path().matches("(?s)[._].*")
                && !entry.path().equals(ICEBERG_METADATA);
    }

    private static Optional<Entry> find(List<Entry> entries, String folder) {
        return entries.stream()
                .filter(entry -> !entry.isFile() && entry.path().equals(folder))
                .findFirst();
    }
}
