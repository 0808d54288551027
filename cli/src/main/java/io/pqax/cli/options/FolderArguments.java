package io.pqax.cli.options;

import io.pqax.collect.FolderOptions;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options for folders that are no table by their metadata. */
final class FolderArguments {
    @Option(
            names = "--dataset",
            paramLabel = "PATTERN",
            description = "Take such a folder for one dataset, and its subfolders for values. Repeatable.")
    private List<String> datasets = new ArrayList<>();

    @Option(
            names = "--not-dataset",
            paramLabel = "PATTERN",
            description = "Never take the subfolders of such a folder for dates, ids or bare values. Repeatable.")
    private List<String> notDatasets = new ArrayList<>();

    @Option(
            names = "--files-footers",
            paramLabel = "N",
            description = "Footers read for each table under an item's Files. Default 16; 0 for all.")
    private int filesFooters = FolderOptions.FILES_FOOTERS;

    @Option(names = "--tiers", description = "List a second time, to learn tiers and soft-deleted bytes.")
    private boolean tiers;

    FolderOptions options() {
        return new FolderOptions(datasets, notDatasets, filesFooters, tiers);
    }
}
