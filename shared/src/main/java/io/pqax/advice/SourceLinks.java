package io.pqax.advice;

import io.pqax.advice.internal.subject.Links;
import io.pqax.format.FootprintReader;
import io.pqax.measure.Measures;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the advice for other sources needs to know of this one: the tables that they may hold copies of, the clones that
 * may need their files, and the models that may read their tables too. Store it as JSON.
 *
 * @param scope the workspace's id, or else the location of the workspace or folder
 */
public record SourceLinks(String scope, List<LinkedTable> tables, List<LinkedModel> models) {
    /**
     * A Delta or Iceberg table.
     *
     * @param tableUuid null also where the same id would not mean a copy, as for a shortcut
     * @param folderKeys the keys by which a clone may know its folder
     * @param needsFolders keys of the other folders in which it needs files
     * @param isUnseen it was a clone when it was last read, and the newest footprint does not show what became of it
     */
    public record LinkedTable(
            String workspace,
            String source,
            String label,
            String location,
            @Nullable String tableUuid,
            @Nullable Long lastWriteAt,
            boolean isRelocated,
            List<String> folderKeys,
            List<String> needsFolders,
            boolean isUnseen) {

        public String fullName() {
            return workspace + "/" + source + "/" + label;
        }
    }

    /**
     * The part of a model's tables that lies in one source.
     *
     * @param key the model's id, or else its name
     * @param tableCount the model's tables that are bound there, and measured
     */
    public record LinkedModel(String key, int tableCount, long size) {}

    public static SourceLinks of(FootprintReader footprint) {
        return of(Measures.ofSummary(footprint));
    }

    public static SourceLinks of(Measures measures) {
        return Links.of(measures);
    }

    /** With the clones that the advice for the same footprint knows only from earlier nights. */
    public SourceLinks withUnseenClones(AdviceMemory memory) {
        return new SourceLinks(
                scope,
                Stream.concat(tables.stream(), memory.unseenClones().stream()).toList(),
                models);
    }

    /** With the ids that the tables which could not be read had before, so that their copies stay copies. */
    public SourceLinks withUnreadTables(SourceLinks earlier, Set<String> unreadLocations) {
        Set<String> unknown = new HashSet<>(unreadLocations);
        tables.stream().filter(table -> table.tableUuid != null).forEach(table -> unknown.remove(table.location));
        // The advice's memory says which clones are still there.
        Stream<LinkedTable> unread = earlier.tables.stream()
                .filter(table -> table.tableUuid != null && table.needsFolders.isEmpty())
                .filter(table -> unknown.contains(table.location));
        return new SourceLinks(scope, Stream.concat(tables.stream(), unread).toList(), models);
    }

    /** Only its clones, for the advice on a part of the same source. */
    public SourceLinks clones() {
        return new SourceLinks(
                scope,
                tables.stream().filter(table -> !table.needsFolders.isEmpty()).toList(),
                List.of());
    }

    /** Cuts other sources' links down to what can change this one's advice. While that stays equal, so does the advice. */
    public UnaryOperator<SourceLinks> relevance() {
        Set<String> keys = new HashSet<>();
        for (LinkedTable table : tables) {
            keys.add(table.tableUuid);
            keys.addAll(table.folderKeys);
        }
        models.forEach(model -> keys.add(model.key));
        keys.remove(null);
        return other -> other.onlyWith(keys);
    }

    private SourceLinks onlyWith(Set<String> keys) {
        return new SourceLinks(
                scope,
                tables.stream()
                        .filter(table ->
                                keys.contains(table.tableUuid) || !Collections.disjoint(keys, table.needsFolders))
                        .toList(),
                models.stream().filter(model -> keys.contains(model.key)).toList());
    }
}
