package io.pqax.collect.internal.discover;

import io.pqax.format.fields.IssueCode;
import io.pqax.table.internal.Issue;
import java.util.List;

/** What a search found: tables, and issues for what it passed over. */
public record Discovered(List<TableRef> tables, List<Issue> issues) {
    static final Discovered NOTHING = new Discovered(List.of(), List.of());

    static Discovered table(TableRef table) {
        return new Discovered(List.of(table), List.of());
    }

    static Discovered passedOver(TableRef folder, IssueCode code, String message) {
        String path = folder.item().name() + "/" + (folder.folder().isEmpty() ? "" : folder.folder() + "/");
        return new Discovered(List.of(), List.of(new Issue(code, path, message)));
    }

    static Discovered join(List<Discovered> parts) {
        return new Discovered(
                parts.stream().flatMap(part -> part.tables.stream()).toList(),
                parts.stream().flatMap(part -> part.issues.stream()).toList());
    }
}
