package io.pqax.table.internal;

import io.pqax.format.fields.labels.TableFormat;
import io.pqax.storage.Entry;
import io.pqax.storage.Store;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** All files below a table's folder, from one recursive listing, in ordinal order of path. */
public final class Listing {
    /** Paths can be chosen so that their hashes collide. After this many tries, a binary search takes over. */
    private static final int MAX_PROBES = 16;

    private final List<Entry> files;
    private final Set<String> shortcuts;
    private final Map<String, Set<TableFormat>> marks = new LinkedHashMap<>();
    private final boolean isComplete;

    /**
     * A hash table of positions plus one. With a binary search instead, a table of 200,000 files takes 13% longer at
     * level 1, and a {@code HashMap} needs about 50 bytes more for each file.
     */
    private final int[] slots;

    public Listing(List<Entry> entries, boolean isComplete) {
        this.shortcuts = entries.stream()
                .filter(entry -> entry.kind() == Entry.Kind.SHORTCUT)
                .map(Entry::path)
                .collect(Collectors.toSet());
        this.files = entries.stream()
                .filter(entry -> entry.isFile() && !isBelowAny(shortcuts, entry.path()))
                .sorted(Comparator.comparing(Entry::path))
                .toList();
        this.isComplete = isComplete;
        for (Entry file : files) {
            TableMark mark = TableMark.of(file.path());
            if (mark != null) {
                marks.computeIfAbsent(mark.folder(), folder -> EnumSet.noneOf(TableFormat.class))
                        .add(mark.format());
            }
        }
        this.slots = new int[4 * Integer.highestOneBit(files.size() + 1)];
        for (int position = 0; position < files.size(); position++) {
            int slot = slotOf(files.get(position).path());
            if (slot >= 0) {
                slots[slot] = position + 1;
            }
        }
    }

    public static Listing of(Store table) {
        List<Entry> entries = new ArrayList<>();
        table.walk("", entries::add);
        return new Listing(entries, true);
    }

    /** Only the table's Delta log, with paths that are still relative to the table. */
    public static Listing ofDeltaLog(Store table) {
        List<Entry> entries = new ArrayList<>();
        table.walk(
                MetadataFolders.DELTA_LOG,
                entry -> entries.add(entry.at(MetadataFolders.DELTA_LOG + "/" + entry.path())));
        return new Listing(entries, false);
    }

    /** False when only the table format's metadata could be listed. What else is stored is then unknown. */
    public boolean isComplete() {
        return isComplete;
    }

    public List<Entry> files() {
        return files;
    }

    /** The paths of the OneLake shortcuts among the folders. */
    public Set<String> shortcuts() {
        return shortcuts;
    }

    /** The files at any depth below a folder. */
    public List<Entry> below(String folder) {
        // '0' follows '/', so the range ends just after the last path in the folder.
        return files.subList(firstFrom(folder + "/"), firstFrom(folder + "0"));
    }

    /** The formats that have marked this folder as a table of theirs. */
    public Set<TableFormat> ownFormats() {
        return marks.getOrDefault("", Set.of());
    }

    /** The subfolders, at any depth, that are tables of their own. */
    public Set<String> nestedTables() {
        Set<String> folders = new LinkedHashSet<>(marks.keySet());
        folders.remove("");
        return folders;
    }

    /** Whether a path leads through a shortcut. The listing shows nothing there, so such a file is not missing. */
    public boolean isBehindShortcut(String path) {
        return isBelowAny(shortcuts, path);
    }

    /** Whether a path lies, at any depth, in one of the folders. */
    public static boolean isBelowAny(Set<String> folders, String path) {
        for (int end = path.indexOf('/'); end > 0 && !folders.isEmpty(); end = path.indexOf('/', end + 1)) {
            if (folders.contains(path.substring(0, end))) {
                return true;
            }
        }
        return false;
    }

    /** The position in {@link #files()}; negative if there is no such file. */
    public int indexOf(String path) {
        int slot = slotOf(path);
        return slot < 0 ? search(path) : slots[slot] - 1;
    }

    public @Nullable Entry find(String path) {
        int index = indexOf(path);
        return index < 0 ? null : files.get(index);
    }

    /** The slot that holds the path, or the free one where it belongs; negative if there is none nearby. */
    private int slotOf(String path) {
        int hash = path.hashCode();
        int first = (hash * 0x9E3779B9) >>> (Integer.numberOfLeadingZeros(slots.length) + 1);
        for (int probe = 0; probe < MAX_PROBES; probe++) {
            int slot = (first + probe) & (slots.length - 1);
            if (slots[slot] == 0 || files.get(slots[slot] - 1).path().equals(path)) {
                return slot;
            }
        }
        return -1;
    }

    private int search(String path) {
        return Collections.binarySearch(
                files, new Entry(path, Entry.Kind.FILE, 0, 0, 0), Comparator.comparing(Entry::path));
    }

    private int firstFrom(String path) {
        int index = search(path);
        return index < 0 ? -index - 1 : index;
    }
}
