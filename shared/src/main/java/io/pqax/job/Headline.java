package io.pqax.job;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pqax.estate.NightSummary;
import io.pqax.format.FootprintReader;
import io.pqax.format.Row;
import io.pqax.format.fields.IssueFields;
import io.pqax.format.fields.own.NoteFields;
import io.pqax.format.internal.Timestamps;
import io.pqax.internal.Json;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The few figures of a night that the API answers and the landed event carries. docs/reference/api.md describes them. */
final class Headline {
    static final String WORKSPACE_ID = "workspaceId";
    private static final int TOP_FINDINGS = 5;
    /** A footprint is announced before it is compared with the other sources, whose clones may withhold its SQL. */
    private static final List<String> STATEMENTS = List.of("sql", "staleAt");

    private Headline() {}

    /** @param since the night with which it was compared */
    static ObjectNode of(
            StoredNight night,
            String target,
            FootprintReader footprint,
            NightSummary summary,
            @Nullable StoredNight since) {
        ObjectNode json = Json.object()
                .put("id", night.id())
                .put("target", target)
                .put("workspace", summary.workspace())
                .put(WORKSPACE_ID, Lineage.workspaceId(footprint))
                .put("footprintId", footprint.footprintId())
                .put("collectedAt", Timestamps.format(night.collectedAt()))
                .set("totals", Json.tree(summary.totals()));
        if (summary.change() != null && since != null) {
            json.set("change", Json.tree(summary.change()).put("since", since.id()));
        }
        Map<String, Integer> issues = new TreeMap<>();
        for (Row issue : footprint.summary().rows(IssueFields.SCHEMA)) {
            issues.merge(issue.getOr(IssueFields.CODE, ""), 1, Integer::sum);
        }
        json.set("issues", Json.tree(issues));
        ArrayNode notes = json.putArray("notes");
        footprint.summary().rows(NoteFields.SCHEMA).stream().forEach(note -> notes.add(note.get(NoteFields.MESSAGE)));
        ArrayNode top = json.putArray("topFindings");
        summary.findings().stream()
                .limit(TOP_FINDINGS)
                .forEach(finding -> top.add(finding.json().tree().remove(STATEMENTS)));
        return json.removeNulls();
    }
}
