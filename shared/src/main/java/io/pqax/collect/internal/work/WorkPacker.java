package io.pqax.collect.internal.work;

import io.pqax.storage.internal.WorkFolder;
import java.io.ByteArrayOutputStream;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Packs what one attempt of a step writes into a few files, instead of one for each table. Their names are the
 * attempt's own, so a repeat of the step cannot replace them. Safe for many threads.
 */
public final class WorkPacker {
    private static final int FILE_BYTES = 2 << 20;

    private final WorkFolder store;
    private final String attempt =
            Long.toUnsignedString(ThreadLocalRandom.current().nextLong(), Character.MAX_RADIX);
    private final AtomicInteger names = new AtomicInteger();
    private ByteArrayOutputStream filling = new ByteArrayOutputStream();
    private String fillingName = newName();

    WorkPacker(WorkFolder store) {
        this.store = store;
    }

    /** A name that no other attempt uses. */
    public String newName() {
        return attempt + "-" + names.getAndIncrement();
    }

    /** The bytes can be read only after {@link #flush}. */
    public Place add(byte[] bytes) {
        if (bytes.length > FILE_BYTES / 2) {
            String name = newName();
            store.putFile(name, bytes);
            return new Place(name, 0, bytes.length);
        }
        synchronized (this) {
            if (filling.size() + bytes.length > FILE_BYTES) {
                flush();
            }
            Place place = new Place(fillingName, filling.size(), bytes.length);
            filling.writeBytes(bytes);
            return place;
        }
    }

    public synchronized void flush() {
        if (filling.size() > 0) {
            store.putFile(fillingName, filling.toByteArray());
            filling = new ByteArrayOutputStream();
            fillingName = newName();
        }
    }
}
