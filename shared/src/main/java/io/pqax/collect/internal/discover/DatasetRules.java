package io.pqax.collect.internal.discover;

import io.pqax.collect.FolderOptions;
import io.pqax.collect.internal.listing.FolderNames;
import io.pqax.collect.internal.listing.FolderPaths;
import io.pqax.collect.internal.listing.Item;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Decides whether a folder without a table format's metadata is a dataset, and which subfolders are no part of it. */
record DatasetRules(Item item, FolderOptions options, DataFileProbe probe) {
    /** Of more subfolders than this, the schemas of a sample are compared, since it is done anew each night. */
    private static final int MOST_SCHEMAS = 256;

    /** The subfolders that the dataset does not own; empty if the folder is no dataset. */
    Optional<List<FolderNode>> othersOf(FolderNode folder, List<String> names) {
        List<FolderNode> children = folder.children();
        if (options.isDataset(item.name(), names)) {
            return Optional.of(others(children, child -> true)).filter(others -> folder.holdsData());
        }
        boolean mayGuess = !options.isNoDataset(item.name(), names);
        Predicate<FolderNode> isValue =
                child -> FolderNames.isPartition(child.name()) || (mayGuess && isValueByName(child.name(), folder));
        if (children.stream().anyMatch(child -> isValue.test(child) && canBePart(child) && child.holdsData())) {
            return Optional.of(others(children, isValue));
        }
        List<FolderNode> filled = children.stream()
                .filter(child -> !FolderNames.isHidden(child.name()) && (child.holdsFiles() || child.holdsMarked()))
                .toList();
        if (folder.mayHaveDataFile() && filled.stream().allMatch(child -> isValue.test(child) && canBePart(child))) {
            return Optional.of(others(children, isValue));
        }
        boolean areBareValues =
                mayGuess && !folder.hasDataFile() && !holdsTablesByName(folder) && areBareValues(filled);
        return areBareValues ? Optional.of(others(children, child -> true)) : Optional.empty();
    }

    private boolean isValueByName(String name, FolderNode parent) {
        return FolderNames.isDate(name)
                || FolderNames.isWork(name)
                || (FolderNames.isId(name) && !holdsTablesByName(parent));
    }

    /** A source's root, {@code Tables}, a schema and {@code Files} are where people put one table beside another. */
    private boolean holdsTablesByName(FolderNode folder) {
        String full = item.location().replace('\\', '/') + "/" + folder.path();
        return folder.path().isEmpty()
                || folder.name().equals(Item.TABLES)
                || folder.name().equals(Item.FILES)
                || folder.name().endsWith(".db")
                || FolderPaths.parent(full).endsWith("/" + Item.TABLES);
    }

    /** One write leaves files of one schema, at one depth, and with equal names or its id in them. */
    private boolean areBareValues(List<FolderNode> subfolders) {
        if (subfolders.size() < 2 || !subfolders.stream().allMatch(DatasetRules::canBePart)) {
            return false;
        }
        List<FolderNode> listed =
                subfolders.stream().filter(child -> child.failure() == null).toList();
        if (listed.size() < 2 || !listed.stream().allMatch(FolderNode::holdsData)) {
            return false;
        }
        List<FolderNode> leaves = listed.stream()
                .flatMap(child ->
                        child.subtree(below -> !below.holdsData() || FolderNames.isHidden(below.name())).stream())
                .filter(FolderNode::mayHaveDataFile)
                .toList();
        boolean isSampled = item.isSampled(subfolders.get(0).path()) && options.filesFooters() > 0;
        int depth = FolderPaths.segments(leaves.get(0).path()).size();
        int above = FolderPaths.segments(subfolders.get(0).path()).size();
        return leaves.stream()
                        .map(leaf -> FolderPaths.segments(leaf.path()))
                        .allMatch(path -> path.size() == depth
                                && path.subList(above, depth).stream().noneMatch(FolderNames::isPartition))
                && probe.areOfOneWrite(leaves, isSampled ? options.filesFooters() : MOST_SCHEMAS);
    }

    /** A dataset also keeps its hidden and empty subfolders, in which writers leave their own files. */
    private static List<FolderNode> others(List<FolderNode> children, Predicate<FolderNode> isValue) {
        return children.stream()
                .filter(child -> !FolderNames.isScratch(child.name()))
                .filter(child -> !canBePart(child)
                        || (child.holdsFiles() && !FolderNames.isHidden(child.name()) && !isValue.test(child)))
                .toList();
    }

    private static boolean canBePart(FolderNode child) {
        return !child.holdsMarked() && !child.isShortcut();
    }
}
