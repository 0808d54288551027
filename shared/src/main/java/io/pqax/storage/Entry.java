package io.pqax.storage;

import java.util.List;

/**
 * A file or folder in a listing.
 *
 * @param path relative to the folder that was listed, with {@code /} between names, never escaped
 * @param modifiedAt milliseconds since 1970
 * @param version changes whenever the file is replaced: a hash of its ETag, or on disk its finest modification time
 */
public record Entry(String path, Kind kind, long size, long modifiedAt, long version, Tier tier) {
    public enum Kind {
        FILE,
        FOLDER,
        /** A OneLake shortcut: a folder whose bytes belong to somebody else. */
        SHORTCUT,
        /** A soft-deleted file, which is still billed. Only {@link PagedStore#page} gives these. */
        DELETED,
        /** A symbolic link to a file, with that file's size. It reads as a file, but the bytes are stored elsewhere. */
        LINKED_FILE
    }

    public Entry(String path, Kind kind, long size, long modifiedAt, long version) {
        this(path, kind, size, modifiedAt, version, Tier.UNKNOWN);
    }

    /** The same entry, relative to another folder. */
    public Entry at(String otherPath) {
        return new Entry(otherPath, kind, size, modifiedAt, version, tier);
    }

    public boolean isFile() {
        return kind == Kind.FILE || kind == Kind.LINKED_FILE;
    }

    public String name() {
        return nameOf(path);
    }

    public static long totalSize(List<Entry> files) {
        return files.stream().mapToLong(Entry::size).sum();
    }

    /** The last name of a path or URL. */
    public static String nameOf(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }
}
