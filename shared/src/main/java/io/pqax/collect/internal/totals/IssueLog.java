package io.pqax.collect.internal.totals;

import io.pqax.format.Rows;
import io.pqax.format.fields.IssueCode;
import io.pqax.format.fields.IssueFields;
import io.pqax.internal.BinaryReader;
import io.pqax.internal.BinaryWriter;
import io.pqax.table.internal.Issue;
import java.util.ArrayList;
import java.util.List;

/** The first issues of a table, or of discovery, and a count of the rest. Their paths are masked already. */
public final class IssueLog {
    private static final int KEPT = 100;

    private final List<Issue> kept = new ArrayList<>();
    private long omitted;
    private boolean hasUnlistedFolder;

    void add(Issue issue) {
        hasUnlistedFolder |= issue.code() == IssueCode.ACCESS_DENIED || issue.code() == IssueCode.FOLDER_NOT_LISTED;
        if (kept.size() < KEPT) {
            kept.add(issue);
        } else {
            omitted++;
        }
    }

    public void addMasked(List<Issue> issues, PathMasks masks) {
        for (Issue issue : issues) {
            add(new Issue(issue.code(), issue.path() == null ? null : masks.maskIssue(issue.path()), issue.message()));
        }
    }

    public List<Issue> kept() {
        return kept;
    }

    /** Whether discovery may have missed tables. */
    public boolean hasUnlistedFolder() {
        return hasUnlistedFolder;
    }

    public void addAll(IssueLog other) {
        other.kept.forEach(this::add);
        omitted += other.omitted;
        hasUnlistedFolder |= other.hasUnlistedFolder;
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

    public void writeTo(BinaryWriter out) {
        out.writeLong(omitted).writeFlag(hasUnlistedFolder).writeLong(kept.size());
        kept.forEach(issue ->
                out.writeText(issue.code().name()).writeText(issue.path()).writeText(issue.message()));
    }

    public static IssueLog readFrom(BinaryReader in) {
        IssueLog log = new IssueLog();
        log.omitted = in.readLong();
        log.hasUnlistedFolder = in.readFlag();
        for (int left = in.readInt(); left > 0; left--) {
            log.kept.add(new Issue(IssueCode.valueOf(in.readText()), in.readNullableText(), in.readText()));
        }
        return log;
    }
}
