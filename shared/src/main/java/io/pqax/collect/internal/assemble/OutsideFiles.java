package io.pqax.collect.internal.assemble;

import io.pqax.collect.internal.discover.TableRef;
import io.pqax.collect.internal.ledger.Ledger;
import io.pqax.collect.internal.work.FileUse;
import io.pqax.collect.internal.work.WorkFiles;
import io.pqax.format.Field;
import io.pqax.format.Row;
import io.pqax.format.fields.TableFields;
import io.pqax.internal.Workers;
import io.pqax.storage.internal.Locations;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The files that tables keep outside their folders, such as those under Iceberg's {@code write.data.path}. Where they
 * lie in the source and no other table owns them, they count once, as stored by the first table that uses them.
 */
final class OutsideFiles {
    private final Map<TableRef, FileUse> useByTable = new LinkedHashMap<>();

    OutsideFiles(List<Inventory.Table> tables, WorkFiles work, Workers workers) {
        List<Inventory.Table> users =
                tables.stream().filter(table -> table.facts().hasOutsideFiles()).toList();
        List<byte[]> stored = work.readAll(
                users.stream().map(table -> table.fragment().fileUse()).toList(), workers);
        for (int index = 0; index < users.size(); index++) {
            useByTable.put(users.get(index).ref(), FileUse.decode(stored.get(index)));
        }
    }

    Map<TableRef, FileUse> useByTable() {
        return useByTable;
    }

    /** A shortcut's bytes count nowhere in this source, so it claims none. */
    Set<String> paths() {
        return useByTable.entrySet().stream()
                .filter(use -> !use.getKey().isShortcut())
                .flatMap(use -> use.getValue().outside())
                .collect(Collectors.toSet());
    }

    /** Adds the files that the ledger gave up to the stored bytes of their tables. A live use comes before any other. */
    void credit(Ledger ledger, Function<TableRef, @Nullable Row> rows) {
        Set<List<String>> credited = new HashSet<>();
        for (boolean isLive : List.of(true, false)) {
            useByTable.forEach((table, use) -> {
                Row row = rows.apply(table);
                for (String path : isLive ? use.liveOutside() : use.otherOutside()) {
                    long size = ledger.claimedSize(path);
                    if (row != null && !table.isShortcut() && size >= 0 && credited.add(Locations.segments(path))) {
                        add(row, TableFields.STORED_FILE_COUNT, 1);
                        add(row, TableFields.STORED_SIZE, size);
                        add(row, classOf(row, isLive), size);
                    }
                }
            });
        }
    }

    private static Field<Long> classOf(Row table, boolean isLive) {
        Field<Long> usual = isLive ? TableFields.STORED_LIVE_SIZE : TableFields.TIME_TRAVEL_SIZE;
        return table.get(usual) != null ? usual : TableFields.UNEXPLAINED_SIZE;
    }

    private static void add(Row table, Field<Long> field, long amount) {
        table.set(field, table.getOr(field, 0L) + amount);
    }
}
