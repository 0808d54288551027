package io.pqax.table.internal.iceberg;

import io.pqax.format.fields.labels.IssueCode;
import io.pqax.storage.StorageException;
import io.pqax.table.internal.Issue;

/** A metadata file could not be read. It keeps no parser's exception, since those quote what they were parsing. */
final class NotReadException extends RuntimeException {
    private static final long serialVersionUID = 1;

    NotReadException(String reason) {
        super(reason);
    }

    NotReadException(StorageException failure) {
        super(failure.getMessage(), failure);
    }

    /** @param subject the kind of file, starting a sentence */
    Issue toIssue(IssueCode code, String path, String subject) {
        return Issue.of(
                code,
                path,
                subject + " was not read.",
                getCause() instanceof StorageException storage ? storage : this);
    }
}
