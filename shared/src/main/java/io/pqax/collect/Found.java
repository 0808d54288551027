package io.pqax.collect;

import io.pqax.snapshot.Issue;
import io.pqax.snapshot.IssueCode;
import java.util.List;

/** What a search found: tables, and issues for what it passed over. */
record Found(List<TableRef> tables, List<Issue> issues) {
    static final Found NOTHING = new Found(List.of(), List.of());

    static Found table(TableRef table) {
        return new Found(List.of(table), List.of());
    }

    static Found passedOver(TableRef folder, IssueCode code, String message) {
        String path = folder.item().name() + "/" + (folder.folder().isEmpty() ? "" : folder.folder() + "/");
        return new Found(List.of(), List.of(new Issue(code, path, message)));
    }

    static Found join(List<Found> parts) {
        return new Found(
                parts.stream().flatMap(part -> part.tables.stream()).toList(),
                parts.stream().flatMap(part -> part.issues.stream()).toList());
    }
}
