package io.pqax.collect.internal.cache;

import io.pqax.collect.CollectOptions;
import io.pqax.collect.Source;
import io.pqax.collect.internal.discover.TableRef;
import io.pqax.collect.internal.work.Fragment;
import io.pqax.internal.Json;
import io.pqax.internal.Memory;
import io.pqax.storage.Entry;
import io.pqax.storage.StorageException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One source's folder of the cache. It has a {@link CachePack} for each batch of tables, a file for each part that is
 * too large for a pack, and an index that says in which pack each table was last.
 */
public final class SourceCache {
    /** Long enough for a monthly collection to find its entries. */
    private static final Duration IDLE_LIMIT = Duration.ofDays(40);

    private static final int HEAP_PER_BYTE_AHEAD = 16;

    private static final String LAST_USED = "last-used";
    private static final String INDEX = "index";
    private static final String PACK = ".pack";

    private final CacheStore store;
    private final String folder;
    private final CollectOptions options;
    private final Map<String, byte[]> ahead = new ConcurrentHashMap<>();
    private volatile boolean hasOpened;
    private @Nullable Map<String, Seen> index;

    /** @param wasClone as of the last collection that could tell; null if none could */
    record Seen(String item, String pack, long at, @Nullable Boolean wasClone) {}

    /** By the location of each table. */
    record Index(Map<String, Seen> tables) {}

    public SourceCache(CacheStore store, Source source, CollectOptions options) {
        this.store = store;
        // Collections that select different tables of one source would otherwise evict each other's.
        this.folder = store.cipher().name(source.address() + options.selection().narrowedTo(List.of()));
        this.options = options;
    }

    /** Loads the first packs before they are asked for, so that this can be done while the source is listed. */
    public void readAhead() {
        long room = Memory.HEAP / HEAP_PER_BYTE_AHEAD;
        for (String pack : index().values().stream().map(Seen::pack).distinct().toList()) {
            byte[] content = room < CachePack.MAX_BYTES || hasOpened ? null : store.read(folder + "/" + pack);
            if (content != null) {
                ahead.put(pack, content);
                room -= content.length;
            }
        }
    }

    /** Loads what is known of a batch's tables. */
    public CachePack open(List<TableRef> batch) {
        hasOpened = true;
        return new CachePack(this, batch);
    }

    /** For the later steps of a large table, which run side by side and so cannot share a pack. */
    public TableCache unpacked(TableRef table) {
        return new TableCache(new UnpackedParts(this, table.location()), table, options);
    }

    public boolean wasNoClone(TableRef table) {
        Seen seen = index().get(table.location());
        return seen != null && Boolean.FALSE.equals(seen.wasClone);
    }

    /**
     * Records tonight's batches. Then it deletes what belongs to no table any more, and the folders of sources that
     * nobody has collected for long. A narrowed run changes nothing.
     *
     * @param fragments of the tables that were finished, by their locations
     * @param sawEveryTable false if some folder could not be listed, so that its tables may still exist
     */
    public void update(List<List<TableRef>> batches, Map<String, Fragment> fragments, boolean sawEveryTable, long now) {
        if (isNarrowed()) {
            return;
        }
        Set<String> items = batches.stream()
                .flatMap(List::stream)
                .map(table -> table.item().location())
                .collect(Collectors.toSet());
        Map<String, Seen> tables = new HashMap<>(index());
        tables.values()
                .removeIf(
                        seen -> seen.at < now - IDLE_LIMIT.toMillis() || (sawEveryTable && items.contains(seen.item)));
        for (List<TableRef> batch : batches) {
            String pack = packName(batch);
            for (TableRef table : batch) {
                Boolean isClone = isClone(table, fragments.get(table.location()));
                tables.put(table.location(), new Seen(table.item().location(), pack, now, isClone));
            }
        }
        write(INDEX, Json.bytes(new Index(tables)));
        store.tolerating(() -> {
            store.files().put(folder + "/" + LAST_USED, new byte[0]);
            evictFiles(tables, fragments);
            evictIdleSources(now);
        });
    }

    CollectOptions options() {
        return options;
    }

    boolean isNarrowed() {
        return !options.selection().only().isEmpty();
    }

    /** The same tables give the same name, so a batch finds its pack even after a run that never wrote the index. */
    String packName(List<TableRef> batch) {
        return store.cipher().name(batch.stream().map(TableRef::location).collect(Collectors.joining("\n", PACK, "")))
                + PACK;
    }

    /** Null for a table that is new. */
    @Nullable
    String lastPackOf(String location) {
        Seen seen = index().get(location);
        return seen == null ? null : seen.pack;
    }

    String nameOf(String location) {
        return store.cipher().name(location);
    }

    byte @Nullable [] read(String file) {
        byte[] early = ahead.remove(file);
        return early != null ? early : store.read(folder + "/" + file);
    }

    void write(String file, byte[] content) {
        store.write(folder + "/" + file, content);
    }

    CacheStore store() {
        return store;
    }

    private synchronized Map<String, Seen> index() {
        if (index == null) {
            byte[] stored = read(INDEX);
            index = stored == null ? Map.of() : Json.read(stored, Index.class).tables;
        }
        return index;
    }

    private @Nullable Boolean isClone(TableRef table, @Nullable Fragment tonight) {
        if (tonight != null
                && (tonight.facts().hasOutsideFiles() || tonight.facts().isClone() != null)) {
            return tonight.facts().hasOutsideFiles()
                    || Boolean.TRUE.equals(tonight.facts().isClone());
        }
        Seen earlier = index().get(table.location());
        return earlier == null ? null : earlier.wasClone;
    }

    private void evictFiles(Map<String, Seen> tables, Map<String, Fragment> fragments) {
        Set<String> packs = tables.values().stream().map(Seen::pack).collect(Collectors.toSet());
        Map<String, String> locations = tables.keySet().stream().collect(Collectors.toMap(this::nameOf, each -> each));
        for (Entry file : store.files().children(folder)) {
            int dot = file.path().indexOf('.');
            if (dot > 0 && !packs.contains(file.path())) {
                String location = locations.get(file.path().substring(0, dot));
                if (location == null || TableCache.isStale(file.path().substring(dot + 1), fragments.get(location))) {
                    store.files().delete(folder + "/" + file.path());
                }
            }
        }
    }

    /** A folder may be the user's, with a name that looks like ours. Only one with our marker is deleted. */
    private void evictIdleSources(long now) {
        for (Entry other : store.files().children("")) {
            boolean mayBeOurs = !other.isFile()
                    && CacheCipher.isName(other.path())
                    && !other.path().equals(folder);
            if (mayBeOurs && lastUse(other.path()) < now - IDLE_LIMIT.toMillis()) {
                store.files().deleteFolder(other.path());
            }
        }
    }

    private long lastUse(String otherFolder) {
        try {
            return store.files().describe(otherFolder + "/" + LAST_USED).modifiedAt();
        } catch (StorageException unmarked) {
            return Long.MAX_VALUE;
        }
    }
}
