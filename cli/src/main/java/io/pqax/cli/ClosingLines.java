package io.pqax.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pqax.advice.FindingStatus;
import io.pqax.estate.Change;
import io.pqax.estate.Estate;
import io.pqax.estate.EstateSource;
import io.pqax.estate.Totals;
import io.pqax.internal.Json;
import io.pqax.job.FolderJob;
import io.pqax.job.OutputFolder;
import io.pqax.job.StoredNight;
import io.pqax.measure.Prices;
import io.pqax.measure.StorageClass;
import io.pqax.measure.TableListing;
import io.pqax.measure.TableOrder;
import io.pqax.measure.internal.Figures;
import io.pqax.measure.internal.TextTable;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What {@code pqax run} prints at its end: where the bytes are, what changed, and where its results lie. */
record ClosingLines(PrintWriter out, OutputFolder folder) {
    private static final int ROWS_SHOWN = 10;

    /** @param export where the export is */
    void print(FolderJob.Result result, String export) {
        StoredNight night = result.sources().get(0).night();
        if (result.estate() != null) {
            printEstate(result.estate());
        } else if (night != null) {
            printNight(night);
        }
        if (result.written().contains(FolderJob.Output.REPORT)) {
            line("Footprint", folder.footprint());
            line("Report", folder.report());
        }
        if (result.written().contains(FolderJob.Output.ESTATE)) {
            line("Footprints", folder.latestFootprints());
            line("Estate", folder.estatePage());
        }
        if (result.written().contains(FolderJob.Output.EXPORT)) {
            line("Export", export);
        }
    }

    private void printNight(StoredNight night) {
        out.println();
        night.read(footprint -> TableListing.of("footprint.pqax", footprint, TableOrder.WASTE, ROWS_SHOWN))
                .print(out);
        night.findSummary().ifPresent(summary -> {
            Estate alone = Estate.of(List.of(EstateSource.of(night.history().folder(), summary)));
            printTotals(alone, alone.json());
            Change change = summary.change();
            if (change != null && !change.notCompared().isEmpty()) {
                line("", "Not compared, as one of the two runs did not read it: " + firstOf(change.notCompared()));
            }
            printFindings(alone);
        });
    }

    private void printEstate(Estate estate) {
        ObjectNode json = estate.json();
        List<JsonNode> workspaces = json.path("workspaces")
                .valueStream()
                .sorted(Comparator.comparing((JsonNode each) -> each.has("failure"))
                        .thenComparing(each -> each.at("/totals/storedSize").asLong())
                        .reversed())
                .toList();
        TextTable table = new TextTable(1, List.of("Workspace", "Stored", "Change", "Reclaimable", "A month", ""));
        workspaces.stream().limit(ROWS_SHOWN).forEach(each -> table.add(row(each, estate.prices())));
        out.println();
        table.print(out);
        if (workspaces.size() > ROWS_SHOWN) {
            out.println("... and " + (workspaces.size() - ROWS_SHOWN) + " more.");
        }
        printTotals(estate, json);
        printFindings(estate);
    }

    private static List<String> row(JsonNode workspace, Prices prices) {
        Totals totals = Json.read(workspace.path("totals"), Totals.class);
        String collectedAt = workspace.path("collectedAt").asText();
        String failed = collectedAt.isEmpty() ? "failed" : "failed; as of " + collectedAt.replaceFirst("T.*", "");
        return List.of(
                workspace.path("workspace").asText().replaceAll("\\p{Cntrl}", " "),
                stored(totals),
                Figures.sizeChange(workspace.path("storedChange").numberValue()),
                Figures.size(totals.reclaimableSize()),
                totals.monthlyCost() == null ? Figures.NOT_KNOWN : prices.format(totals.monthlyCost()),
                workspace.has("failure") ? failed : "");
    }

    private void printTotals(Estate estate, JsonNode json) {
        Totals totals = estate.totals();
        String classes = Arrays.stream(StorageClass.values())
                .filter(each -> totals.classes().getOrDefault(each.key(), 0L) > 0)
                .map(each -> Figures.size(totals.classes().get(each.key())) + " "
                        + each.title().toLowerCase(Locale.ROOT))
                .collect(Collectors.joining(", "));
        out.println();
        line("Stored", stored(totals) + (classes.isEmpty() ? "" : ": " + classes));
        if (totals.monthlyCost() != null) {
            line("Cost", estate.prices().format(totals.monthlyCost()) + " a month, as an estimate");
        }
        if (json.has("storedChange")) {
            line("Change", Figures.sizeChange(json.path("storedChange").numberValue()) + " since the run before");
        }
    }

    private void printFindings(Estate estate) {
        Map<FindingStatus.State, Long> counts = Stream.concat(estate.findings().stream(), estate.resolved().stream())
                .collect(Collectors.groupingBy(
                        finding -> finding.status().state(), TreeMap::new, Collectors.counting()));
        String states = counts.entrySet().stream()
                .map(each -> each.getValue() + " " + each.getKey().label())
                .collect(Collectors.joining(", "));
        long saved = estate.saved().size();
        line(
                "Findings",
                (states.isEmpty() ? "none" : states) + (saved > 0 ? "; " + Figures.size(saved) + " saved so far" : ""));
    }

    private static String stored(Totals totals) {
        return (totals.isAtLeast() && totals.storedSize() != null ? "at least " : "")
                + Figures.size(totals.storedSize());
    }

    private static String firstOf(List<String> names) {
        return String.join(", ", names.subList(0, Math.min(3, names.size())))
                + (names.size() > 3 ? " and " + (names.size() - 3) + " more" : "");
    }

    private void line(String label, Object text) {
        out.printf("%-11s%s%n", label, text);
    }
}
