package io.pqax.export.internal;

import io.pqax.format.TableSchema;
import io.pqax.internal.Workers;
import io.pqax.storage.Entry;
import io.pqax.storage.Store;
import io.pqax.storage.internal.OwnFiles;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;

/** What the Parquet and Delta formats share: a folder for each table, written side by side. */
public final class ExportFolders {
    public static final String DELTA_LOG = "_delta_log";

    /** Tells a data file that a crash left before a table's first commit from a Parquet export. */
    public static final String DELTA_FILE_PREFIX = "pqaz-";

    /** The work is mostly waiting for storage. */
    public static final int THREADS = 8;

    private ExportFolders() {}

    /**
     * Checks every table, then writes them, {@code footprints} after the rest. Each table's rows come by footprint id.
     *
     * @param write gives the ids whose rows were new
     * @return the ids that were new to {@code footprints}
     */
    public static Set<String> add(
            List<StagedFootprint> footprints,
            Consumer<TableSchema> check,
            BiFunction<TableSchema, Map<String, StagedTable>, Set<String>> write) {
        Map<String, TableSchema> schemas = new LinkedHashMap<>();
        Map<String, Map<String, StagedTable>> rows = new HashMap<>();
        for (StagedFootprint footprint : footprints) {
            for (StagedTable table : footprint.tables()) {
                schemas.putIfAbsent(table.name(), table.schema());
                rows.computeIfAbsent(table.name(), name -> new LinkedHashMap<>())
                        .put(footprint.id(), table);
            }
        }
        Workers workers = new Workers(THREADS);
        List<TableSchema> all = List.copyOf(schemas.values());
        workers.forEach(all.size(), index -> check.accept(all.get(index)));
        Function<TableSchema, Set<String>> writeTable =
                schema -> write.apply(schema, Objects.requireNonNull(rows.get(schema.name())));
        TableSchema last = Objects.requireNonNull(schemas.remove(FootprintsTable.NAME));
        workers.map(List.copyOf(schemas.values()), writeTable);
        return writeTable.apply(last);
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
