package io.pqax.table.internal.parquet;

import io.pqax.storage.Entry;
import io.pqax.table.internal.ParseCache;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

public final class MemoryCache implements ParseCache {
    private final Map<String, byte[]> entries = new ConcurrentHashMap<>();

    public Collection<byte[]> contents() {
        return entries.values();
    }

    @Override
    public boolean isOn() {
        return true;
    }

    @Override
    public byte @Nullable [] find(String parser, Entry file) {
        return entries.get(parser + file);
    }

    @Override
    public void keep(String parser, Entry file, byte[] parsed) {
        entries.put(parser + file, parsed);
    }
}
