package io.pqax.storage;

/** A file's access tier. Only the Blob API's listing tells it. */
public enum Tier {
    UNKNOWN,
    HOT,
    COOL,
    COLD,
    ARCHIVE;

    /** A read from a cooler tier costs up to 25 times as much, and can keep a lifecycle rule from moving the file. */
    public boolean isCheapToRead() {
        return this == UNKNOWN || this == HOT;
    }
}
