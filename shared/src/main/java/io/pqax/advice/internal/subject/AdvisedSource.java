package io.pqax.advice.internal.subject;

import io.pqax.advice.AdviceSettings;
import io.pqax.advice.FindingSubject;
import io.pqax.advice.Sku;
import io.pqax.advice.SourceLinks;
import io.pqax.advice.internal.settings.RuleSettings;
import io.pqax.format.FootprintReader;
import io.pqax.format.Row;
import io.pqax.format.RowSet;
import io.pqax.format.fields.IssueFields;
import io.pqax.format.fields.WriterFields;
import io.pqax.format.fields.own.NoteFields;
import io.pqax.format.fields.own.WorkspaceFields;
import io.pqax.measure.MeasuredTable;
import io.pqax.measure.Measures;
import io.pqax.measure.Prices;
import io.pqax.measure.Teams;
import io.pqax.measure.UnlistedPlaces;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One footprint under examination, with the settings and what is known of other sources. */
public final class AdvisedSource {
    private final Measures measures;
    private final AdviceSettings settings;
    private final RuleSettings ruleSettings;
    private final String workspace;
    private final boolean isObfuscated;
    private final Links links;
    private final List<String> warnings = new ArrayList<>();
    private final Map<Long, AdvisedTable> tablesById = new HashMap<>();
    private final List<AdvisedTable> tables = new ArrayList<>();
    private final List<AdvisedFolder> folders;
    private final List<Gap> gaps;
    private final UnlistedPlaces unlisted;
    private final boolean lacksTableIds;
    private final ModelBindings bindings;

    public AdvisedSource(
            FootprintReader footprint, AdviceSettings settings, RuleSettings ruleSettings, List<SourceLinks> others) {
        this.measures = Measures.ofSummary(footprint);
        this.settings = settings;
        this.ruleSettings = ruleSettings;
        this.workspace = measures.workspace();
        this.isObfuscated = footprint.manifest().obfuscatorDictionaryId() != null;
        this.links = new Links(measures, others);
        RowSet summary = measures.summary();
        Map<Long, Row> foreignFacts = ForeignFacts.of(footprint, warnings::add);
        Map<Long, List<Row>> writers = Measures.group(summary.rows(WriterFields.SCHEMA), WriterFields.TABLE);
        for (MeasuredTable measured : measures.tables()) {
            long id = measured.row().id();
            AdvisedTable table = new AdvisedTable(
                    this, measured, foreignFacts.getOrDefault(id, measured.row()), writers.getOrDefault(id, List.of()));
            tables.add(table);
            tablesById.put(id, table);
        }
        this.folders = AdvisedFolder.all(this, summary, tables);
        Stream<Optional<Gap>> found = folders.isEmpty()
                ? summary.rows(IssueFields.SCHEMA).stream().map(issue -> Gap.of(issue, this))
                : Stream.concat(
                        folders.stream().map(Gap::of),
                        summary.rows(IssueFields.SCHEMA).stream().map(issue -> Gap.ofSearchDepth(issue, this)));
        this.unlisted = new UnlistedPlaces(summary);
        this.gaps = found.flatMap(Optional::stream).toList();
        this.lacksTableIds = !gaps.isEmpty()
                || tables.stream()
                        .anyMatch(table -> table.hasLog()
                                && table.isStoredHere()
                                && table.name().tableUuid() == null);
        this.bindings = new ModelBindings(this, summary, tablesById);
    }

    public List<String> unusedPatterns() {
        return ruleSettings.unusedPatterns(
                subjects().stream().map(Subject::name).toList());
    }

    public List<Subject> subjects() {
        return Stream.of(tables, folders, models())
                .<Subject>flatMap(List::stream)
                .toList();
    }

    public List<AdvisedTable> tables() {
        return tables;
    }

    public Optional<AdvisedTable> table(long id) {
        return Optional.ofNullable(tablesById.get(id));
    }

    /** Empty if the footprint does not account for the files outside its tables. */
    public List<AdvisedFolder> folders() {
        return folders;
    }

    public List<AdvisedModel> models() {
        return bindings.models();
    }

    public List<Gap> gaps() {
        return gaps;
    }

    /** Whether no table was looked for at this path of an item. */
    public boolean wasNotSearched(@Nullable String item, String path) {
        return unlisted.hide(List.of(item + "/" + path));
    }

    /** Whether some table's id is unknown, so that a search for the original of a copy may miss it. */
    public boolean lacksTableIds() {
        return lacksTableIds;
    }

    public Links links() {
        return links;
    }

    public List<String> warnings() {
        return warnings;
    }

    public @Nullable Long collectedAt() {
        return measures.collectionInfo().collectedAt();
    }

    /** No table was listed before this time. */
    public @Nullable Long startedAt() {
        return measures.collectionInfo().startedAt();
    }

    public boolean isObfuscated() {
        return isObfuscated;
    }

    public RuleSettings ruleSettings() {
        return ruleSettings;
    }

    public Prices prices() {
        return settings.prices();
    }

    /** The capacity of the settings, or else that of the workspace. */
    public @Nullable Sku sku() {
        return Optional.ofNullable(settings.sku())
                .or(() -> fabricWorkspace().flatMap(row -> Sku.find(row.get(WorkspaceFields.SKU))))
                .orElse(null);
    }

    /** Whether Fabric answered every search for models, so that a table without a binding serves none. */
    public boolean hasAllModels() {
        return fabricWorkspace()
                .map(row -> row.get(WorkspaceFields.HAS_ALL_MODELS))
                .orElse(false);
    }

    /** Whether Fabric was asked for something that it did not tell. */
    public boolean lacksContext() {
        return !measures.summary().rows(NoteFields.SCHEMA).isEmpty();
    }

    /** The name of a table of any source, with its team. */
    public FindingSubject nameOf(SourceLinks.LinkedTable table) {
        String team = teams().teamOf(table.workspace(), table.source(), table.label());
        return new FindingSubject(
                FindingSubject.Kind.TABLE,
                null,
                table.label(),
                table.source(),
                table.workspace(),
                team,
                table.location(),
                table.tableUuid());
    }

    /** Those of the names that are not this team's under today's settings, whenever they were mentioned. */
    public List<String> namesOutside(String team, Map<String, FindingSubject> mentioned) {
        return mentioned.entrySet().stream()
                .filter(name -> !teamOf(name.getValue()).equals(team))
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
    }

    FindingSubject name(
            FindingSubject.Kind kind,
            @Nullable Long tableId,
            @Nullable String item,
            String label,
            @Nullable String location,
            @Nullable String tableUuid) {
        String team = teams().teamOf(workspace, Objects.requireNonNullElse(item, ""), label);
        return new FindingSubject(kind, tableId, label, item, workspace, team, location, tableUuid);
    }

    public String workspace() {
        return workspace;
    }

    Teams teams() {
        return settings.teams();
    }

    @Nullable
    Sku configuredSku() {
        return settings.sku();
    }

    ModelBindings bindings() {
        return bindings;
    }

    private String teamOf(FindingSubject name) {
        return name.kind() == FindingSubject.Kind.MODEL
                ? teams().teamOf(name.workspace(), name.label(), "")
                : teams().teamOf(name.workspace(), Objects.requireNonNullElse(name.source(), ""), name.label());
    }

    private Optional<Row> fabricWorkspace() {
        return measures.summary().rows(WorkspaceFields.SCHEMA).stream().findFirst();
    }
}
