package io.pqax.advice.internal.history;

import io.pqax.advice.Rule;
import io.pqax.advice.internal.subject.AdvisedTable;
import io.pqax.advice.internal.subject.Subject;
import io.pqax.internal.Json;
import io.pqax.measure.MeasuredTable;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The ids of findings. Exports and dashboards store them, so how they are made must not change. */
final class FindingIds {
    private FindingIds() {}

    static String of(Rule rule, String subjectKey) {
        return hash(List.of(rule.id(), subjectKey));
    }

    /** As the first release made them: by name alone, and so equal in two workspaces. */
    static @Nullable String former(Rule rule, Subject subject) {
        if (!(subject instanceof AdvisedTable table)) {
            return null;
        }
        MeasuredTable.Place place = table.measured().place();
        return hash(Arrays.asList(rule.id(), place.sourceKind(), place.sourceName(), place.namespace(), place.name()));
    }

    static String hash(List<?> parts) {
        return UUID.nameUUIDFromBytes(Json.bytes(parts)).toString();
    }
}
