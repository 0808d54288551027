package io.pqax.collect.internal.cache;

import io.pqax.format.Unknown;
import io.pqax.internal.BinaryReader;
import io.pqax.internal.BinaryWriter;
import io.pqax.internal.Memory;
import io.pqax.storage.Entry;
import io.pqax.table.internal.ParseCache;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What was parsed from one table's log, or from one slice's footers. It keeps only what tonight asked for. */
final class ParsedFiles implements ParseCache {
    /** What does not fit is parsed again next time, so that the cache never takes the heap that a table needs. */
    private static final long MAX_BYTES = Math.min(Memory.HEAP / 16, 256 << 20);

    /** A large entry leaves room for small ones, which save a request for far fewer bytes. */
    private static final int LARGE_ENTRY_BYTES = 64 << 10;

    private final CachedParts parts;
    private final String part;
    private final Map<String, byte[]> used = new HashMap<>();
    private @Nullable Map<String, byte[]> earlier;
    private long size;
    private boolean hasNew;

    ParsedFiles(CachedParts parts, String part) {
        this.parts = parts;
        this.part = part;
    }

    @Override
    public boolean isOn() {
        return true;
    }

    @Override
    public synchronized byte @Nullable [] find(String parser, Entry file) {
        String key = key(parser, file);
        byte[] parsed = earlier().get(key);
        if (parsed != null) {
            use(key, parsed);
        }
        return parsed;
    }

    @Override
    public synchronized void keep(String parser, Entry file, byte[] parsed) {
        if (Unknown.isKnown(file.version()) && use(key(parser, file), parsed)) {
            hasNew = true;
        }
    }

    /** Writes only if something changed. A reading that used nothing, having failed or bypassed it, changes nothing. */
    synchronized void save() {
        if (hasNew || (!used.isEmpty() && used.size() < earlier().size())) {
            BinaryWriter out = new BinaryWriter((int) (size + 8L * used.size()));
            used.forEach((key, parsed) -> out.writeText(key).writeBytes(parsed));
            parts.keep(part, out.toBytes());
        }
    }

    private boolean use(String key, byte[] parsed) {
        long bytes = key.length() + (long) parsed.length;
        long room = parsed.length > LARGE_ENTRY_BYTES ? MAX_BYTES - MAX_BYTES / 4 : MAX_BYTES;
        if (size + bytes > room || used.putIfAbsent(key, parsed) != null) {
            return false;
        }
        size += bytes;
        return true;
    }

    private Map<String, byte[]> earlier() {
        if (earlier == null) {
            earlier = new HashMap<>();
            byte[] stored = Objects.requireNonNullElse(parts.find(part), new byte[0]);
            for (BinaryReader in = new BinaryReader(stored); in.hasMore(); ) {
                earlier.put(in.readText(), in.readBytes());
            }
        }
        return earlier;
    }

    private static String key(String parser, Entry file) {
        return parser + " " + file.size() + " " + file.version() + " " + file.path();
    }
}
