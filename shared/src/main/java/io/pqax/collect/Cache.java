package io.pqax.collect;

import io.pqax.collect.internal.cache.CacheCipher;
import io.pqax.collect.internal.cache.CacheFile;
import io.pqax.collect.internal.discover.TableRef;
import io.pqax.storage.Entry;
import io.pqax.storage.StorageException;
import io.pqax.storage.WritableStore;
import io.pqax.table.internal.ParseCache;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What earlier nights parsed from files that never change. It has a folder for each source, and there a file for each
 * table's log and for each slice of its footers. Nothing in it can be read or guessed without the secret.
 */
public final class Cache {
    /** Long enough for a monthly collection to find its entries. */
    private static final Duration IDLE_LIMIT = Duration.ofDays(40);

    private static final String LAST_USED = "last-used";
    private static final String LOG = "log";

    private final WritableStore store;
    private final CacheCipher seal;
    private final Consumer<String> warnings;
    private final AtomicBoolean hasWarned = new AtomicBoolean();

    /**
     * @param secret kept anywhere but in the store; under another one the cache is simply empty
     * @param warnings told, once, when the cache cannot be written, which fails no collection
     */
    public Cache(WritableStore store, String secret, Consumer<String> warnings) {
        this.store = store;
        this.seal = new CacheCipher(secret);
        this.warnings = warnings;
    }

    <T extends @Nullable Object> T withLog(TableRef table, Selection selection, Function<ParseCache, T> reading) {
        return with(table, selection, LOG, reading);
    }

    <T> T withFooters(TableRef table, Selection selection, int slice, int slices, Function<ParseCache, T> reading) {
        return with(table, selection, slice + "of" + slices, reading);
    }

    /**
     * Deletes the files of tables and slices that are gone from tonight's sources, and the folders of sources that
     * nobody has collected for long.
     *
     * @param slices for every table of tonight, how many slices it has; 0 if that is unknown
     */
    void evict(Map<TableRef, Integer> slices, Selection selection, long now) {
        Map<String, Map<String, Integer>> folders = new HashMap<>();
        slices.forEach((table, count) -> folders.computeIfAbsent(folder(table, selection), unused -> new HashMap<>())
                .put(seal.name(table.location()), count));
        tolerating(() -> {
            folders.forEach(this::evictTables);
            for (Entry folder : store.children("")) {
                if (!folder.isFile() && CacheCipher.isName(folder.path()) && !folders.containsKey(folder.path())) {
                    evictIfIdle(folder.path(), now);
                }
            }
        });
    }

    private <T extends @Nullable Object> T with(
            TableRef table, Selection selection, String part, Function<ParseCache, T> reading) {
        String path = folder(table, selection) + "/" + seal.name(table.location()) + "." + part;
        CacheFile file = new CacheFile(store, path, seal);
        T result = reading.apply(file);
        tolerating(file::save);
        return result;
    }

    /** Collections that select different tables of one source would otherwise evict each other's. */
    private String folder(TableRef table, Selection selection) {
        return seal.name(table.item().location() + selection.include() + selection.exclude() + selection.maxDepth());
    }

    private void evictTables(String folder, Map<String, Integer> slicesByTable) {
        store.put(folder + "/" + LAST_USED, new byte[0]);
        for (Entry file : store.children(folder)) {
            int dot = file.path().indexOf('.');
            if (dot > 0) {
                Integer slices = slicesByTable.get(file.path().substring(0, dot));
                boolean isCurrent = slices != null
                        && (slices == 0
                                || file.path().endsWith(LOG)
                                || file.path().endsWith("of" + slices));
                if (!isCurrent) {
                    store.delete(folder + "/" + file.path());
                }
            }
        }
    }

    /** The folder may be the user's, with a name that looks like ours: only one with our marker is deleted. */
    private void evictIfIdle(String folder, long now) {
        if (store.children(folder).stream()
                .anyMatch(file -> file.path().equals(LAST_USED) && file.modifiedAt() < now - IDLE_LIMIT.toMillis())) {
            store.deleteFolder(folder);
        }
    }

    private void tolerating(Runnable upkeep) {
        try {
            upkeep.run();
        } catch (StorageException failure) {
            if (!hasWarned.getAndSet(true)) {
                warnings.accept(
                        "The cache could not be updated, so the next collection reads more. " + failure.getMessage());
            }
        }
    }
}
