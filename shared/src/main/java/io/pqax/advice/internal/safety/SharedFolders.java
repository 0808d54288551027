package io.pqax.advice.internal.safety;

import io.pqax.format.fields.TableFields;
import io.pqax.measure.MeasuredTable;
import java.util.List;
import java.util.TreeMap;

/** Finds the tables whose folder holds another collected table, whose files a clean-up would take for dead ones. */
public final class SharedFolders {
    private final TreeMap<String, Integer> tableCounts = new TreeMap<>();

    public SharedFolders(List<MeasuredTable> tables) {
        tables.forEach(table -> tableCounts.merge(folder(table), 1, Integer::sum));
    }

    public boolean contains(MeasuredTable table) {
        String folder = folder(table);
        String next = tableCounts.higherKey(folder);
        return table.row().get(TableFields.LOCATION) != null
                && (tableCounts.getOrDefault(folder, 0) > 1 || (next != null && next.startsWith(folder)));
    }

    private static String folder(MeasuredTable table) {
        String location = table.row().getOr(TableFields.LOCATION, "").replace('\\', '/');
        return location.endsWith("/") ? location : location + "/";
    }
}
