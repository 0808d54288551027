package io.pqax.collect.internal.listing;

import io.pqax.internal.BinaryWriter;
import io.pqax.storage.StorageException;
import io.pqax.storage.internal.WorkFolder;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Gathers the blocks of one attempt at a step into packs. Safe for many threads. */
final class PackWriter {
    /** About a page of a listing, so that the small tables that shared a page share a read too. */
    private static final int PACK_BYTES = 512 << 10;

    private final WorkFolder store;
    private final String attempt = UUID.randomUUID().toString();
    private final List<String> names = new ArrayList<>();
    private BinaryWriter pack = new BinaryWriter();
    private volatile @Nullable StorageException failure;

    PackWriter(WorkFolder store) {
        this.store = store;
    }

    /** A failure of the work store is kept for {@link #finish}, or it would pass for one of the folder being listed. */
    void add(Block block) {
        String name;
        byte[] full;
        synchronized (this) {
            block.writeTo(pack);
            if (pack.size() < PACK_BYTES) {
                return;
            }
            full = pack.toBytes();
            name = startNextPack();
        }
        try {
            store.putFile(name, full);
        } catch (StorageException refused) {
            failure = refused;
        }
    }

    boolean hasFailed() {
        return failure != null;
    }

    /** The names of the packs that were written. */
    synchronized List<String> finish() {
        StorageException refused = failure;
        if (refused != null) {
            throw refused;
        }
        if (pack.size() > 0) {
            byte[] last = pack.toBytes();
            store.putFile(startNextPack(), last);
        }
        return names;
    }

    private String startNextPack() {
        String name = attempt + "-" + names.size();
        names.add(name);
        pack = new BinaryWriter();
        return name;
    }
}
