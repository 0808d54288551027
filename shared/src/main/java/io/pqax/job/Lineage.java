package io.pqax.job;

import io.pqax.collect.Selection;
import io.pqax.format.FootprintReader;
import io.pqax.format.Row;
import io.pqax.format.fields.SourceFields;
import io.pqax.format.fields.own.WorkspaceFields;
import io.pqax.internal.Json;
import io.pqax.job.History.FormerFolders;
import io.pqax.storage.internal.OwnFiles;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a workspace's history when its target's name changes, as it does when the workspace is renamed or given by id.
 * Nothing is moved: a record for each workspace id names the folder in which it last landed, and a new folder continues
 * from that one.
 */
final class Lineage {
    private static final String RECORDS = "_workspaces/";

    /** It repeats what the folder says of its past, because another workspace may take over the folder. */
    record Trail(String folder, FormerFolders past) {}

    private Lineage() {}

    static @Nullable String workspaceId(FootprintReader footprint) {
        return workspace(footprint)
                .map(row -> row.get(WorkspaceFields.WORKSPACE_ID))
                .orElse(null);
    }

    /**
     * Links the history to the one that this footprint continues.
     *
     * @param finish lands what is left over in that one, before it is closed
     */
    static void follow(History history, Target target, FootprintReader footprint, Consumer<History> finish) {
        Row workspace = workspace(footprint).orElse(null);
        if (workspace == null) {
            return;
        }
        String id = workspace.getOr(WorkspaceFields.WORKSPACE_ID, "");
        String record = RECORDS + OwnFiles.nameFor(id, scope(target, footprint));
        Optional<Trail> recorded = OwnFiles.findJson(history.root(), record, Trail.class);
        if (recorded.map(Trail::folder).filter(history.folder()::equals).isPresent()) {
            // Another workspace may have had the folder in between.
            if (!history.formerFolders().equals(recorded.orElseThrow().past)) {
                history.continueFrom(recorded.orElseThrow().past);
            }
            return;
        }
        Trail former = recorded.or(() -> underAnotherSpelling(history, target, workspace))
                .orElse(null);
        FormerFolders past = FormerFolders.none(history.folder());
        if (former != null) {
            History left = new History(history.root(), former.folder);
            finish.accept(left);
            past = former.past.and(former.folder, endOfOwnNights(left, id));
            history.continueFrom(past);
        } else if (isTakenByAnother(history, id)) {
            past = FormerFolders.none(history.folder() + "@" + id);
            history.continueFrom(past);
        }
        history.root().put(record, Json.bytes(new Trail(history.folder(), past)));
    }

    private static Optional<Trail> underAnotherSpelling(History history, Target target, Row workspace) {
        String id = workspace.getOr(WorkspaceFields.WORKSPACE_ID, "");
        return Stream.of(workspace.getOr(WorkspaceFields.NAME, id), id)
                .filter(Target::isOneName)
                .map(target::nameIfSpelled)
                .filter(folder -> !folder.equals(history.folder()))
                .filter(folder -> !OwnFiles.list(history.root(), folder).isEmpty())
                .filter(folder -> !isTakenByAnother(new History(history.root(), folder), id))
                .findFirst()
                .map(folder -> new Trail(folder, FormerFolders.none(folder)));
    }

    private static boolean isTakenByAnother(History history, String id) {
        return history.latest().filter(night -> night.isOfAnotherWorkspace(id)).isPresent();
    }

    /** Not tonight's time: the workspace that takes over the old name may have been collected before this one. */
    private static long endOfOwnNights(History left, String id) {
        return left.ownNights().stream()
                .sorted(StoredNight.BY_TIME.reversed())
                .filter(night -> !night.isOfAnotherWorkspace(id))
                .findFirst()
                .map(night -> night.collectedAt() + 1)
                .orElse(0L);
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
