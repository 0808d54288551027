package io.pqax.cli.options;

import io.pqax.collect.CollectOptions;
import io.pqax.collect.Selection;
import io.pqax.collect.Source;
import io.pqax.internal.FileFailures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Refuses, before a collection and its billed requests, a place where the result could not or must not go. */
public final class Destinations {
    private Destinations() {}

    public static void requireFile(String option, Path file) {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new IllegalArgumentException(file
                    + " is a folder or a device, where the footprint must be a file. Give another " + option + ".");
        }
        requireFolder(option, file.toAbsolutePath().resolveSibling("").normalize());
    }

    /** Creates the folder. Only a write shows whether a mount or a share takes one. */
    public static void requireFolder(String option, Path folder) {
        try {
            Files.delete(Files.createTempFile(
                    Files.isDirectory(folder) ? folder : Files.createDirectories(folder), ".pqax-", null));
        } catch (IOException failure) {
            throw new IllegalArgumentException(
                    "Cannot write in " + folder + ": " + FileFailures.cause(failure) + ". Give another " + option + ".",
                    failure);
        }
    }

    /** Leaves a folder of ours out of a local folder that is searched. */
    public static CollectOptions excluding(CollectOptions options, Source source, Path folder) {
        Path own = folder.toAbsolutePath().normalize();
        if (!(source instanceof Source.Folder scanned) || !own.startsWith(scanned.folder())) {
            return options;
        }
        Selection given = options.selection();
        List<String> exclude = new ArrayList<>(given.exclude());
        exclude.add(scanned.name() + "/"
                + scanned.folder().relativize(own).toString().replace('\\', '/'));
        return options.withSelection(new Selection(given.include(), exclude, given.maxDepth()));
    }

    /** A folder of ours inside a table would count as that table's dead files, and VACUUM would delete it. */
    public static void requireApart(String option, Path folder, Source source) {
        Path own = folder.toAbsolutePath().normalize();
        boolean isMixed = source instanceof Source.Folder scanned && own.equals(scanned.folder());
        for (Path above = own; above != null; above = above.getParent()) {
            isMixed |= Files.isDirectory(above.resolve("_delta_log"));
        }
        if (isMixed) {
            throw new IllegalArgumentException(option + " " + folder
                    + " is the folder to be searched, or lies in a table. Name a folder of its own.");
        }
    }
}
