package io.pqax.collect.internal.work;

import io.pqax.internal.BinaryReader;
import io.pqax.internal.BinaryWriter;
import io.pqax.storage.Entry;
import io.pqax.table.internal.DataFile;
import io.pqax.table.internal.Partition;
import io.pqax.table.internal.Snapshot;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files of a table that concern other tables, by their real paths. Assembly matches them once all tables are read.
 *
 * @param reclaimable dead files past the retention
 * @param timeTravel dead files within it
 * @param liveOutside absolute paths of its live data files outside its folder
 * @param otherOutside those of all else that any retained version needs there
 * @param outsideFolders the folders of both, without last names that are a partition's values
 */
public record FileUse(
        List<Entry> reclaimable,
        List<Entry> timeTravel,
        List<String> liveOutside,
        List<String> otherOutside,
        List<String> outsideFolders) {

    public static FileUse of(Snapshot snapshot) {
        Set<String> live = new LinkedHashSet<>();
        Set<String> folders = new LinkedHashSet<>();
        for (DataFile file : Objects.requireNonNullElse(snapshot.files(), List.<DataFile>of())) {
            if (file.isOutside()) {
                live.add(file.path());
                folders.add(withoutValues(folderOf(file.path()), file.partition()));
            }
        }
        List<String> other = snapshot.outsideFiles().stream()
                .filter(path -> !live.contains(path))
                .distinct()
                .toList();
        other.forEach(path -> folders.add(folderOf(path)));
        return new FileUse(
                snapshot.reclaimable(), snapshot.timeTravel(), List.copyOf(live), other, List.copyOf(folders));
    }

    public static String folderOf(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }

    public boolean hasOutsideFiles() {
        return !outsideFolders.isEmpty();
    }

    public Stream<String> outside() {
        return Stream.concat(liveOutside.stream(), otherOutside.stream());
    }

    public byte[] encode() {
        BinaryWriter out = new BinaryWriter();
        for (List<Entry> files : List.of(reclaimable, timeTravel)) {
            out.writeLong(files.size());
            files.forEach(file -> out.writeText(file.path()).writeLong(file.size()));
        }
        for (List<String> paths : List.of(liveOutside, otherOutside, outsideFolders)) {
            out.writeLong(paths.size());
            paths.forEach(out::writeText);
        }
        return out.toBytes();
    }

    public static FileUse decode(byte[] bytes) {
        BinaryReader in = new BinaryReader(bytes);
        Supplier<Entry> file = () -> new Entry(in.readText(), Entry.Kind.FILE, in.readLong(), 0, 0);
        return new FileUse(
                list(in, file), list(in, file), list(in, in::readText), list(in, in::readText), list(in, in::readText));
    }

    private static <T> List<T> list(BinaryReader in, Supplier<T> element) {
        List<T> elements = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            elements.add(element.get());
        }
        return elements;
    }

    private static String withoutValues(String folder, @Nullable Partition partition) {
        String rest = folder;
        List<@Nullable String> values = partition == null ? List.of() : partition.values();
        for (int level = 0; level < values.size() && values.contains(Entry.nameOf(rest)); level++) {
            rest = folderOf(rest);
        }
        return rest;
    }
}
