package io.pqax.snapshot;

import io.pqax.storage.Entry;
import io.pqax.storage.Store;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All files below a table's folder, from one recursive listing, in ordinal order of path. */
public final class Listing {
    private final List<Entry> files;
    private final List<String> shortcuts;
    private final boolean isComplete;

    public Listing(List<Entry> entries, boolean isComplete) {
        this.files = entries.stream()
                .filter(Entry::isFile)
                .sorted(Comparator.comparing(Entry::path))
                .toList();
        this.shortcuts = entries.stream()
                .filter(entry -> !entry.isFile())
                .map(Entry::path)
                .toList();
        this.isComplete = isComplete;
    }

    public static Listing of(Store table) {
        List<Entry> entries = new ArrayList<>();
        table.walk("", entries::add);
        return new Listing(entries, true);
    }

    /** False when only the table format's metadata could be listed. What else is stored is then unknown. */
    public boolean isComplete() {
        return isComplete;
    }

    public List<Entry> files() {
        return files;
    }

    /** The paths of the OneLake shortcuts among the folders. */
    public List<String> shortcuts() {
        return shortcuts;
    }

    /** The files at any depth below a folder. */
    public List<Entry> below(String folder) {
        // '0' follows '/', so the range ends just after the last path in the folder.
        return files.subList(firstFrom(folder + "/"), firstFrom(folder + "0"));
    }

    /** The position in {@link #files()}; negative if there is no such file. */
    public int indexOf(String path) {
        return Collections.binarySearch(
                files, new Entry(path, Entry.Kind.FILE, 0, 0, 0), Comparator.comparing(Entry::path));
    }

    public @Nullable Entry find(String path) {
        int index = indexOf(path);
        return index < 0 ? null : files.get(index);
    }

    private int firstFrom(String path) {
        int index = indexOf(path);
        return index < 0 ? -index - 1 : index;
    }
}
