package io.pqax.collect.internal.ledger;

import io.pqax.collect.internal.discover.TableRef;
import io.pqax.collect.internal.listing.FolderPaths;
import io.pqax.collect.internal.listing.Item;
import io.pqax.storage.Entry;
import io.pqax.storage.internal.Locations;
import io.pqax.table.internal.TableFormats.Unmarked;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Which table, if any, a file of one item belongs to: by its place, or because a table's metadata claims it. */
final class Owners {
    private final Map<String, TableRef> tables = new HashMap<>();
    private final Set<String> dissolved = new HashSet<>();

    /** By folder and then by name, each spelling that tables have for a file. */
    private final Map<String, Map<String, List<String>>> claims = new HashMap<>();

    private final Map<String, Long> claimedSizes = new HashMap<>();

    Owners(Item item, List<TableRef> itemTables, Map<String, List<String>> outsideByFolder) {
        itemTables.forEach(table -> tables.put(table.folder(), table));
        outsideByFolder.forEach((absolute, files) -> {
            String folder = Locations.relativize(item.location(), absolute);
            TableRef table = folder == null ? null : tableAround(folder);
            if (folder != null && (table == null || table.unmarked() == Unmarked.DATA)) {
                Map<String, List<String>> byName = claims.computeIfAbsent(folder, unused -> new HashMap<>());
                files.forEach(file -> byName.computeIfAbsent(Entry.nameOf(file), unused -> new ArrayList<>())
                        .add(file));
                if (table != null) {
                    dissolved.add(table.folder());
                }
            }
        });
    }

    static Map<String, List<String>> byFolder(Set<String> outsideFiles) {
        return outsideFiles.stream().sorted().collect(Collectors.groupingBy(FolderPaths::parent));
    }

    boolean hasTables() {
        return tables.size() > dissolved.size();
    }

    boolean isDissolved(TableRef table) {
        return dissolved.contains(table.folder());
    }

    /** Whether the files directly in a folder are a table's. */
    boolean isOwned(String folder) {
        TableRef table = tableAround(folder);
        return table != null && table.owns(FolderPaths.relative(table.folder(), folder)) && !isDissolved(table);
    }

    /** The folder of the dataset, dissolved or not, in which this one is named after a value; null if there is none. */
    @Nullable
    String datasetAround(String folder) {
        TableRef table = tableAround(folder);
        return table == null ? null : table.folder();
    }

    boolean hasClaimsIn(String folder) {
        return claims.containsKey(folder);
    }

    boolean isClaimed(String folder, Entry file) {
        return claims.getOrDefault(folder, Map.of()).containsKey(file.path());
    }

    /** Notes the size of a claimed file under one of its spellings, so that it counts once. */
    void foundClaimed(String folder, Entry file) {
        claims.getOrDefault(folder, Map.of()).getOrDefault(file.path(), List.of()).stream()
                .min(String::compareTo)
                .ifPresent(spelling -> claimedSizes.put(spelling, file.size()));
    }

    long claimedSize(String outsideFile) {
        return claimedSizes.getOrDefault(outsideFile, -1L);
    }

    /** The innermost table at or above a folder, unless the folder is in one of its subfolders that were searched apart. */
    private @Nullable TableRef tableAround(String folder) {
        for (String above = folder; ; above = FolderPaths.parent(above)) {
            TableRef table = tables.get(above);
            if (table != null) {
                return table.isSearchedApart(FolderPaths.relative(above, folder)) ? null : table;
            }
            if (above.isEmpty()) {
                return null;
            }
        }
    }
}
