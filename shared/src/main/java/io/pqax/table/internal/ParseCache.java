package io.pqax.table.internal;

import io.pqax.storage.Entry;
import org.jspecify.annotations.Nullable;

/**
 * What earlier collections parsed from one table's files that never change. It must be given no failure, no data value
 * and nothing that depends on the clock. An entry that a collection does not ask for is dropped. Safe for many threads.
 */
public interface ParseCache {
    ParseCache OFF = new ParseCache() {
        @Override
        public boolean isOn() {
            return false;
        }

        @Override
        public byte @Nullable [] find(String parser, Entry file) {
            return null;
        }

        @Override
        public void keep(String parser, Entry file, byte[] parsed) {}
    };

    /** When false, encoding something to keep is wasted work. */
    boolean isOn();

    /** Null on a miss. {@code parser} names the parser, its version and any option that changes its result, such as {@code commit-1} */
    byte @Nullable [] find(String parser, Entry file);

    void keep(String parser, Entry file, byte[] parsed);
}
