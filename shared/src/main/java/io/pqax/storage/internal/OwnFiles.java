package io.pqax.storage.internal;

import io.pqax.internal.Json;
import io.pqax.storage.Entry;
import io.pqax.storage.StorageException;
import io.pqax.storage.Store;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;

/** Reads of our own stores, where a missing file or folder is an answer. Any other failure is thrown. */
public final class OwnFiles {
    private OwnFiles() {}

    public static <T> Optional<T> ifThere(Supplier<T> read) {
        try {
            return Optional.of(read.get());
        } catch (StorageException e) {
            if (e.isMissing()) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** A record that somebody has damaged counts as missing, so that it is written anew. */
    public static <T> Optional<T> findJson(Store store, String path, Class<T> type) {
        return ifThere(() -> store.read(path)).flatMap(json -> {
            try {
                return Optional.ofNullable(Json.read(json, type));
            } catch (UncheckedIOException damaged) {
                return Optional.empty();
            }
        });
    }

    /** The files directly in a folder, in order of name. */
    public static List<Entry> list(Store store, String folder) {
        return ifThere(() -> store.children(folder)).orElse(List.of()).stream()
                .filter(Entry::isFile)
                .toList();
    }

    /** A name for the record of anything, which any store can hold. */
    public static String nameFor(Object... key) {
        return UUID.nameUUIDFromBytes(Json.bytes(key)) + ".json";
    }
}
