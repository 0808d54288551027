package io.pqax.collect.internal.assemble;

import io.pqax.collect.internal.assemble.NeededFiles.Need;
import io.pqax.collect.internal.discover.TableRef;
import io.pqax.collect.internal.work.FileUse;
import io.pqax.format.Row;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.ItemKind;
import io.pqax.format.fields.labels.TableFormat;
import io.pqax.storage.Entry;
import io.pqax.storage.internal.Locations;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Works out which tables need each other's files, as shallow clones do, and writes that into their rows. */
final class CloneFacts {
    private final List<Inventory.Table> tables;
    private final Map<TableRef, FileUse> outsideUse;
    private final Map<List<String>, Integer> tableByFolder = new HashMap<>();
    private final Map<String, List<Integer>> ownersByFolder = new HashMap<>();
    private final Map<Integer, NeededFiles> needsByOwner = new HashMap<>();

    /**
     * The needs whose paths lead into no collected table. A clone may spell its source's folder another way than we do,
     * by ids for names or through a mount. So such a path counts for each file whose path it ends with.
     */
    private final NeededFiles strayNeeds = new NeededFiles();

    /** @param outsideUse of the tables that need files outside their folders */
    CloneFacts(List<Inventory.Table> tables, Map<TableRef, FileUse> outsideUse) {
        this.tables = tables;
        this.outsideUse = outsideUse;
        if (outsideUse.isEmpty()) {
            return;
        }
        for (int position = 0; position < tables.size(); position++) {
            // A path through a shortcut ends in some other table, so it does not tell which.
            Inventory.Table table = tables.get(position);
            if (isLogged(table) && !table.ref().isShortcut()) {
                tableByFolder.put(Locations.segments(table.ref().location()), position);
            }
        }
        for (int position = 0; position < tables.size(); position++) {
            FileUse use = outsideUse.get(tables.get(position).ref());
            for (String path : use == null ? List.<String>of() : use.outside().toList()) {
                add(new Need(position, path));
            }
        }
    }

    /** False if the table's files are unknown, or if it is plain that nobody needs them. */
    boolean mayBeNeeded(int position) {
        return tables.get(position).facts().slices() > 0
                && (needsByOwner.containsKey(position) || !strayNeeds.isEmpty());
    }

    /** Writes what the table may need from others. */
    void writeNeeds(int position, Row row, Predicate<TableRef> wasNoClone) {
        TableRef table = tables.get(position).ref();
        FileUse use = outsideUse.get(table);
        if (use != null) {
            List<String> elsewhere = use.outsideFolders().stream()
                    .filter(folder -> ownersOf(folder).isEmpty())
                    .toList();
            row.set(TableFields.NEEDS_FOLDERS, elsewhere.isEmpty() ? null : FolderKeys.ofNeeded(elsewhere));
        }
        boolean isUnknown = tables.get(position).facts().isClone() == null;
        if (isUnknown
                && !table.isShortcut()
                && mayHoldClones(table.site().itemKind())
                && (use != null || !wasNoClone.test(table))) {
            row.set(TableFields.MAY_BE_CLONE, true);
        }
    }

    /** Writes what others need of the table, and takes that out of what it can reclaim. */
    void writeNeeded(int position, Row row, FileUse own) {
        NeededFiles direct = needsByOwner.getOrDefault(position, new NeededFiles());
        Set<Need> needs = direct.all().collect(Collectors.toCollection(HashSet::new));
        Predicate<Entry> isNeeded = file -> {
            List<Need> found = Stream.concat(direct.endingWith(file.path()), strayNeeds.endingWith(file.path()))
                    .toList();
            needs.addAll(found);
            return !found.isEmpty();
        };
        List<Entry> cloned = own.reclaimable().stream().filter(isNeeded).toList();
        long dead = cloned.size() + own.timeTravel().stream().filter(isNeeded).count();
        // Expiring snapshots is not limited to the files that are dead today.
        long all = needs.stream().map(Need::path).distinct().count();
        List<Long> neededBy = needs.stream()
                .map(need -> need.table() + 1L)
                .filter(id -> id != row.id())
                .distinct()
                .sorted()
                .toList();
        row.set(TableFields.NEEDED_FILE_COUNT, TableFormat.ICEBERG.isFormatOf(row) ? all : dead)
                .set(TableFields.NEEDED_BY, neededBy.isEmpty() ? null : neededBy);
        if (!cloned.isEmpty()) {
            long size = Entry.totalSize(cloned);
            row.set(TableFields.CLONED_FILE_COUNT, cloned.size())
                    .set(TableFields.CLONED_SIZE, size)
                    .set(
                            TableFields.RECLAIMABLE_FILE_COUNT,
                            row.getLong(TableFields.RECLAIMABLE_FILE_COUNT) - cloned.size())
                    .set(TableFields.RECLAIMABLE_SIZE, row.getLong(TableFields.RECLAIMABLE_SIZE) - size);
        }
    }

    private void add(Need need) {
        List<Integer> owners = ownersOf(FileUse.folderOf(need.path()));
        owners.forEach(owner ->
                needsByOwner.computeIfAbsent(owner, unused -> new NeededFiles()).add(need));
        if (owners.isEmpty()) {
            strayNeeds.add(need);
        }
    }

    /** The tables in whose folders a folder lies. There are several if one table is inside another. */
    private List<Integer> ownersOf(String folder) {
        return ownersByFolder.computeIfAbsent(folder, unused -> {
            List<String> path = Locations.segments(folder);
            return IntStream.rangeClosed(1, path.size())
                    .mapToObj(depth -> tableByFolder.get(path.subList(0, depth)))
                    .filter(Objects::nonNull)
                    .toList();
        });
    }

    static boolean isLogged(Inventory.Table table) {
        return table.facts().format() == TableFormat.DELTA || table.facts().format() == TableFormat.ICEBERG;
    }

    /** An item whose kind is not known may be a lakehouse. */
    private static boolean mayHoldClones(ItemKind kind) {
        return switch (kind) {
            case LAKEHOUSE, STORAGE, OTHER_ITEM -> true;
            case WAREHOUSE, MIRRORED_DATABASE, SQL_DATABASE, SHARE -> false;
        };
    }
}
