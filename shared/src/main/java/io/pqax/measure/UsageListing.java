package io.pqax.measure;

import io.pqax.format.Row;
import io.pqax.format.fields.SourceFields;
import io.pqax.format.fields.own.FolderFields;
import io.pqax.format.internal.Timestamps;
import io.pqax.measure.internal.TextTable;
import io.pqax.measure.internal.UsageLine;
import io.pqax.measure.internal.UsageText;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Where the bytes of one or more footprints are, as {@code pqax usage} shows it. */
public final class UsageListing {
    /** How far the tree goes down; or, for teams, what it starts with. */
    public enum Grouping {
        WORKSPACE,
        ITEM,
        FOLDER,
        TEAM
    }

    private final Grouping grouping;
    private final List<Prices> pricesUsed = new ArrayList<>();
    private final List<UsageLine> workspaces = new ArrayList<>();
    private final Map<String, List<UsageLine>> workspacesByTeam = new TreeMap<>();
    private final List<JsonObject> footprints = new ArrayList<>();
    private final List<String> notListed = new ArrayList<>();
    private final List<String> excluded = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private final Map<String, String> fileOfItem = new HashMap<>();
    private final Set<String> teamsNamed = new TreeSet<>();

    public UsageListing(Grouping grouping) {
        this.grouping = grouping;
    }

    /**
     * Adds a footprint, which is shown under the name {@code file}. One that shares an item with a footprint added
     * before is left out with a note, since its bytes would count twice. So add the newest first.
     */
    public UsageListing add(String file, Measures measures, Prices prices, Teams teams) {
        List<String> items = measures.summary().rows(SourceFields.SCHEMA).stream()
                .flatMap(source -> Stream.of(source.get(SourceFields.ITEM_ID), source.get(SourceFields.LOCATION)))
                .filter(Objects::nonNull)
                .toList();
        Optional<String> twin =
                items.stream().map(fileOfItem::get).filter(Objects::nonNull).findFirst();
        if (twin.isPresent()) {
            notes.add(file + " is left out, because " + twin.get() + " is of the same source and is not older.");
            return this;
        }
        items.forEach(item -> fileOfItem.put(item, file));
        pricesUsed.add(prices);
        Prices.requireOneCurrency(pricesUsed);
        teamsNamed.addAll(teams.names());
        Usage usage = Usage.of(measures, prices, teams);
        addLines(usage);
        usage.nodes().forEach(this::noteGap);
        if (!measures.hasLedger()) {
            notes.add(file + " records only tables, so the size of all other files is unknown.");
        }
        Long collectedAt = measures.collectionInfo().collectedAt();
        footprints.add(new JsonObject()
                .put("file", file)
                .put("workspace", usage.name())
                .put("collectedAt", collectedAt == null ? null : Timestamps.format(collectedAt))
                .put("hasLedger", measures.hasLedger()));
        return this;
    }

    /** Shows the {@code top} largest lines below each line, and sums the rest in one. */
    public void print(int top, PrintWriter out) {
        UsageText.print(root().shortened(top), prices(), !teamsNamed.isEmpty() && grouping == Grouping.FOLDER, out);
        UsageText.printNames("Not listed, so the totals above them are lower bounds", notListed, out);
        UsageText.printNames("Excluded from the collection", excluded, out);
        if (grouping == Grouping.TEAM) {
            UsageText.printNames(
                    "Teams that own nothing here, so check their patterns",
                    teamsNamed.stream()
                            .filter(team -> !workspacesByTeam.containsKey(team))
                            .toList(),
                    out);
        }
        notes.forEach(note -> out.println(TextTable.printable(note)));
    }

    /** The same tree as {@link #print} shows. */
    public JsonObject json(int top) {
        UsageLine root = root().shortened(top);
        return root.total()
                .putInto(new JsonObject())
                .put("currency", prices().currency())
                .put("prices", prices().describe())
                .put("by", grouping.name().toLowerCase(Locale.ROOT))
                .put("footprints", footprints)
                .put("notListed", notListed)
                .put("excluded", excluded)
                .put("notes", notes)
                .put("children", root.children().stream().map(UsageListing::json));
    }

    private static JsonObject json(UsageLine line) {
        JsonObject json = new JsonObject().put("kind", line.kind()).put("name", line.name());
        if (line.team() != null) {
            json.put("team", line.team());
        }
        line.total().putInto(json);
        line.details().forEach(json::put);
        return json.put("children", line.children().stream().map(UsageListing::json));
    }

    /** For the label. Where sources differ, it says that the prices are the user's. */
    private Prices prices() {
        return pricesUsed.stream()
                .filter(prices -> !prices.equals(Prices.DEFAULT))
                .findFirst()
                .orElse(Prices.DEFAULT);
    }

    private UsageLine root() {
        List<UsageLine> lines = new ArrayList<>(workspaces);
        workspacesByTeam.forEach((team, owned) -> lines.add(UsageLine.over("team", team, owned)));
        return UsageLine.over("total", "Total", lines);
    }

    private void addLines(Usage workspace) {
        switch (grouping) {
            case WORKSPACE -> workspaces.add(UsageLine.of(workspace, Usage.Kind.WORKSPACE));
            case ITEM -> workspaces.add(UsageLine.of(workspace, Usage.Kind.ITEM));
            case FOLDER -> workspaces.add(UsageLine.of(workspace, Usage.Kind.TABLE));
            case TEAM ->
                workspace
                        .byTeam()
                        .forEach((team, total) -> workspacesByTeam
                                .computeIfAbsent(team, name -> new ArrayList<>())
                                .add(new UsageLine(
                                        workspace.kind().label(),
                                        workspace.name(),
                                        team,
                                        total,
                                        "",
                                        Map.of(),
                                        List.of())));
        }
    }

    private void noteGap(Usage node) {
        Row row = node.row();
        if (row == null) {
            return;
        }
        String name = node.workspace() + "/" + node.item() + (node.name().isEmpty() ? "" : "/" + node.name());
        if (node.own().isAtLeast()) {
            notListed.add(name);
        }
        if (node.kind() == Usage.Kind.FOLDER && row.getOr(FolderFields.IS_EXCLUDED, false)) {
            excluded.add(name);
        }
    }
}
