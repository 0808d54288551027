package io.pqax.collect.internal.totals;

import io.pqax.storage.internal.Uris;
import io.pqax.table.internal.MetadataFolders;
import io.pqax.table.internal.Partition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Keeps partition values out of one table's paths: {@code Year=2026/a.parquet} becomes {@code Year=#0/a.parquet}. */
public final class PathMasks {
    private final boolean keepsValues;

    /** For each name with its {@code =}, the masked folder of each value, numbered by first appearance. */
    private final Map<String, Map<String, String>> masks = new HashMap<>();

    /** The files of a partition nearly always share their folders. */
    private final IdentityHashMap<@Nullable Partition, Masked> latest = new IdentityHashMap<>();

    private record Masked(String folders, String mask) {}

    public PathMasks(boolean keepsValues) {
        this.keepsValues = keepsValues;
    }

    /** @param partition the file's own, since some writers name a folder after a value alone */
    String mask(String path, @Nullable Partition partition) {
        // A URL's query may be a signature, which no option asks for.
        int query = path.indexOf('?');
        String plain = query >= 0 && path.contains("://") ? path.substring(0, query) : path;
        // Writers on Windows have put a backslash before the file's name.
        int foldersEnd = Math.max(plain.lastIndexOf('/'), plain.lastIndexOf('\\'));
        if (keepsValues || foldersEnd < 0) {
            return plain;
        }
        String folders = plain.substring(0, foldersEnd);
        Masked masked = latest.get(partition);
        if (masked == null || !masked.folders.equals(folders)) {
            masked = new Masked(folders, maskEach(folders, partition));
            latest.put(partition, masked);
        }
        return masked.mask.concat(plain.substring(foldersEnd));
    }

    private String maskEach(String folders, @Nullable Partition partition) {
        StringJoiner masked = new StringJoiner("/");
        boolean isInPartition = false;
        for (String folder : folders.split("/", -1)) {
            masked.add(maskFolder(folder, partition, isInPartition));
            isInPartition |= folder.indexOf('=') > 0;
        }
        return masked.toString();
    }

    /** For a path that ends in a folder. */
    public String maskFolders(String path) {
        String masked = mask(path + "/", null);
        return masked.endsWith("/") ? masked.substring(0, masked.length() - 1) : masked;
    }

    /** A plain folder in a partition's may be the rest of a value with a slash. */
    private String maskFolder(String folder, @Nullable Partition partition, boolean isInPartition) {
        String name = folder.substring(0, folder.indexOf('=') + 1);
        if (partition != null && isValue(folder, partition)) {
            name = "";
        } else if (name.isEmpty()) {
            int escaped = Math.max(folder.indexOf("%3D"), folder.indexOf("%3d"));
            if (escaped < 0 && !isInPartition) {
                return folder;
            }
            name = escaped < 0 ? "" : folder.substring(0, escaped) + "=";
        }
        Map<String, String> values = masks.computeIfAbsent(name, unused -> new HashMap<>());
        String mask = values.get(folder);
        if (mask == null) {
            mask = name + "#" + values.size();
            values.put(folder, mask);
        }
        return mask;
    }

    /** An issue comes without its file's partition. Where some folders are bare values, any of a data file may be. */
    String maskIssue(String path) {
        int end = path.lastIndexOf('/');
        boolean isDataFile = end > 0 && !path.endsWith("/") && !MetadataFolders.holds(path);
        if (!isDataFile || !masks.containsKey("")) {
            return mask(path, null);
        }
        List<@Nullable String> folders =
                new ArrayList<>(List.of(path.substring(0, end).split("/", -1)));
        folders.removeIf(folder -> folder != null && folder.indexOf('=') > 0);
        return mask(path, new Partition(0, folders));
    }

    /** A value with a slash that was not escaped spreads over several folders. */
    private static boolean isValue(String folder, Partition partition) {
        String unescaped = Uris.decode(folder);
        for (String value : partition.values()) {
            if (value != null
                    && !folder.isEmpty()
                    && (value.equals(folder)
                            || value.equals(unescaped)
                            || (value.indexOf('/') >= 0 && ("/" + value + "/").contains("/" + folder + "/")))) {
                return true;
            }
        }
        return false;
    }
}
