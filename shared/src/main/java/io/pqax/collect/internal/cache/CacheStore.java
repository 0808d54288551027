package io.pqax.collect.internal.cache;

import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.pqax.internal.Memory;
import io.pqax.storage.StorageException;
import io.pqax.storage.WritableStore;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The cache's files, compressed and encrypted. No failure here fails a collection: a read misses, a write warns. */
public record CacheStore(WritableStore files, CacheCipher cipher, Consumer<String> warnings, AtomicBoolean hasWarned) {
    /** Authenticated with each file, so that one of another layout is a miss. */
    private static final String LAYOUT = "3:";

    /** Null if the file is absent, damaged, unreadable or too large for the heap. */
    byte @Nullable [] read(String path) {
        return Memory.orElse(() -> load(path), () -> null);
    }

    void write(String path, byte[] content) {
        tolerating(() -> files.put(path, cipher.close(compress(content), LAYOUT + path)));
    }

    void tolerating(Runnable upkeep) {
        String failure = Memory.orElse(() -> failureOf(upkeep), () -> "It does not fit in memory.");
        if (failure != null && !hasWarned.getAndSet(true)) {
            warnings.accept("The cache could not be updated, so the next collection reads more. " + failure);
        }
    }

    private static @Nullable String failureOf(Runnable upkeep) {
        try {
            upkeep.run();
            return null;
        } catch (StorageException failure) {
            return failure.getMessage();
        }
    }

    private byte @Nullable [] load(String path) {
        try {
            byte[] packed = cipher.open(files.read(path), LAYOUT + path);
            if (packed == null) {
                return null;
            }
            byte[] content = new byte[ByteBuffer.wrap(packed).getInt()];
            new Lz4Decompressor()
                    .decompress(packed, Integer.BYTES, packed.length - Integer.BYTES, content, 0, content.length);
            return content;
        } catch (StorageException absentOrUnreadable) {
            return null;
        }
    }

    /** The length comes first, so that a reader allocates once. */
    private static byte[] compress(byte[] content) {
        Lz4Compressor lz4 = new Lz4Compressor();
        int room = lz4.maxCompressedLength(content.length);
        byte[] packed =
                ByteBuffer.allocate(Integer.BYTES + room).putInt(content.length).array();
        return Arrays.copyOf(
                packed, Integer.BYTES + lz4.compress(content, 0, content.length, packed, Integer.BYTES, room));
    }
}
