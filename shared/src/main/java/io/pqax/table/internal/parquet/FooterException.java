package io.pqax.table.internal.parquet;

import io.pqax.format.fields.labels.IssueCode;
import io.pqax.storage.StorageException;
import io.pqax.table.internal.Issue;
import org.jspecify.annotations.Nullable;

/** A data file's footer cannot be had. The message holds neither the file's path nor any of its bytes. */
public final class FooterException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final IssueCode code;
    private final boolean isPassing;

    public FooterException(IssueCode code, String message) {
        this(new Issue(code, null, message));
    }

    private FooterException(Issue issue) {
        // It becomes an issue, perhaps for every file of a table, and nobody sees its stack.
        super(issue.message(), null, false, false);
        this.code = issue.code();
        this.isPassing = issue.isPassing();
    }

    /** The cause completes "The footer is damaged: ..." */
    public static FooterException invalid(String cause) {
        return new FooterException(
                IssueCode.FOOTER_INVALID, "The footer is damaged: " + cause + ". Restore or rewrite the file.");
    }

    /** The excess completes "The footer has ..." */
    public static FooterException tooLarge(String excess) {
        return new FooterException(
                IssueCode.FOOTER_TOO_LARGE,
                "The footer has " + excess + ". Rewrite the file with fewer row groups or columns.");
    }

    public static FooterException overHeap() {
        return new FooterException(
                IssueCode.FOOTER_TOO_LARGE, "The footer does not fit in memory. Give the JVM a larger heap (-Xmx).");
    }

    public static FooterException encrypted() {
        return new FooterException(
                IssueCode.FOOTER_ENCRYPTED, "The footer is encrypted, so the file is left out of the footer totals.");
    }

    public static FooterException of(StorageException failure) {
        return failure.reason() == StorageException.Reason.OUT_OF_RANGE
                ? invalid("the file is shorter than its recorded size")
                : new FooterException(Issue.of(IssueCode.FOOTER_NOT_READ, null, "The footer was not read.", failure));
    }

    /** Whether storage failed in a way that may pass. */
    public boolean isPassing() {
        return isPassing;
    }

    public IssueCode code() {
        return code;
    }

    public Issue toIssue(@Nullable String path) {
        return new Issue(code, path, getMessage(), isPassing);
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
