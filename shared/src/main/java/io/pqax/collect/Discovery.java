package io.pqax.collect;

import io.pqax.snapshot.Issue;
import io.pqax.snapshot.IssueCode;
import io.pqax.storage.Storage;
import io.pqax.storage.StorageException;
import io.pqax.storage.Workers;
import java.util.List;

/** Finds the tables of any source. */
record Discovery(Storage storage, Selection selection, Workers workers) {
    private static final int REASONS_SHOWN = 3;

    /** @throws CollectException if there is no table */
    Found discover(Source source) {
        Found found;
        try {
            found = search(source);
        } catch (StorageException failure) {
            throw new CollectException("The source could not be listed. " + failure.getMessage(), false);
        }
        if (found.tables().isEmpty()) {
            throw noTable(found.issues());
        }
        return found;
    }

    WorkspaceDiscovery inWorkspace() {
        return new WorkspaceDiscovery(storage, selection, workers);
    }

    static CollectException noTable(List<Issue> passedOver) {
        StringBuilder message = new StringBuilder("No table found. In a workspace, an item is a folder such as"
                + " Sales.Lakehouse, with a Tables folder; any other folder is searched as a folder source.");
        PathMasks masks = new PathMasks(false);
        passedOver.stream()
                .limit(REASONS_SHOWN)
                .forEach(issue -> message.append(
                        "\n  " + masks.mask(String.valueOf(issue.path()), null) + ": " + issue.message()));
        return new CollectException(message.toString(), listedEverything(passedOver));
    }

    static boolean listedEverything(List<Issue> passedOver) {
        return passedOver.stream()
                .map(Issue::code)
                .noneMatch(code -> code == IssueCode.ACCESS_DENIED || code == IssueCode.FOLDER_NOT_LISTED);
    }

    private Found search(Source source) {
        String address = source.address();
        if (source instanceof Source.Workspace || source instanceof Source.Local) {
            return inWorkspace().discover(address, source.items());
        }
        if (source instanceof Source.Mount mount) {
            return inWorkspace().discoverItem(address, mount.item() != null ? mount.item() : mount.name());
        }
        return new FolderDiscovery(storage.open(address), selection, workers).discover(address);
    }
}
