package io.pqax.advice.internal.subject;

import io.pqax.format.Row;
import io.pqax.format.fields.TableFields;
import io.pqax.measure.MeasuredTable;
import io.pqax.measure.Measures;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Whose files the tables of one footprint need, as keys that hold in other footprints too. */
final class FolderNeeds {
    private final Map<Long, Set<String>> ownersByClone = new HashMap<>();
    private final Map<String, Set<String>> targetsByShortcut = new HashMap<>();

    FolderNeeds(Measures measures) {
        for (MeasuredTable table : measures.tables()) {
            Row row = table.row();
            for (long clone : row.getOr(TableFields.NEEDED_BY, List.of())) {
                ownersByClone.computeIfAbsent(clone, id -> new TreeSet<>()).addAll(locations(row));
            }
            // A clone of a shortcut spells the shortcut's path, and only the table's id tells where that leads.
            String target = row.getOr(TableFields.IS_SHORTCUT, false) ? idKey(row) : null;
            if (target != null) {
                for (String key : row.getOr(TableFields.FOLDER_KEYS, List.of())) {
                    targetsByShortcut
                            .computeIfAbsent(key, unused -> new TreeSet<>())
                            .add(target);
                }
            }
        }
    }

    static List<String> keysOf(Row table) {
        return Stream.of(
                        table.getOr(TableFields.FOLDER_KEYS, List.of()).stream(),
                        locations(table).stream(),
                        Stream.ofNullable(idKey(table)))
                .flatMap(keys -> keys)
                .toList();
    }

    List<String> of(Row table) {
        Set<String> keys = new TreeSet<>(ownersByClone.getOrDefault(table.id(), Set.of()));
        for (String key : table.getOr(TableFields.NEEDS_FOLDERS, List.of())) {
            keys.add(key);
            keys.addAll(targetsByShortcut.getOrDefault(key, Set.of()));
        }
        return List.copyOf(keys);
    }

    private static List<String> locations(Row table) {
        return Stream.of(TableFields.LOCATION, TableFields.ID_LOCATION)
                .map(table::get)
                .filter(Objects::nonNull)
                .toList();
    }

    private static @Nullable String idKey(Row table) {
        String id = table.get(TableFields.TABLE_ID);
        return id == null ? null : "table " + id;
    }
}
