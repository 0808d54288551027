package io.pqax.table.internal;

import io.pqax.storage.Entry;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A cache that, like the real one, keeps for the next night only what tonight asked for. */
public final class MapCache implements ParseCache {
    private Map<List<Object>, byte[]> earlier = Map.of();
    private Map<List<Object>, byte[]> used = new ConcurrentHashMap<>();

    public MapCache nextNight() {
        earlier = used;
        used = new ConcurrentHashMap<>();
        return this;
    }

    /** What would be stored now. */
    public List<byte[]> entries() {
        return List.copyOf(used.values());
    }

    @Override
    public boolean isOn() {
        return true;
    }

    @Override
    public byte @Nullable [] find(String parser, Entry file) {
        return used.computeIfAbsent(List.of(parser, file), earlier::get);
    }

    @Override
    public void keep(String parser, Entry file, byte[] parsed) {
        used.put(List.of(parser, file), parsed);
    }
}
