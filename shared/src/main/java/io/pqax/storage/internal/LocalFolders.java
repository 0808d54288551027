package io.pqax.storage.internal;

import io.pqax.internal.Workers;
import io.pqax.storage.Entry;
import io.pqax.storage.Entry.Kind;
import io.pqax.storage.LocalStore;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Lists and deletes folders on disk. Broken links, devices and pipes are no files, and are left out. */
public final class LocalFolders {
    /** Ends the name of a file that is still being written. */
    public static final String DRAFT_SUFFIX = ".pqax-draft";

    private static final int FOLDERS_AT_A_TIME = 256;

    private static final LinkOption[] NOT_FOLLOWING = {LinkOption.NOFOLLOW_LINKS};

    private LocalFolders() {}

    /** A link to a folder is a folder here, so that a lake can be put together from links. */
    public static List<Entry> children(Path folder) throws IOException {
        List<Entry> entries = new ArrayList<>();
        forEachChild(folder, (name, attributes, isLink) -> entries.add(entry(name, attributes)));
        entries.sort(Comparator.comparing(Entry::path));
        return entries;
    }

    /**
     * Lists several folders at a time, and passes their files on from the caller's thread. A link to a folder is passed
     * on as a shortcut and not entered, so no loop of links can trap the walk.
     */
    public static boolean walk(Path start, Workers workers, Consumer<Entry> action) throws IOException {
        List<Entry> entries = entriesIn(start, "");
        Deque<String> pending = new ArrayDeque<>();
        while (true) {
            for (Entry entry : entries) {
                if (entry.kind() == Kind.FOLDER) {
                    pending.push(entry.path());
                } else {
                    action.accept(entry);
                }
            }
            if (pending.isEmpty()) {
                return true;
            }
            List<String> folders = new ArrayList<>();
            while (folders.size() < FOLDERS_AT_A_TIME && !pending.isEmpty()) {
                folders.add(pending.pop());
            }
            entries = new ArrayList<>();
            workers.map(folders, folder -> entriesBelow(start, folder)).forEach(entries::addAll);
        }
    }

    private static List<Entry> entriesBelow(Path start, String folder) {
        try {
            return entriesIn(start.resolve(folder), folder + "/");
        } catch (NoSuchFileException deletedMeanwhile) {
            return List.of();
        } catch (IOException failure) {
            throw LocalStore.explain(failure);
        }
    }

    private static List<Entry> entriesIn(Path folder, String prefix) throws IOException {
        List<Entry> entries = new ArrayList<>();
        list(folder, prefix, entries::add);
        return entries;
    }

    /** Passes on what is directly in a folder, with a prefix before each name. A link to a folder is a shortcut. */
    public static boolean list(Path folder, String prefix, Consumer<Entry> action) throws IOException {
        forEachChild(folder, (name, attributes, isLink) -> {
            Entry entry = entry(prefix.concat(name), attributes);
            action.accept(isLink ? asLink(entry) : entry);
        });
        return true;
    }

    /** Deletes links, never what they lead to. */
    public static boolean delete(Path path) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            try (DirectoryStream<Path> children = Files.newDirectoryStream(path)) {
                for (Path child : children) {
                    delete(child);
                }
            } catch (NoSuchFileException deletedMeanwhile) {
                return false;
            }
        }
        return Files.deleteIfExists(path);
    }

    public static Entry entry(String path, BasicFileAttributes attributes) {
        FileTime modified = attributes.lastModifiedTime();
        return attributes.isDirectory()
                ? new Entry(path, Kind.FOLDER, 0, modified.toMillis(), 0)
                : new Entry(path, Kind.FILE, attributes.size(), modified.toMillis(), modified.to(TimeUnit.NANOSECONDS));
    }

    private static Entry asLink(Entry target) {
        return target.isFile()
                ? new Entry(target.path(), Kind.LINKED_FILE, target.size(), target.modifiedAt(), target.version())
                : new Entry(target.path(), Kind.SHORTCUT, 0, 0, 0);
    }

    private static void forEachChild(Path folder, ChildAction action) throws IOException {
        try (DirectoryStream<Path> children = Files.newDirectoryStream(folder)) {
            for (Path child : children) {
                Path fileName = child.getFileName();
                BasicFileAttributes attributes;
                try {
                    // Asking by name, where the system allows it, spares it a walk down the path for each file.
                    attributes = children instanceof SecureDirectoryStream<Path> open
                            ? open.getFileAttributeView(fileName, BasicFileAttributeView.class, NOT_FOLLOWING)
                                    .readAttributes()
                            : Files.readAttributes(child, BasicFileAttributes.class, NOT_FOLLOWING);
                } catch (NoSuchFileException deletedMeanwhile) {
                    continue;
                }
                boolean isLink = attributes.isSymbolicLink();
                if (isLink && Files.exists(child)) {
                    attributes = Files.readAttributes(child, BasicFileAttributes.class);
                }
                String name = fileName.toString();
                if (attributes.isDirectory() || (attributes.isRegularFile() && !name.endsWith(DRAFT_SUFFIX))) {
                    action.accept(name, attributes, isLink);
                }
            }
        } catch (DirectoryIteratorException failure) {
            throw failure.getCause();
        }
    }

    private interface ChildAction {
        void accept(String name, BasicFileAttributes attributes, boolean isLink);
    }
}
