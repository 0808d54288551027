package io.pqax.functions;

import io.pqax.internal.Json;
import io.pqax.storage.Entry;
import io.pqax.storage.StorageException;
import io.pqax.storage.Store;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Reads of the app's own storage, where a missing file or folder is an answer. Any other failure is thrown. */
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

    public static <T> Optional<T> findJson(Store store, String path, Class<T> type) {
        return ifThere(() -> Json.read(new String(store.read(path), StandardCharsets.UTF_8), type));
    }

    /** In order of name. */
    public static List<Entry> list(Store store, String folder) {
        return ifThere(() -> store.children(folder)).orElse(List.of()).stream()
                .filter(Entry::isFile)
                .toList();
    }
}
