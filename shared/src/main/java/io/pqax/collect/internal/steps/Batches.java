package io.pqax.collect.internal.steps;

import io.pqax.collect.internal.discover.ListedFiles;
import io.pqax.collect.internal.discover.TableRef;
import java.util.ArrayList;
import java.util.List;

/** Puts small tables together, so that they share a step, its work files and its pack of the cache. */
final class Batches {
    /** A table with so many files is real work, and has a step of its own. */
    private static final long FILES_OF_OWN_STEP = 2_000;

    private static final long FILES_PER_BATCH = 4_000;
    private static final long TABLES_PER_BATCH = 400;

    /** What a table is taken for if it has not been listed, as in a share. */
    private static final long ASSUMED_FILES = 250;

    private Batches() {}

    /** Tables stay in their order, so neighbours in the footprint are neighbours in the work files. */
    static List<List<TableRef>> of(List<TableRef> tables) {
        List<List<TableRef>> batches = new ArrayList<>();
        List<TableRef> filling = new ArrayList<>();
        long files = 0;
        for (TableRef table : tables) {
            if (filesOf(table) >= FILES_OF_OWN_STEP) {
                batches.add(List.of(table));
                continue;
            }
            if (filling.isEmpty() || filling.size() == TABLES_PER_BATCH || files + filesOf(table) > FILES_PER_BATCH) {
                filling = new ArrayList<>();
                batches.add(filling);
                files = 0;
            }
            filling.add(table);
            files += filesOf(table);
        }
        return batches;
    }

    static long filesOf(TableRef table) {
        ListedFiles listed = table.listed();
        return listed == null ? ASSUMED_FILES : listed.fileCount();
    }
}
