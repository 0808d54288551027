package io.pqax.collect.internal.assemble;

import io.pqax.format.Row;
import io.pqax.format.fields.TableFields;
import io.pqax.storage.Entry;
import io.pqax.storage.internal.Locations;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Takes the dead files that a shallow clone still uses out of what their table can reclaim. */
final class CloneUse {
    private final Map<String, List<String>> outsideByName;
    private final List<String> tableLocations;
    private final Map<String, List<String>> tablesAtFolder = new HashMap<>();

    CloneUse(List<String> outsideFiles, List<String> tableLocations) {
        this.outsideByName = outsideFiles.stream().collect(Collectors.groupingBy(Entry::nameOf));
        this.tableLocations = tableLocations;
    }

    void subtract(Row table, String location, Supplier<List<Entry>> reclaimable) {
        if (outsideByName.isEmpty() || table.getOr(TableFields.RECLAIMABLE_FILE_COUNT, 0L) == 0) {
            return;
        }
        List<Entry> used = reclaimable.get().stream()
                .filter(file -> isUsed(location, file))
                .toList();
        if (!used.isEmpty()) {
            long size = Entry.totalSize(used);
            table.set(TableFields.CLONED_FILE_COUNT, used.size())
                    .set(TableFields.CLONED_SIZE, size)
                    .set(
                            TableFields.RECLAIMABLE_FILE_COUNT,
                            table.getLong(TableFields.RECLAIMABLE_FILE_COUNT) - used.size())
                    .set(TableFields.RECLAIMABLE_SIZE, table.getLong(TableFields.RECLAIMABLE_SIZE) - size);
        }
    }

    /**
     * A clone may spell its source's folder another way than we do, by ids for names or through a mount. So a path that
     * ends like the file's counts as this file, unless it plainly leads into another collected table.
     */
    private boolean isUsed(String location, Entry file) {
        String ending = "/" + file.path();
        return outsideByName.getOrDefault(file.name(), List.of()).stream()
                .filter(path -> path.endsWith(ending))
                .map(path -> tablesAt(path.substring(0, path.length() - ending.length())))
                .anyMatch(tables -> tables.isEmpty() || tables.contains(location));
    }

    private List<String> tablesAt(String folder) {
        return tablesAtFolder.computeIfAbsent(
                folder,
                unused -> tableLocations.stream()
                        .filter(location -> "".equals(Locations.relativize(location, folder)))
                        .toList());
    }
}
