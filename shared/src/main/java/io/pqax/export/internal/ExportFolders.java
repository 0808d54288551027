package io.pqax.export.internal;

import io.pqax.internal.Workers;
import io.pqax.storage.Entry;
import io.pqax.storage.Store;
import io.pqax.storage.internal.OwnFiles;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** What the Parquet and Delta formats share: a folder for each table, written side by side. */
public final class ExportFolders {
    public static final String DELTA_LOG = "_delta_log";

    /** Tells a data file that a crash left before a table's first commit from a Parquet export. */
    public static final String DELTA_FILE_PREFIX = "pqaz-";

    /** The work is mostly waiting for storage. */
    public static final int THREADS = 8;

    private ExportFolders() {}

    /** Checks every table, then writes them, {@code footprints} after the rest. Returns whether that one was new. */
    public static boolean add(List<StagedTable> tables, Consumer<StagedTable> check, Predicate<StagedTable> write) {
        Workers workers = new Workers(THREADS);
        int last = tables.size() - 1;
        workers.forEach(tables.size(), index -> check.accept(tables.get(index)));
        workers.map(tables.subList(0, last), write::test);
        return write.test(tables.get(last));
    }

    /** Nothing, for a folder that does not exist yet. */
    public static List<Entry> children(Store store, String folder) {
        return OwnFiles.ifThere(() -> store.children(folder)).orElse(List.of());
    }

    public static boolean isDataFile(Entry entry) {
        String name = entry.name();
        return entry.isFile() && name.endsWith(".parquet") && !name.startsWith(".") && !name.startsWith("_");
    }
}
