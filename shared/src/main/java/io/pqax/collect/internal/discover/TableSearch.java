package io.pqax.collect.internal.discover;

import io.pqax.collect.CollectOptions;
import io.pqax.collect.Selection;
import io.pqax.collect.internal.listing.FolderNames;
import io.pqax.collect.internal.listing.FolderPaths;
import io.pqax.collect.internal.listing.Item;
import io.pqax.collect.internal.listing.ListingState.Failure;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.format.fields.labels.ItemKind;
import io.pqax.internal.Workers;
import io.pqax.table.internal.Issue;
import io.pqax.table.internal.TableFormats.Unmarked;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Finds the tables in the tree of one item's folders. */
final class TableSearch {
    /** Of the folders whose files have no known suffix, only the largest are looked into, as each costs reads. */
    private static final int MOST_PROBED = 500;

    private static final String DEFAULT_SCHEMA = "dbo";

    private final Item item;
    private final CollectOptions options;
    private final Selection selection;
    private final DataFileProbe probe;
    private final DatasetRules datasets;
    private final TableRefs refs;
    private final Workers workers;
    private final List<TableRef> tables = Collections.synchronizedList(new ArrayList<>());
    private final List<Unproven> unproven = Collections.synchronizedList(new ArrayList<>());
    private final List<Issue> issues = Collections.synchronizedList(new ArrayList<>());

    /** A dataset, if the files in these folders turn out to be Parquet. */
    private record Unproven(TableRef table, List<FolderNode> folders) {
        long size() {
            return table.listed() == null ? 0 : table.listed().size();
        }
    }

    TableSearch(Item item, CollectOptions options, DataFileProbe probe, TableRefs refs, Workers workers) {
        this.item = item;
        this.options = options;
        this.selection = options.selection();
        this.probe = probe;
        this.datasets = new DatasetRules(item, options.folders(), probe);
        this.refs = refs;
        this.workers = workers;
    }

    Discovered search(FolderNode root) {
        if (item.layout() == Item.Layout.FOLDER) {
            searchFolder(root);
        } else if (item.layout() == Item.Layout.FABRIC) {
            searchItem(root);
        }
        List<Unproven> largest = unproven.stream()
                .sorted(Comparator.comparingLong(Unproven::size).reversed().thenComparing(each -> each.table.folder()))
                .limit(MOST_PROBED)
                .toList();
        workers.forEach(largest.size(), index -> {
            if (probe.findsParquet(largest.get(index).folders)) {
                tables.add(largest.get(index).table);
            }
        });
        return new Discovered(
                tables.stream().sorted(Comparator.comparing(TableRef::folder)).toList(),
                issues.stream()
                        .distinct()
                        .sorted(Comparator.comparing(issue -> String.valueOf(issue.path())))
                        .toList(),
                tables.isEmpty() && hasLooseFiles(root));
    }

    private void searchItem(FolderNode root) {
        FolderNode tablesFolder = root.child(Item.TABLES);
        Failure failure = root.failure();
        boolean hasListedTables = tablesFolder != null && tablesFolder.failure() == null;
        if (failure != null && (failure.isPassing() || !hasListedTables)) {
            report(root);
            if (!failure.isPassing() && root.children().stream().allMatch(child -> child.failure() != null)) {
                return;
            }
        }
        for (FolderNode folder : root.children()) {
            if (folder.name().equals(Item.TABLES)) {
                report(folder);
                FolderNode defaultSchema = folder.child(DEFAULT_SCHEMA);
                folder.children().forEach(child -> searchTableOrSchema(child, defaultSchema != null));
            } else {
                searchAll(List.of(folder));
            }
        }
    }

    private void searchTableOrSchema(FolderNode folder, boolean hasSchemas) {
        boolean mayBeLakehouse = item.kind() == ItemKind.LAKEHOUSE || FolderNames.isGuid(item.name());
        boolean isUnlistedTable =
                folder.failure() != null && folder.children().isEmpty() && mayBeLakehouse && !hasSchemas;
        if (folder.isMarked() || isUnlistedTable) {
            add(folder, Unmarked.MISSING_LOG, List.of());
            return;
        }
        boolean isDefaultSchema = folder.name().equals(DEFAULT_SCHEMA);
        Optional<List<FolderNode>> others =
                isDefaultSchema ? Optional.empty() : datasets.othersOf(folder, names(folder));
        others.ifPresentOrElse(without -> addDataset(folder, without), () -> report(folder));
        for (FolderNode child : others.orElse(folder.children())) {
            boolean isValue =
                    FolderNames.isPartition(child.name()) || (!isDefaultSchema && FolderNames.isDate(child.name()));
            if (child.isMarked() || !(isValue || FolderNames.isScratch(child.name()))) {
                searchInSchema(child);
            } else {
                searchAll(List.of(child));
            }
        }
    }

    /** Every folder in a schema is a table, even one that has lost its log, unless it only leads to other tables. */
    private void searchInSchema(FolderNode folder) {
        if (folder.isMarked()) {
            add(folder, Unmarked.MISSING_LOG, List.of());
        } else if (folder.holdsMarked() && !folder.hasDataFile()) {
            searchFolder(folder);
        } else if (options.folders().isDataset(item.name(), names(folder))
                || folder.children().stream()
                        .anyMatch(child -> child.holdsData() && FolderNames.isDate(child.name()))) {
            add(folder, Unmarked.DATA, List.of());
        } else {
            add(folder, Unmarked.PARTITIONS_OR_MISSING_LOG, List.of());
        }
    }

    private void searchFolder(FolderNode folder) {
        if (folder.isMarked()) {
            add(folder, Unmarked.MISSING_LOG, List.of());
            return;
        }
        Optional<List<FolderNode>> others =
                mayHoldDatasets() ? datasets.othersOf(folder, names(folder)) : Optional.empty();
        others.ifPresentOrElse(without -> addDataset(folder, without), () -> report(folder));
        List<FolderNode> subfolders = others.orElse(folder.children());
        if (item.namesOf(folder.path()).size() < selection.maxDepth()) {
            searchAll(subfolders);
        } else if (subfolders.stream().anyMatch(FolderNode::isWorthSearching) && isSelected(folder)) {
            issues.add(new Issue(
                    IssueCode.FOLDER_TOO_DEEP,
                    shownPath(folder),
                    "Its subfolders were not searched for tables, being more than " + selection.maxDepth()
                            + " levels down. Raise the search depth to reach them."));
        }
    }

    /** Only the folders without metadata can need a request, so only they are worth a thread. */
    private void searchAll(List<FolderNode> folders) {
        List<FolderNode> unmarked = new ArrayList<>();
        for (FolderNode folder : folders) {
            if (folder.isWorthSearching() && !FolderNames.isScratch(folder.name())) {
                if (folder.isMarked() || folder.children().isEmpty()) {
                    searchFolder(folder);
                } else {
                    unmarked.add(folder);
                }
            }
        }
        workers.forEach(unmarked.size(), index -> searchFolder(unmarked.get(index)));
    }

    /** Outside {@code Tables}, a warehouse or database has only the files of those tables. */
    private boolean mayHoldDatasets() {
        return switch (item.kind()) {
            case LAKEHOUSE, STORAGE, OTHER_ITEM -> true;
            case WAREHOUSE, MIRRORED_DATABASE, SQL_DATABASE, SHARE -> false;
        };
    }

    private void add(FolderNode folder, Unmarked unmarked, List<FolderNode> without) {
        if (isSelected(folder)) {
            tables.add(refs.of(folder, names(folder), unmarked, without));
        }
    }

    private void addDataset(FolderNode folder, List<FolderNode> without) {
        List<FolderNode> own = TableRefs.owned(folder, without);
        if (own.stream().anyMatch(FolderNode::hasDataFile)) {
            add(folder, Unmarked.DATA, without);
        } else if (isSelected(folder)) {
            own.forEach(this::report);
            unproven.add(new Unproven(
                    refs.of(folder, names(folder), Unmarked.DATA, without),
                    own.stream().filter(FolderNode::mayHaveDataFile).toList()));
        }
    }

    /** Raises an issue if the folder could not be listed. */
    private void report(FolderNode folder) {
        Failure failure = folder.failure();
        if (failure != null) {
            issues.add(new Issue(failure.code(), shownPath(folder), failure.message(), failure.isPassing()));
        }
    }

    /** It ends before the first folder that is named after a value. */
    private String shownPath(FolderNode folder) {
        StringBuilder path = new StringBuilder(item.name() + "/");
        FolderPaths.segments(folder.path()).stream()
                .takeWhile(name ->
                        options.partitionValues() || FolderNames.mask(name).equals(name) || isInTables(folder, name))
                .forEach(name -> path.append(name).append('/'));
        return path.toString();
    }

    /** The name of a table or schema is shown as it is, numbers and all. */
    private boolean isInTables(FolderNode folder, String name) {
        return item.hasInTables(folder.path()) && !FolderNames.isValue(name);
    }

    private boolean hasLooseFiles(FolderNode root) {
        boolean isRealItem = item.layout() == Item.Layout.FOLDER
                || (item.layout() == Item.Layout.FABRIC
                        && (root.child(Item.TABLES) != null || root.child(Item.FILES) != null));
        return isRealItem
                && root.subtree(FolderNode::isSkipped).stream()
                        .anyMatch(folder -> folder.hasFiles() && isSelected(folder));
    }

    private boolean isSelected(FolderNode folder) {
        return selection.takes(item.name(), names(folder));
    }

    private List<String> names(FolderNode folder) {
        return folder.path().isEmpty() ? List.of(item.name()) : item.namesOf(folder.path());
    }
}
