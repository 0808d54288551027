package io.pqax.advice.internal.sql;

import io.pqax.advice.internal.subject.AdvisedTable;
import io.pqax.format.fields.TableFields;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Finds the tables whose folder holds or lies in that of another, whose files a clean-up could take for dead ones. */
final class SharedFolders {
    private final TreeMap<String, Integer> tableCounts = new TreeMap<>();
    private final Set<String> foldersWithLog = new HashSet<>();

    SharedFolders(List<AdvisedTable> tables) {
        for (AdvisedTable table : tables) {
            tableCounts.merge(folder(table), 1, Integer::sum);
            if (table.hasLog()) {
                foldersWithLog.add(folder(table));
            }
        }
    }

    boolean contains(AdvisedTable table) {
        String folder = folder(table);
        String next = tableCounts.higherKey(folder);
        return tableCounts.getOrDefault(folder, 0) > 1
                || (next != null && next.startsWith(folder))
                || IntStream.range(1, folder.length())
                        .anyMatch(end ->
                                folder.charAt(end - 1) == '/' && foldersWithLog.contains(folder.substring(0, end)));
    }

    private static String folder(AdvisedTable table) {
        String location = table.facts().getOr(TableFields.LOCATION, "").replace('\\', '/');
        return location.endsWith("/") ? location : location + "/";
    }
}
