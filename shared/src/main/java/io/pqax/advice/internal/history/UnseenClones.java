package io.pqax.advice.internal.history;

import io.pqax.advice.SourceLinks;
import io.pqax.advice.internal.settings.Vouch;
import io.pqax.advice.internal.subject.AdvisedSource;
import io.pqax.advice.internal.subject.AdvisedTable;
import io.pqax.advice.internal.subject.Days;
import io.pqax.advice.internal.subject.Subject;
import io.pqax.format.fields.TableFields;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The clones of earlier nights that tonight's footprint could not read or did not look for. They still need their files. */
final class UnseenClones {
    private final AdvisedSource source;
    private final SubjectPairing pairing;
    private final Map<String, SourceLinks.LinkedTable> byKey = new LinkedHashMap<>();

    UnseenClones(AdvisedSource source, SubjectPairing pairing, long now) {
        this.source = source;
        this.pairing = pairing;
        for (AdvisedTable table : source.tables()) {
            Remembered before = pairing.earlier(table);
            if (before != null && !before.needs().isEmpty() && table.is(TableFields.MAY_BE_CLONE)) {
                add(before);
            }
        }
        for (Remembered missing : pairing.missing()) {
            boolean mayExist = !missing.needs().isEmpty()
                    && switch (Absence.of(missing, source)) {
                        case UNREAD -> true;
                        // An item that was deleted looks the same as one that was left out.
                        case NOT_SOUGHT -> Days.between(missing.seenAt(), now) <= FindingHistory.DAYS_REMEMBERED;
                        case DELETED -> false;
                    };
            if (mayExist) {
                add(missing);
            }
        }
    }

    List<SourceLinks.LinkedTable> all() {
        return List.copyOf(byKey.values());
    }

    boolean contains(Remembered earlier) {
        return byKey.containsKey(earlier.key());
    }

    /** What to remember of tonight's subject: all that it is known to need. */
    List<String> needsOf(Subject subject) {
        Remembered before = pairing.earlier(subject);
        List<String> tonight =
                subject instanceof AdvisedTable table ? source.links().needsOf(table) : List.of();
        return before != null && contains(before)
                ? Stream.concat(before.needs().stream(), tonight.stream())
                        .distinct()
                        .toList()
                : tonight;
    }

    private void add(Remembered clone) {
        SourceLinks.LinkedTable link = new SourceLinks.LinkedTable(
                source.workspace(),
                Objects.requireNonNullElse(clone.item(), ""),
                clone.label(),
                "",
                null,
                null,
                false,
                List.of(),
                clone.needs(),
                true);
        if (!source.ruleSettings().of(source.nameOf(link)).vouched().contains(Vouch.NO_CLONE)) {
            byKey.put(clone.key(), link);
        }
    }
}
