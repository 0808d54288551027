package io.pqax.collect.internal.totals;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import io.pqax.format.Rows;
import io.pqax.format.fields.IssueFields;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.table.internal.Issue;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The first issues of a table, or of discovery, and a count of the rest. Their paths are masked already. */
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
public final class IssueLog {
    private static final int KEPT = 100;

    private final List<Issue> kept = new ArrayList<>();
    private long omitted;
    private boolean hasUnlistedFolder;
    private @Nullable String outage;

    void add(Issue issue) {
        hasUnlistedFolder |= issue.code() == IssueCode.ACCESS_DENIED || issue.code() == IssueCode.FOLDER_NOT_LISTED;
        if (outage == null && issue.isPassing()) {
            outage = issue.message();
        }
        if (kept.size() < KEPT) {
            kept.add(issue);
        } else {
            omitted++;
        }
    }

    public void addMasked(List<Issue> issues, PathMasks masks) {
        for (Issue issue : issues) {
            add(new Issue(
                    issue.code(),
                    issue.path() == null ? null : masks.maskIssue(issue.path()),
                    issue.message(),
                    issue.isPassing()));
        }
    }

    public IssueLog copy() {
        IssueLog copy = new IssueLog();
        copy.kept.addAll(kept);
        copy.omitted = omitted;
        copy.hasUnlistedFolder = hasUnlistedFolder;
        copy.outage = outage;
        return copy;
    }

    public List<Issue> kept() {
        return kept;
    }

    /** The message of the first issue whose cause may pass; null if there is none. */
    public @Nullable String outage() {
        return outage;
    }

    /** Whether discovery may have missed tables. */
    public boolean hasUnlistedFolder() {
        return hasUnlistedFolder;
    }

    /** Adds the issues under the id of their table, or under {@code UNKNOWN} for the footprint as a whole. */
    public void appendTo(Rows rows, long table) {
        List<Issue> issues = new ArrayList<>(kept);
        if (omitted > 0) {
            issues.add(new Issue(IssueCode.ISSUES_TRUNCATED, null, omitted + " more issues were not kept."));
        }
        for (Issue issue : issues) {
            rows.add()
                    .set(IssueFields.TABLE, table)
                    .set(IssueFields.CODE, issue.code().label())
                    .set(IssueFields.PATH, issue.path())
                    .set(IssueFields.MESSAGE, issue.message());
        }
    }
}
