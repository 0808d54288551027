package io.pqax.collect.internal.cache;

import io.pqax.collect.internal.discover.TableRef;
import io.pqax.internal.BinaryReader;
import io.pqax.internal.BinaryWriter;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The cached parts of one batch of tables, stored as one file. A part for which it has no room gets a file of its own,
 * so that a pack is always small enough to hold in memory. Safe for many threads.
 */
public final class CachePack {
    public static final int MAX_BYTES = 6 << 20;

    /** The name of an empty part, which says that the table has parts in files of their own. */
    private static final String HAS_OWN_FILES = "";

    private final SourceCache source;
    private final String name;
    private final Map<String, Map<String, byte[]>> partsByLocation = new LinkedHashMap<>();
    private long size;
    private volatile boolean hasChanged;

    CachePack(SourceCache source, List<TableRef> batch) {
        this.source = source;
        this.name = source.packName(batch);
        batch.forEach(table -> partsByLocation.put(table.location(), new HashMap<>()));
        if (!load(name)) {
            partsByLocation.keySet().stream()
                    .map(source::lastPackOf)
                    .filter(earlier -> earlier != null && !earlier.equals(name))
                    .distinct()
                    .forEach(this::load);
            // The earlier packs are evicted at the end of the run, unless that is narrowed.
            hasChanged = size > 0 && !source.isNarrowed();
        }
    }

    public TableCache of(TableRef table) {
        return new TableCache(new PackedParts(table.location()), table, source.options());
    }

    /** For a large table, whose later steps keep its result in files of their own. */
    public synchronized void expectOwnFiles(TableRef table) {
        Map<String, byte[]> parts = partsOf(table.location());
        boolean hadResult = parts.keySet().removeIf(TableCache::isOfResult);
        if (parts.put(HAS_OWN_FILES, new byte[0]) == null || hadResult) {
            hasChanged = true;
        }
    }

    /** Writes only if something changed. */
    public synchronized void save() {
        if (hasChanged) {
            source.store().tolerating(() -> source.write(name, encode()));
        }
    }

    private byte[] encode() {
        BinaryWriter out = new BinaryWriter((int) (size + size / 8));
        partsByLocation.forEach((location, parts) -> {
            out.writeText(location).writeLong(parts.size());
            parts.forEach((part, content) -> out.writeText(part).writeBytes(content));
        });
        return out.toBytes();
    }

    /** Takes the parts of this batch's tables from a stored pack; false if there is none. */
    private boolean load(String pack) {
        byte[] stored = source.read(pack);
        if (stored == null) {
            return false;
        }
        for (BinaryReader in = new BinaryReader(stored); in.hasMore(); ) {
            String location = in.readText();
            for (int left = in.readInt(); left > 0; left--) {
                String part = in.readText();
                byte[] content = in.readBytes();
                if (partsByLocation.containsKey(location) && !pack(location, part, content)) {
                    new UnpackedParts(source, location).keep(part, content);
                }
            }
        }
        return true;
    }

    /** False if there is no room. The caller then writes the part to a file of its own. */
    private synchronized boolean pack(String location, String part, byte[] content) {
        Map<String, byte[]> parts = partsOf(location);
        byte[] replaced = parts.remove(part);
        size -= replaced == null ? 0 : replaced.length;
        if (size + content.length > MAX_BYTES) {
            parts.put(HAS_OWN_FILES, new byte[0]);
            return false;
        }
        parts.put(part, content);
        size += content.length;
        return true;
    }

    private synchronized byte @Nullable [] packed(String location, String part) {
        return partsOf(location).get(part);
    }

    private Map<String, byte[]> partsOf(String location) {
        return Objects.requireNonNull(partsByLocation.get(location));
    }

    private final class PackedParts implements CachedParts {
        private final String location;
        private final CachedParts ownFiles;

        PackedParts(String location) {
            this.location = location;
            this.ownFiles = new UnpackedParts(source, location);
        }

        @Override
        public byte @Nullable [] find(String part) {
            byte[] content = packed(location, part);
            return content == null && packed(location, HAS_OWN_FILES) != null ? ownFiles.find(part) : content;
        }

        @Override
        public void keep(String part, byte[] content) {
            hasChanged = true;
            if (!pack(location, part, content)) {
                ownFiles.keep(part, content);
            }
        }
    }
}
