package io.pqax.estate.internal;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.pqax.measure.UsageTotal;
import io.pqax.measure.internal.Figures;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table or a folder, with its own bytes and not those of the folders below it.
 *
 * @param table null for a folder
 * @param hasSmallFolders its bytes include subfolders that were too small for a row of their own
 * @param problem why some or all of it is unknown
 * @param isRead enough of it was read to compare it with another night
 */
public record Holding(
        HoldingAddress address,
        String team,
        UsageTotal usage,
        @Nullable TableFigures table,
        boolean hasSmallFolders,
        @Nullable String problem,
        boolean isRead,
        HoldingLinks links,
        Movement movement) {

    /**
     * What finds a holding again on the next night.
     *
     * @param itemKey the id of its item, or else the location; empty if neither is known
     * @param name a table's label, or a folder's path within its item
     * @param paths as an issue of the collection would spell the place
     */
    public record HoldingAddress(
            String item,
            @Nullable String itemKind,
            String itemKey,
            String name,
            @Nullable String tableUuid,
            List<String> paths) {}

    /**
     * The figures of a table beyond its stored bytes. Null is unknown.
     *
     * @param rowId the id of its row in tonight's footprint, if it has one
     * @param isListed its folder was listed, so that its dead files are known
     */
    public record TableFigures(
            @Nullable Long rowId,
            @Nullable String snapshotId,
            @Nullable Long files,
            @Nullable Long rows,
            @Nullable Long liveSize,
            @Nullable Long totalSize,
            @Nullable Long wasteSize,
            boolean isListed) {
        static final TableFigures UNKNOWN = new TableFigures(null, null, null, null, null, null, null, false);
    }

    /**
     * What ties a table to others.
     *
     * @param shortcutTarget the location of the table that it is a shortcut to
     * @param countedAt for a shortcut, where its bytes are stored and counted
     */
    public record HoldingLinks(
            @Nullable String location,
            @Nullable String shortcutTarget,
            @Nullable Mention countedAt,
            List<Mention> dependents) {
        public static final HoldingLinks NONE = new HoldingLinks(null, null, null, List.of());
    }

    /** Names a table, shortcut or model, with the team that may see the name. */
    public record Mention(String name, String team) {}

    /**
     * How the stored bytes moved.
     *
     * @param change since the night before; null if it is not known
     * @param history the stored bytes on the most recent nights, up to tonight; null where they are not known
     */
    public record Movement(Kind kind, @Nullable Long change, List<@Nullable Long> history) {
        public static final Movement FIRST = new Movement(Kind.FIRST, null, List.of());

        public enum Kind {
            /** There is no night before. */
            FIRST,
            KEPT,
            ADDED,
            GONE,
            /** It was not read on one of the two nights. */
            NOT_COMPARED,
            /** It had no row of its own on the night before, so its change is part of a folder above it. */
            SURFACED
        }
    }

    /** One folder that stands for several holdings of one team in one item. */
    public static Holding sumOf(List<Holding> some) {
        Holding first = some.get(0);
        if (some.size() == 1) {
            return first;
        }
        String name = "(" + Figures.count(some.size()) + " smaller tables and folders)";
        return new Holding(
                new HoldingAddress(first.item(), null, "", name, null, List.of()),
                first.team,
                some.stream().map(Holding::usage).reduce(UsageTotal.NONE, UsageTotal::plus),
                null,
                true,
                null,
                true,
                HoldingLinks.NONE,
                new Movement(Movement.Kind.KEPT, Known.sum(some, each -> each.movement.change), List.of()));
    }

    @JsonIgnore
    public boolean isFolder() {
        return table == null;
    }

    /** False also for a table that is known only from an earlier night. */
    @JsonIgnore
    public boolean isTableOfTonight() {
        return table != null && table.rowId != null;
    }

    public String item() {
        return address.item();
    }

    public String name() {
        return address.name();
    }

    public @Nullable Long storedSize() {
        return usage.isUnknown() ? null : usage.storedSize();
    }

    public String nameWithItem() {
        return item().isEmpty() || name().isEmpty() ? item() + name() : item() + "/" + name();
    }

    public Holding with(Movement newMovement) {
        return new Holding(address, team, usage, table, hasSmallFolders, problem, isRead, links, newMovement);
    }

    Holding with(HoldingLinks newLinks) {
        return new Holding(address, team, usage, table, hasSmallFolders, problem, isRead, newLinks, movement);
    }

    /** A shortcut whose bytes are counted at another table. */
    Holding countedAt(Mention target) {
        HoldingLinks counted = new HoldingLinks(links.location, links.shortcutTarget, target, links.dependents);
        TableFigures figures = table == null
                ? null
                : new TableFigures(table.rowId, table.snapshotId, null, null, null, null, null, table.isListed);
        return new Holding(address, team, UsageTotal.NONE, figures, false, problem, isRead, counted, Movement.FIRST);
    }

    /** A holding of an earlier night that lies where tonight's collection could not look. */
    Holding unseen() {
        String why = "The item or folder that holds it could not be listed.";
        TableFigures figures = table == null ? null : TableFigures.UNKNOWN;
        return new Holding(address, team, UsageTotal.NOT_LISTED, figures, false, why, false, links, movement);
    }
}
