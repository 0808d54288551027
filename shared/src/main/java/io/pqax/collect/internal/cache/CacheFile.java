package io.pqax.collect.internal.cache;

import io.pqax.format.Unknown;
import io.pqax.internal.BinaryReader;
import io.pqax.internal.BinaryWriter;
import io.pqax.storage.Entry;
import io.pqax.storage.StorageException;
import io.pqax.storage.WritableStore;
import io.pqax.table.internal.ParseCache;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/** The entries of one table's log, or of one slice's footers. It keeps only what tonight asked for, so it is bounded. */
public final class CacheFile implements ParseCache {
    /** Part of what is sealed, so that a file of another layout is a miss. */
    private static final String LAYOUT = "1:";

    private final WritableStore store;
    private final String path;
    private final CacheCipher seal;
    private @Nullable Map<String, byte[]> earlier;
    private final Map<String, byte[]> used = new ConcurrentHashMap<>();
    private volatile boolean hasNew;

    public CacheFile(WritableStore store, String path, CacheCipher seal) {
        this.store = store;
        this.path = path;
        this.seal = seal;
    }

    @Override
    public boolean isOn() {
        return true;
    }

    @Override
    public byte @Nullable [] find(String parser, Entry file) {
        String key = key(parser, file);
        byte[] parsed = earlier().get(key);
        if (parsed != null) {
            used.put(key, parsed);
        }
        return parsed;
    }

    @Override
    public void keep(String parser, Entry file, byte[] parsed) {
        if (Unknown.isKnown(file.version())) {
            used.put(key(parser, file), parsed);
            hasNew = true;
        }
    }

    /** Writes only if something changed. A reading that used nothing, having failed or bypassed it, changes nothing. */
    public void save() {
        if (hasNew || (!used.isEmpty() && used.size() < earlier().size())) {
            store.put(path, seal.close(pack(), LAYOUT + path));
        }
    }

    /** Loaded at the first question, by when a large table has waited for its share of the heap. */
    private synchronized Map<String, byte[]> earlier() {
        if (earlier == null) {
            earlier = load();
        }
        return earlier;
    }

    private static String key(String parser, Entry file) {
        return parser + " " + file.size() + " " + file.version() + " " + file.path();
    }

    private byte[] pack() {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        Deflater deflater = new Deflater(Deflater.BEST_SPEED);
        try (OutputStream out = new DeflaterOutputStream(packed, deflater, 8192)) {
            for (Map.Entry<String, byte[]> entry : used.entrySet()) {
                out.write(new BinaryWriter()
                        .writeText(entry.getKey())
                        .writeBytes(entry.getValue())
                        .toBytes());
            }
        } catch (IOException impossibleInMemory) {
            throw new UncheckedIOException(impossibleInMemory);
        } finally {
            deflater.end();
        }
        return packed.toByteArray();
    }

    private Map<String, byte[]> load() {
        Map<String, byte[]> entries = new HashMap<>();
        try {
            byte[] packed = seal.open(store.read(path), LAYOUT + path);
            if (packed != null) {
                try (InputStream unpacked = new InflaterInputStream(new ByteArrayInputStream(packed))) {
                    for (BinaryReader in = new BinaryReader(unpacked.readAllBytes()); in.hasMore(); ) {
                        entries.put(in.readText(), in.readBytes());
                    }
                }
            }
            return entries;
        } catch (StorageException | IOException absentOrUnreadable) {
            return Map.of();
        }
    }
}
