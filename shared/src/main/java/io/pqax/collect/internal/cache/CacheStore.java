package io.pqax.collect.internal.cache;

import io.pqax.internal.Memory;
import io.pqax.storage.StorageException;
import io.pqax.storage.WritableStore;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.Inflater;
import org.jspecify.annotations.Nullable;

/** The cache's files, compressed and encrypted. No failure here fails a collection: a read misses, a write warns. */
public record CacheStore(WritableStore files, CacheCipher cipher, Consumer<String> warnings, AtomicBoolean hasWarned) {
    /** Authenticated with each file, so that one of another layout is a miss. */
    private static final String LAYOUT = "2:";

    private static final int BUFFER_BYTES = 16 << 10;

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
        Inflater inflater = new Inflater();
        try {
            byte[] packed = cipher.open(files.read(path), LAYOUT + path);
            if (packed == null) {
                return null;
            }
            byte[] content = new byte[ByteBuffer.wrap(packed).getInt()];
            inflater.setInput(packed, Integer.BYTES, packed.length - Integer.BYTES);
            return inflater.inflate(content) == content.length ? content : null;
        } catch (StorageException | DataFormatException absentOrUnreadable) {
            return null;
        } finally {
            inflater.end();
        }
    }

    /** The length comes first, so that a reader allocates once. */
    private static byte[] compress(byte[] content) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream(content.length / 4 + Integer.BYTES);
        packed.writeBytes(
                ByteBuffer.allocate(Integer.BYTES).putInt(content.length).array());
        Deflater deflater = new Deflater(Deflater.BEST_SPEED);
        try (OutputStream out = new DeflaterOutputStream(packed, deflater, BUFFER_BYTES)) {
            out.write(content);
        } catch (IOException impossibleInMemory) {
            throw new UncheckedIOException(impossibleInMemory);
        } finally {
            deflater.end();
        }
        return packed.toByteArray();
    }
}
