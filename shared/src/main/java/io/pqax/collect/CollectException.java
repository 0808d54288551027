package io.pqax.collect;

import io.pqax.PqaxException;
import io.pqax.collect.internal.totals.IssueLog;
import io.pqax.storage.StorageException;

/** A collection that can give no footprint, for a reason that trying again will not mend. */
public final class CollectException extends PqaxException {
    private static final long serialVersionUID = 1;
    private static final int REASONS_SHOWN = 3;

    private final boolean isSourceEmpty;

    public CollectException(String message, boolean isSourceEmpty) {
        super(message);
        this.isSourceEmpty = isSourceEmpty;
    }

    public static CollectException notListed(StorageException failure) {
        return new CollectException("The source could not be listed. " + failure.getMessage(), false);
    }

    public static CollectException noTable(IssueLog passedOver) {
        StringBuilder message = new StringBuilder("No table found. In a workspace, an item is a folder such as"
                + " Sales.Lakehouse, with a Tables folder. Collect any other layout as a folder (--folder or --adls).");
        passedOver.kept().stream()
                .limit(REASONS_SHOWN)
                .forEach(issue -> message.append("\n  " + issue.path() + ": " + issue.message()));
        return new CollectException(message.toString(), !passedOver.hasUnlistedFolder());
    }

    /** True if the source was searched and has no table; false if it could not be searched. */
    public boolean isSourceEmpty() {
        return isSourceEmpty;
    }
}
