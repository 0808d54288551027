package io.pqax.collect.internal.assemble;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pqax.collect.internal.discover.TableRef;
import io.pqax.fabric.WorkspaceNames;
import io.pqax.fabric.internal.api.Guids;
import io.pqax.storage.internal.Locations;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Opaque keys by which a clone and its source can find each other in different footprints. A key is a hash of a
 * folder's path. Names that may be values are blanked first, so that no value can be guessed from a key.
 *
 * <p>OneLake has two spellings of each path, by names and by ids. A table whose spelling of one kind is unknown answers
 * to every path of that kind that ends like its own.
 */
final class FolderKeys {
    private static final Pattern NUMBER_OR_DATE = Pattern.compile("\\d[\\d_:. T-]*");
    private static final Pattern VALUE = Pattern.compile("(?is)(=|%3D).*");
    private static final String BY_IDS = "by ids";
    private static final String BY_NAMES = "by names";

    /** In a path of OneLake, the host, the workspace and the item come before {@code Tables} or {@code Files}. */
    private static final int ITEM_DEPTH = 3;

    /** So many subfolders are one table's prefixes or partitions, not tables that one clone draws on. */
    private static final int MOST_SUBFOLDERS = 100;

    private FolderKeys() {}

    static List<String> ofTable(TableRef table, WorkspaceNames names) {
        List<String> path = normalised(table.location());
        List<List<String>> spellings = new ArrayList<>(List.of(path));
        if (isInItem(path)) {
            List<String> rest = path.subList(ITEM_DEPTH, path.size());
            boolean isByIds = Guids.isGuid(path.get(2));
            String workspace = isByIds ? names.name() : names.id();
            String item = isByIds
                    ? names.namedFolder(path.get(2))
                    : names.itemId(path.get(2)).orElse(path.get(2));
            spellings.add(
                    workspace == null || item.equals(path.get(2))
                            ? join(List.of(isByIds ? BY_NAMES : BY_IDS), rest)
                            : join(List.of(path.get(0), lowerCase(workspace), lowerCase(item)), rest));
        } else if (!Locations.isUrl(table.location()) && table.folder().matches("(?s)(Tables|Files)/.*")) {
            // A mount does not tell its workspace at all.
            List<String> rest = List.of(table.folder().split("/", -1));
            spellings.addAll(List.of(join(List.of(BY_NAMES), rest), join(List.of(BY_IDS), rest)));
        }
        return spellings.stream()
                .map(FolderKeys::blanked)
                .map(FolderKeys::key)
                .sorted()
                .toList();
    }

    /** The keys of these folders and of all above them, since any of those may be a table's. */
    static List<String> ofNeeded(Collection<String> folders) {
        Map<List<String>, Set<List<String>>> subfolders = new HashMap<>();
        for (String folder : folders) {
            List<String> path = normalised(folder);
            addWithParents(blanked(path), subfolders);
            if (isInItem(path)) {
                String spelling = Guids.isGuid(path.get(2)) ? BY_IDS : BY_NAMES;
                addWithParents(blanked(join(List.of(spelling), path.subList(ITEM_DEPTH, path.size()))), subfolders);
            }
        }
        Set<String> keys = new TreeSet<>();
        for (Deque<List<String>> open = new ArrayDeque<>(List.of(List.of())); !open.isEmpty(); ) {
            List<String> parent = open.pop();
            Set<List<String>> children = subfolders.getOrDefault(parent, Set.of());
            if (children.size() <= MOST_SUBFOLDERS) {
                children.forEach(child -> keys.add(key(child)));
                open.addAll(children);
            }
        }
        return List.copyOf(keys);
    }

    private static void addWithParents(List<String> path, Map<List<String>, Set<List<String>>> subfolders) {
        for (int depth = 0; depth < path.size(); depth++) {
            subfolders
                    .computeIfAbsent(path.subList(0, depth), unused -> new HashSet<>())
                    .add(path.subList(0, depth + 1));
        }
    }

    /** OneLake has many hosts, and ignores the case of workspaces and items. */
    private static List<String> normalised(String location) {
        List<String> path = new ArrayList<>(Locations.segments(location));
        if (path.get(0).endsWith(".fabric.microsoft.com")) {
            path.set(0, "onelake");
        }
        if (isInItem(path)) {
            path.subList(1, ITEM_DEPTH).replaceAll(FolderKeys::lowerCase);
        }
        return path;
    }

    private static boolean isInItem(List<String> path) {
        return path.size() > ITEM_DEPTH
                && !path.get(0).isEmpty()
                && path.get(ITEM_DEPTH).matches("Tables|Files");
    }

    private static List<String> blanked(List<String> path) {
        return path.stream()
                .map(name -> NUMBER_OR_DATE.matcher(name).matches()
                        ? "#"
                        : VALUE.matcher(name).replaceFirst("="))
                .toList();
    }

    private static List<String> join(List<String> start, List<String> rest) {
        return Stream.concat(start.stream(), rest.stream()).toList();
    }

    private static String lowerCase(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    private static String key(List<String> path) {
        UUID hash = UUID.nameUUIDFromBytes(String.join("/", path).getBytes(UTF_8));
        return HexFormat.of().toHexDigits(hash.getLeastSignificantBits());
    }
}
