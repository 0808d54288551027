package io.pqax.estate.internal;

import io.pqax.advice.Advice;
import io.pqax.advice.AdviceSettings;
import io.pqax.advice.ModelLoad;
import io.pqax.advice.Verdict;
import io.pqax.estate.internal.Holding.HoldingAddress;
import io.pqax.estate.internal.Holding.HoldingLinks;
import io.pqax.estate.internal.Holding.Mention;
import io.pqax.estate.internal.Holding.Movement;
import io.pqax.estate.internal.Holding.TableFigures;
import io.pqax.format.Field;
import io.pqax.format.Row;
import io.pqax.format.fields.IssueFields;
import io.pqax.format.fields.SourceFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.own.FolderFields;
import io.pqax.format.fields.own.ShortcutFields;
import io.pqax.measure.MeasuredTable;
import io.pqax.measure.Measures;
import io.pqax.measure.TableMeasureFields;
import io.pqax.measure.Teams;
import io.pqax.measure.UnlistedPlaces;
import io.pqax.measure.Usage;
import io.pqax.measure.internal.NanMath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes the tables and folders of one footprint out of its usage, its measures and its advice. */
public final class Holdings {
    private final Measures measures;
    private final Advice advice;
    private final Map<Long, List<Mention>> dependents = new HashMap<>();

    private Holdings(Measures measures, Advice advice) {
        this.measures = measures;
        this.advice = advice;
    }

    public static List<Holding> of(Measures measures, AdviceSettings settings, Advice advice) {
        Holdings holdings = new Holdings(measures, advice);
        holdings.findDependents(settings.teams());
        return holdings.of(Usage.of(measures, settings.prices(), settings.teams()));
    }

    static Mention shortcut(String workspace, String item, String label, String team) {
        return new Mention("The shortcut " + workspace + "/" + item + "/" + label, team);
    }

    private void findDependents(Teams teams) {
        for (Row shortcut : measures.summary().rows(ShortcutFields.SCHEMA)) {
            String workspace = shortcut.getOr(ShortcutFields.WORKSPACE_NAME, "?");
            String item = shortcut.getOr(ShortcutFields.ITEM_NAME, "?");
            String path = shortcut.getOr(ShortcutFields.PATH, "");
            String label = path.startsWith("Tables/") ? path.substring(7).replace('/', '.') : path;
            Mention mention = shortcut(workspace, item, label, teams.teamOf(workspace, item, label));
            shortcut.getOr(ShortcutFields.TARGET_TABLES, List.of()).forEach(table -> depends(table, mention));
        }
        for (ModelLoad model : advice.models()) {
            Mention mention = new Mention("The semantic model " + model.name(), model.team());
            model.tables().forEach(table -> depends(table.tableId(), mention));
        }
    }

    private void depends(long table, Mention dependent) {
        dependents.computeIfAbsent(table, id -> new ArrayList<>()).add(dependent);
    }

    private List<Holding> of(Usage workspace) {
        List<Holding> holdings = new ArrayList<>();
        for (Usage item : workspace.children()) {
            for (Usage node : item.nodes()) {
                Row row = node.row();
                if (node.kind() == Usage.Kind.TABLE && row != null) {
                    holdings.add(table(node, item.row(), row.index()));
                } else if (node.kind() == Usage.Kind.FOLDER) {
                    holdings.add(folder(node, item.row()));
                }
            }
        }
        return holdings;
    }

    private Holding folder(Usage node, @Nullable Row source) {
        String path = node.name();
        Row row = node.row();
        boolean hasSmallFolders = row != null && row.getOr(FolderFields.SMALL_FOLDER_COUNT, 0L) > 0;
        boolean isWhole = !node.own().isAtLeast();
        return new Holding(
                address(node, source, path, null, List.of(path.isEmpty() ? node.item() : node.item() + "/" + path)),
                node.team(),
                node.own(),
                null,
                hasSmallFolders,
                isWhole ? null : "Some or all of it could not be listed.",
                isWhole,
                HoldingLinks.NONE,
                Movement.FIRST);
    }

    private Holding table(Usage node, @Nullable Row source, int index) {
        MeasuredTable table = measures.tables().get(index);
        Row row = table.row();
        boolean isRead = !table.isUnread() && !node.own().isAtLeast();
        String location = row.get(TableFields.ID_LOCATION);
        Holding holding = new Holding(
                address(node, source, node.name(), row.get(TableFields.TABLE_ID), UnlistedPlaces.pathsOf(table)),
                node.team(),
                node.own(),
                figuresOf(table),
                false,
                problemOf(table, advice.verdicts().get(index), isRead),
                isRead,
                new HoldingLinks(
                        location != null ? location : row.get(TableFields.LOCATION),
                        row.get(TableFields.SHORTCUT_TARGET),
                        null,
                        dependents.getOrDefault(row.id(), List.of())),
                Movement.FIRST);
        boolean isShortcut = table.isCountedElsewhere() || row.getOr(TableFields.IS_SHORTCUT, false);
        return isShortcut ? holding.countedAt(new Mention("the place that it leads to", node.team())) : holding;
    }

    private static HoldingAddress address(
            Usage node, @Nullable Row source, String name, @Nullable String tableUuid, List<String> paths) {
        String kind = source == null ? null : source.get(SourceFields.KIND);
        String key = source == null ? "" : source.getOr(SourceFields.ITEM_ID, source.getOr(SourceFields.LOCATION, ""));
        return new HoldingAddress(node.item(), kind, key, name, tableUuid, paths);
    }

    private static TableFigures figuresOf(MeasuredTable table) {
        return new TableFigures(
                table.row().id(),
                table.row().get(TableFields.SNAPSHOT_ID),
                whole(table, TableMeasureFields.FILE_COUNT),
                whole(table, TableMeasureFields.ROW_COUNT),
                whole(table, TableMeasureFields.FILE_SIZE),
                table.isRead() ? whole(table, TableMeasureFields.TOTAL) : null,
                table.isRead() ? whole(table, TableMeasureFields.WASTE) : null,
                table.measures().getOr(TableMeasureFields.LISTED, false));
    }

    private static @Nullable Long whole(MeasuredTable table, Field<? extends Number> measure) {
        return NanMath.integer(table.term(measure));
    }

    /** The message of the issue that is to blame, which says more than its code; or else advice's reason. */
    private static @Nullable String problemOf(MeasuredTable table, Verdict verdict, boolean isRead) {
        if (isRead && verdict.kind() != Verdict.Kind.UNKNOWN) {
            return null;
        }
        String reason = Objects.requireNonNullElse(isRead ? verdict.reason() : null, "It could not be read.");
        return table.issues().stream()
                .filter(issue -> !isRead || reason.contains(issue.getOr(IssueFields.CODE, "")))
                .map(issue -> issue.get(IssueFields.MESSAGE))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(reason);
    }
}
