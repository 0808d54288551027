package io.pqax.advice.internal.subject;

import io.pqax.advice.SourceLinks;
import io.pqax.format.Row;
import io.pqax.format.Rows;
import io.pqax.format.fields.ModelBindingFields;
import io.pqax.format.fields.SourceFields;
import io.pqax.format.fields.TableBindingFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.ItemKind;
import io.pqax.format.fields.labels.TableFormat;
import io.pqax.measure.MeasuredTable;
import io.pqax.measure.Measures;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds copies, clones and models across sources, each in one look-up. */
public final class Links {
    /** The original is where its metadata says it is, and was written last. A copy's name tends to be the longer. */
    private static final Comparator<SourceLinks.LinkedTable> ORIGINAL_FIRST = Comparator.comparing(
                    SourceLinks.LinkedTable::isRelocated)
            .thenComparing(SourceLinks.LinkedTable::lastWriteAt, Comparator.nullsLast(Comparator.reverseOrder()))
            .thenComparingInt(table -> table.fullName().length())
            .thenComparing(SourceLinks.LinkedTable::fullName)
            .thenComparing(SourceLinks.LinkedTable::location);

    private final SourceLinks own;
    private final Map<String, SourceLinks.LinkedTable> originals = new HashMap<>();
    private final Map<String, List<SourceLinks.LinkedTable>> clonesByFolder = new HashMap<>();
    private final Map<String, SourceLinks.LinkedModel> modelsHere = new HashMap<>();
    private final Map<String, List<SourceLinks.LinkedModel>> modelsElsewhere = new HashMap<>();
    private final Map<String, Set<String>> locationsInScope = new HashMap<>();

    private final FolderNeeds needs;

    Links(Measures measures, List<SourceLinks> others) {
        this.needs = new FolderNeeds(measures);
        this.own = of(measures, needs);
        own.models().forEach(model -> modelsHere.put(model.key(), model));
        addIdentities(own);
        for (SourceLinks other : others.stream().map(own.relevance()).toList()) {
            addIdentities(other);
            addClones(other.tables());
            other.models()
                    .forEach(model -> modelsElsewhere
                            .computeIfAbsent(model.key(), key -> new ArrayList<>())
                            .add(model));
        }
    }

    public static SourceLinks of(Measures measures) {
        return of(measures, new FolderNeeds(measures));
    }

    private static SourceLinks of(Measures measures, FolderNeeds needs) {
        Map<Long, Row> tables = new HashMap<>();
        measures.tables().forEach(table -> tables.put(table.row().id(), table.row()));
        Map<Long, List<Row>> bindings =
                Measures.group(measures.summary().rows(TableBindingFields.SCHEMA), TableBindingFields.MODEL_BINDING);
        String workspace = measures.workspace();
        return new SourceLinks(
                scope(measures),
                measures.tables().stream()
                        .filter(table -> TableFormat.DELTA.isFormatOf(table.row())
                                || TableFormat.ICEBERG.isFormatOf(table.row()))
                        .map(table -> link(table, workspace, needs))
                        .toList(),
                measures.summary().rows(ModelBindingFields.SCHEMA).stream()
                        .map(model -> link(model, bindings.getOrDefault(model.id(), List.of()), tables))
                        .toList());
    }

    /** The table's location by Fabric's ids if they are known, because those outlast a rename and need no escaping. */
    static @Nullable String address(Row table) {
        String byIds = table.get(TableFields.ID_LOCATION);
        return byIds != null ? byIds : table.get(TableFields.LOCATION);
    }

    public String scope() {
        return own.scope();
    }

    /** The table of which this one is a copy; null if it is the original or the only one with its id. */
    public SourceLinks.@Nullable LinkedTable originalOf(AdvisedTable table) {
        SourceLinks.LinkedTable original = originals.get(identity(table.measured()));
        return original == null || original.location().equals(table.name().location()) ? null : original;
    }

    /** Whether its id alone would not tell it from the other tables of its workspace. */
    public boolean needsPlaceForIdentity(AdvisedTable table) {
        String uuid = identity(table.measured());
        return uuid == null
                || (originalOf(table) != null
                        && locationsInScope.getOrDefault(uuid, Set.of()).size() > 1);
    }

    /** The keys of the other folders in which this table needs files. */
    public List<String> needsOf(AdvisedTable table) {
        return needs.of(table.facts());
    }

    public void addClones(List<SourceLinks.LinkedTable> tables) {
        for (SourceLinks.LinkedTable clone : tables) {
            clone.needsFolders()
                    .forEach(folder -> clonesByFolder
                            .computeIfAbsent(folder, key -> new ArrayList<>())
                            .add(clone));
        }
    }

    /** The tables of other sources or of earlier nights that may need files in this one's folder, live or dead. */
    public List<SourceLinks.LinkedTable> clonesOf(AdvisedTable table) {
        return FolderNeeds.keysOf(table.facts()).stream()
                .flatMap(key -> clonesByFolder.getOrDefault(key, List.of()).stream())
                .filter(clone -> !clone.location().equals(table.name().location()))
                .distinct()
                .toList();
    }

    SourceLinks.LinkedModel modelHere(Row model) {
        return Objects.requireNonNull(modelsHere.get(key(model)));
    }

    List<SourceLinks.LinkedModel> modelElsewhere(String key) {
        return modelsElsewhere.getOrDefault(key, List.of());
    }

    private void addIdentities(SourceLinks source) {
        for (SourceLinks.LinkedTable table : source.tables()) {
            String uuid = table.tableUuid();
            if (uuid != null) {
                originals.merge(uuid, table, (one, other) -> ORIGINAL_FIRST.compare(one, other) <= 0 ? one : other);
                if (source.scope().equals(own.scope())) {
                    locationsInScope
                            .computeIfAbsent(uuid, key -> new HashSet<>())
                            .add(table.location());
                }
            }
        }
    }

    private static SourceLinks.LinkedTable link(MeasuredTable table, String workspace, FolderNeeds needs) {
        Row row = table.row();
        return new SourceLinks.LinkedTable(
                workspace,
                Objects.requireNonNullElse(table.place().sourceName(), ""),
                table.label(),
                Objects.requireNonNullElse(address(row), ""),
                identity(table),
                row.get(TableFields.LAST_WRITE_AT),
                !row.getOr(TableFields.IS_AT_RECORDED_LOCATION, true),
                FolderNeeds.keysOf(row),
                needs.of(row),
                false);
    }

    /** A shortcut or a shared table has the id of its target, and is no copy of it. */
    private static @Nullable String identity(MeasuredTable table) {
        boolean isElsewhere = table.row().getOr(TableFields.IS_SHORTCUT, false)
                || ItemKind.of(table.row(), table.source()) == ItemKind.SHARE;
        return isElsewhere ? null : table.row().get(TableFields.TABLE_ID);
    }

    /** A table that a model reads under two names is counted twice, as the model counts it, and stored once. */
    private static SourceLinks.LinkedModel link(Row model, List<Row> bindings, Map<Long, Row> tables) {
        List<Row> measured = bindings.stream()
                .map(binding -> tables.get(binding.getLong(TableBindingFields.TABLE)))
                .filter(table -> table != null && table.getLong(TableFields.FILE_SIZE) >= 0)
                .toList();
        long size = measured.stream()
                .distinct()
                .mapToLong(table -> table.getLong(TableFields.FILE_SIZE))
                .sum();
        return new SourceLinks.LinkedModel(key(model), measured.size(), size);
    }

    private static String key(Row model) {
        return model.getOr(
                ModelBindingFields.MODEL_ID,
                model.getOr(ModelBindingFields.SERVER_NAME, "") + "/" + model.get(ModelBindingFields.MODEL_NAME));
    }

    private static String scope(Measures measures) {
        Rows items = measures.summary().rows(SourceFields.SCHEMA);
        String id = measures.workspaceId();
        if (id != null || items.isEmpty()) {
            return Objects.requireNonNullElse(id, "");
        }
        Row first = items.row(0);
        String location = first.getOr(SourceFields.LOCATION, first.getOr(SourceFields.NAME, ""));
        boolean isInWorkspace = ItemKind.ofLabel(first.get(SourceFields.KIND))
                .filter(kind -> kind != ItemKind.STORAGE && kind != ItemKind.SHARE)
                .isPresent();
        return isInWorkspace ? location.replaceFirst("[/\\\\][^/\\\\]*$", "") : location;
    }
}
