package io.pqax.job;

import io.pqax.collect.Selection;
import io.pqax.format.FootprintReader;
import io.pqax.format.Row;
import io.pqax.format.fields.SourceFields;
import io.pqax.format.fields.own.WorkspaceFields;
import io.pqax.internal.Json;
import io.pqax.storage.internal.OwnFiles;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a workspace's history when its target's name changes, as it does when the workspace is renamed or given by id.
 * Nothing is moved: a record for each workspace id names the folder in which it last landed, and a new folder continues
 * from that one.
 */
final class Lineage {
    private static final String RECORDS = "_workspaces/";

    record LastFolder(String folder) {}

    private Lineage() {}

    static @Nullable String workspaceId(FootprintReader footprint) {
        return workspace(footprint)
                .map(row -> row.get(WorkspaceFields.WORKSPACE_ID))
                .orElse(null);
    }

    /** Links the history to the one that this footprint continues, and returns that one. */
    static Optional<History> follow(History history, Target target, FootprintReader footprint, long time) {
        Row workspace = workspace(footprint).orElse(null);
        if (workspace == null) {
            return Optional.empty();
        }
        String id = workspace.getOr(WorkspaceFields.WORKSPACE_ID, "");
        String record = RECORDS + OwnFiles.nameFor(id, scope(target, footprint));
        Optional<String> recorded =
                OwnFiles.findJson(history.root(), record, LastFolder.class).map(LastFolder::folder);
        if (recorded.filter(history.folder()::equals).isPresent()) {
            return Optional.empty();
        }
        Optional<History> former = recorded.or(() -> Stream.of(workspace.getOr(WorkspaceFields.NAME, id), id)
                        .filter(Target::isOneName)
                        .map(target::nameIfSpelled)
                        .filter(folder -> !folder.equals(history.folder()))
                        .filter(folder -> !OwnFiles.list(history.root(), folder).isEmpty())
                        .findFirst())
                .map(folder -> new History(history.root(), folder));
        if (former.isPresent()) {
            history.continueFrom(former.get(), time);
        } else if (history.latest()
                .filter(night -> night.isOfAnotherWorkspace(id))
                .isPresent()) {
            history.startAfresh(history.folder() + "@" + id);
        }
        history.root().put(record, Json.bytes(new LastFolder(history.folder())));
        return former;
    }

    /** Two targets may take different parts of one workspace, and each has a history of its own. */
    private static Object scope(Target target, FootprintReader footprint) {
        if (target.givenName() != null) {
            return target.givenName();
        }
        List<String> items = target.source().items().isEmpty()
                ? List.of()
                : footprint.summary().rows(SourceFields.SCHEMA).stream()
                        .map(item -> item.getOr(SourceFields.ITEM_ID, item.getOr(SourceFields.NAME, "")))
                        .sorted()
                        .toList();
        Selection selection = target.options().selection();
        return List.of(items, selection.include(), selection.exclude());
    }

    private static Optional<Row> workspace(FootprintReader footprint) {
        return footprint.summary().rows(WorkspaceFields.SCHEMA).stream().findFirst();
    }
}
