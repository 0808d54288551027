package io.pqax.fabric.internal.context;

import io.pqax.fabric.internal.api.FabricItem;
import io.pqax.fabric.internal.api.ListedShortcut;
import io.pqax.fabric.internal.api.OneLakePath;
import io.pqax.fabric.internal.context.CollectedItems.CollectedItem;
import io.pqax.fabric.internal.context.ItemGraph.Chain;
import io.pqax.format.Row;
import io.pqax.format.RowSet;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.own.ShortcutFields;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Records the shortcuts that lie in the collected items or lead to them, and where each table that is one leads. */
public record ShortcutRows(CollectedItems collected, ItemGraph graph, String oneLakeHost, UnaryOperator<String> mask) {
    public void addTo(RowSet summary) {
        for (FabricItem item : graph.items(each -> graph.knowsShortcutsOf(each.id()))) {
            graph.shortcutsOf(item.id()).forEach(shortcut -> add(summary, item, shortcut));
            collected.find(item.id()).ifPresent(this::markTables);
        }
    }

    private void add(RowSet summary, FabricItem item, ListedShortcut shortcut) {
        List<OneLakePath> places = graph.follow(new OneLakePath(item.workspaceId(), item.id(), shortcut.path()))
                .places();
        List<OneLakePath> targets = places.subList(1, places.size());
        Optional<CollectedItem> holder = collected.find(item.id());
        if (holder.isEmpty()
                && targets.stream()
                        .allMatch(target -> collected.find(target.itemId()).isEmpty())) {
            return;
        }
        List<Long> tables = targets.stream()
                .flatMap(target -> collected.tablesTouching(target).stream())
                .map(Row::id)
                .distinct()
                .toList();
        summary.add(ShortcutFields.SCHEMA)
                .set(
                        ShortcutFields.SOURCE,
                        holder.map(each -> each.source().id()).orElse(null))
                .set(ShortcutFields.WORKSPACE_NAME, graph.workspaceName(item.workspaceId()))
                .set(ShortcutFields.ITEM_ID, item.id())
                .set(ShortcutFields.ITEM_NAME, item.name())
                .set(ShortcutFields.PATH, mask.apply(shortcut.path()))
                .set(ShortcutFields.TARGET_TYPE, shortcut.targetType().isEmpty() ? null : shortcut.targetType())
                .set(ShortcutFields.TARGET, shown(shortcut.oneLake(), shortcut.url()))
                .set(ShortcutFields.TARGET_TABLES, tables.isEmpty() ? null : tables);
    }

    private void markTables(CollectedItem holder) {
        FabricItem item = holder.item();
        holder.tables().forEach((path, table) -> {
            Chain chain = graph.follow(new OneLakePath(item.workspaceId(), item.id(), path));
            if (chain.startsAtShortcut()) {
                int last = chain.places().size() - 1;
                table.set(TableFields.IS_SHORTCUT, true)
                        .set(
                                TableFields.SHORTCUT_TARGET,
                                shown(last > 0 ? chain.places().get(last) : null, chain.url()));
            }
        });
    }

    private @Nullable String shown(@Nullable OneLakePath place, @Nullable String url) {
        String location = url != null || place == null ? url : place.location(oneLakeHost);
        return location == null ? null : mask.apply(location);
    }
}
