package io.pqax.collect.internal.discover;

import io.pqax.collect.internal.listing.FolderNames;
import io.pqax.collect.internal.listing.FolderPaths;
import io.pqax.collect.internal.listing.Packs;
import io.pqax.internal.Workers;
import io.pqax.storage.Entry;
import io.pqax.storage.StorageException;
import io.pqax.storage.Store;
import io.pqax.table.ReadOptions;
import io.pqax.table.internal.ParseCache;
import io.pqax.table.internal.TableFormats;
import io.pqax.table.internal.parquet.FileSchema;
import io.pqax.table.internal.parquet.FooterDecoder;
import io.pqax.table.internal.parquet.FooterException;
import io.pqax.table.internal.parquet.FooterReader;
import io.pqax.table.internal.parquet.ParquetProbe;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Looks at a few files of an item where the names of folders do not tell whether they are a dataset.
 *
 * @param item its position in the listing
 */
record DataFileProbe(Packs packs, int item, Store store, Workers workers) {
    private static final int MOST_TAILS = 3;
    private static final int MOST_NAMES = 1_000;

    /** Whether one of the largest files without a known suffix is Parquet. During an outage it is taken to be. */
    boolean findsParquet(List<FolderNode> folders) {
        List<Entry> files = spread(folders, MOST_TAILS).stream()
                .flatMap(folder -> dataFiles(folder).stream())
                .filter(file -> file.tier().isCheapToRead())
                .sorted(Comparator.comparingLong(Entry::size).reversed())
                .limit(MOST_TAILS)
                .toList();
        for (Entry file : files) {
            try {
                if (ParquetProbe.endsLikeParquet(store, file)) {
                    return true;
                }
            } catch (StorageException failure) {
                return failure.isPassing();
            }
        }
        return false;
    }

    /**
     * Whether the folders have files of equal names or of one write id, and one schema. A schema that cannot be read
     * counts as equal, because the folders' names may be values, which are masked only inside a dataset.
     */
    boolean areOfOneWrite(List<FolderNode> folders, int mostSchemas) {
        Set<String> names = null;
        Set<String> ids = null;
        for (FolderNode folder : folders) {
            Set<String> ownNames = dataFiles(folder).stream().map(Entry::name).collect(Collectors.toSet());
            names = common(names, ownNames);
            ids = common(ids, writeIds(ownNames));
            if (names.isEmpty() && ids.isEmpty()) {
                return false;
            }
        }
        if (folders.stream().noneMatch(FolderNode::hasDataFile) && !findsParquet(folders)) {
            return false;
        }
        FooterReader footers = new FooterReader(store, ReadOptions.DEFAULT, ParseCache.OFF);
        return workers.map(spread(folders, mostSchemas), folder -> schemaOf(folder, footers)).stream()
                        .flatMap(Optional::stream)
                        .distinct()
                        .count()
                <= 1;
    }

    private Optional<FileSchema> schemaOf(FolderNode folder, FooterReader footers) {
        try {
            return dataFiles(folder).stream()
                    .filter(file -> file.tier().isCheapToRead())
                    .findFirst()
                    .map(file -> new FooterDecoder().decode(footers.read(file)).schema());
        } catch (FooterException unreadable) {
            return Optional.empty();
        }
    }

    /** The first by name of those directly in a folder, or if it has none, of those that may be. */
    private List<Entry> dataFiles(FolderNode folder) {
        TreeSet<Entry> first = new TreeSet<>(Comparator.comparing(Entry::path));
        packs.forEachEntry(folder.packs(), item, folder.path(), String::isEmpty, file -> {
            if (file.isFile()
                    && (folder.hasDataFile()
                            ? TableFormats.isDataFile(file.path())
                            : ParquetProbe.mayBeParquet(file))) {
                first.add(file);
                if (first.size() > MOST_NAMES) {
                    first.pollLast();
                }
            }
        });
        return first.stream()
                .map(file -> file.at(FolderPaths.join(folder.path(), file.path())))
                .toList();
    }

    private static Set<String> writeIds(Set<String> names) {
        return names.stream()
                .flatMap(name -> FolderNames.ID.matcher(name).results())
                .map(MatchResult::group)
                .collect(Collectors.toSet());
    }

    private static Set<String> common(@Nullable Set<String> soFar, Set<String> more) {
        Set<String> both = new HashSet<>(more);
        if (soFar != null) {
            both.retainAll(soFar);
        }
        return both;
    }

    private static List<FolderNode> spread(List<FolderNode> folders, int most) {
        int count = Math.min(most, folders.size());
        return IntStream.range(0, count)
                .mapToObj(index -> folders.get((int) ((long) index * folders.size() / count)))
                .toList();
    }
}
