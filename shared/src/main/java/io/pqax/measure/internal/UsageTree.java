package io.pqax.measure.internal;

import io.pqax.format.Row;
import io.pqax.format.fields.SourceFields;
import io.pqax.format.fields.TableFields;
import io.pqax.measure.MeasuredTable;
import io.pqax.measure.Measures;
import io.pqax.measure.Prices;
import io.pqax.measure.Teams;
import io.pqax.measure.Usage;
import io.pqax.measure.UsageTotal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Arranges a footprint's tables and folders under their items. */
public final class UsageTree {
    private final Measures measures;
    private final Prices prices;
    private final Teams teams;
    private final String workspace;

    public UsageTree(Measures measures, Prices prices, Teams teams) {
        this.measures = measures;
        this.prices = prices;
        this.teams = teams;
        this.workspace = measures.workspace();
    }

    public Usage workspace() {
        Map<Long, List<Usage>> contents = new HashMap<>();
        for (MeasuredTable table : measures.tables()) {
            contents.computeIfAbsent(table.row().getLong(TableFields.SOURCE), id -> new ArrayList<>())
                    .add(table(table));
        }
        List<Usage> items = new ArrayList<>();
        for (Row source : measures.summary().rows(SourceFields.SCHEMA)) {
            items.add(item(source, Objects.requireNonNullElse(contents.remove(source.id()), List.of())));
        }
        // The format allows a table without a source.
        contents.values().forEach(tables -> items.add(item(null, tables)));
        return leaf(Usage.Kind.WORKSPACE, "", workspace, null, "", UsageTotal.NOT_LISTED)
                .withChildren(items);
    }

    private Usage item(@Nullable Row source, List<Usage> contents) {
        String name = source == null ? "" : source.getOr(SourceFields.NAME, "");
        return leaf(Usage.Kind.ITEM, name, name, source, "", UsageTotal.NONE).withChildren(contents);
    }

    private Usage table(MeasuredTable table) {
        String item = Objects.requireNonNullElse(table.place().sourceName(), "");
        return leaf(Usage.Kind.TABLE, item, table.label(), table.row(), table.label(), TableClasses.of(table, prices));
    }

    private Usage leaf(Usage.Kind kind, String item, String name, @Nullable Row row, String label, UsageTotal own) {
        return new Usage(kind, workspace, item, name, row, teams.teamOf(workspace, item, label), own, own, List.of());
    }
}
