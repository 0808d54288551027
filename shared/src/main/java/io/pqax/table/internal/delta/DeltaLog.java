package io.pqax.table.internal.delta;

import static io.pqax.format.Unknown.UNKNOWN;
import static io.pqax.format.Unknown.isKnown;

import io.pqax.format.fields.labels.IssueCode;
import io.pqax.storage.Entry;
import io.pqax.storage.StorageException;
import io.pqax.table.internal.Issue;
import io.pqax.table.internal.TableScan;
import io.pqax.table.internal.delta.LogListing.Checkpoint;
import io.pqax.table.internal.delta.LogListing.Commit;
import io.pqax.table.internal.delta.LogListing.Tail;
import io.pqax.table.internal.delta.actions.Actions;
import io.pqax.table.internal.delta.actions.LogException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The log files that make up a table's newest version and its recent history, read side by side. */
final class DeltaLog {
    /** The log is read again only if a clean-up removed files while it was being read. */
    private static final int MAX_ATTEMPTS = 5;

    private static final long NO_CHECKPOINT = -1;

    private final TableScan scan;
    private final LogReader reader;
    private final LogListing listing;
    private final Map<Entry, Actions> parsed = new ConcurrentHashMap<>();
    private final Map<Entry, RuntimeException> failures = new ConcurrentHashMap<>();
    private final List<Issue> issues = new ArrayList<>();
    private final List<Actions> state = new ArrayList<>();
    private long checkpointVersion;
    private long baseVersion = NO_CHECKPOINT;
    private long hintedVersion = UNKNOWN;
    private boolean isWhole;
    private boolean lostFiles;

    private DeltaLog(TableScan scan, LogReader reader, LogListing listing) {
        this.scan = scan;
        this.reader = reader;
        this.listing = listing;
        this.checkpointVersion = listing.checkpoints().isEmpty()
                ? NO_CHECKPOINT
                : listing.checkpoints().get(0).version();
    }

    static DeltaLog read(TableScan scan, LogListing listing) {
        LogReader reader = new LogReader(scan);
        DeltaLog log = new DeltaLog(scan, reader, listing).load();
        for (int attempt = 1; attempt < MAX_ATTEMPTS && log.lostFiles; attempt++) {
            LogListing now = reader.listAgain();
            if (now == null || now.files().equals(log.listing.files())) {
                break;
            }
            log = new DeltaLog(scan, reader, now).load();
        }
        log.checkHint();
        return log;
    }

    LogListing listing() {
        return listing;
    }

    /** What was read of the state, newest first. */
    List<Actions> state() {
        return state;
    }

    /** Whether {@link #state()} has every action that counts. */
    boolean isWhole() {
        return isWhole;
    }

    /** Whether {@code _last_checkpoint} knows of a version that the log does not have. */
    boolean endsBeforeHint() {
        return hintedVersion > listing.version();
    }

    long checkpointVersion() {
        return checkpointVersion == NO_CHECKPOINT ? UNKNOWN : checkpointVersion;
    }

    /** The version of the checkpoint that was read; negative if none was. */
    long baseVersion() {
        return baseVersion;
    }

    /** Null if the commit was not read. */
    @Nullable
    Actions actionsOf(Commit commit) {
        return parsed.get(commit.file());
    }

    List<Issue> issues() {
        return issues;
    }

    private DeltaLog load() {
        if (!isKnown(listing.version())) {
            report(IssueCode.DELTA_LOG_INCOMPLETE, "The log has no commit and no checkpoint.");
            return this;
        }
        readNewest(listing.after(checkpointVersion));
        List<Actions> base = checkpointVersion == NO_CHECKPOINT ? List.of() : findBase();
        Tail tail = listing.after(base == null ? checkpointVersion : baseVersion);
        readAll(tail.steps().stream().map(Commit::file).toList());
        isWhole = base != null && tail.isWhole();
        state.addAll(base == null ? List.of() : base);
        for (Commit step : tail.steps()) {
            Actions actions = parsed.get(step.file());
            if (actions == null) {
                isWhole = false;
                lostFiles |= hasVanished(failures.get(step.file()));
                reportCommit(step);
            } else {
                state.add(actions);
            }
        }
        Collections.reverse(state);
        reportHistory(tail);
        if (!tail.isWhole()) {
            lostFiles = true;
            report(
                    IssueCode.DELTA_LOG_INCOMPLETE,
                    "Commit " + tail.firstMissing() + " is gone and no checkpoint follows it, so the table's files are"
                            + " unknown. Restore the log, or rewrite the table.");
        }
        return this;
    }

    /** One round of requests: the newest checkpoint, the commits after it, the history before it, and the hint. */
    private void readNewest(Tail tail) {
        List<Runnable> reads = new ArrayList<>();
        if (checkpointVersion != NO_CHECKPOINT) {
            listing.checkpoints().get(0).parts().forEach(part -> reads.add(() -> tryRead(part, reader::readAll)));
        }
        tail.steps().forEach(step -> reads.add(() -> tryRead(step.file(), reader::readAll)));
        int needed = listing.commits().tailMap(checkpointVersion, false).size();
        listing.commits().headMap(checkpointVersion, true).descendingMap().values().stream()
                .limit(Math.max(0, scan.options().maxCommits() - needed))
                .forEach(commit -> reads.add(() -> tryRead(commit.file(), reader::readInfo)));
        Entry hint = listing.hint();
        if (hint != null) {
            reads.add(() -> hintedVersion = reader.readHint(hint));
        }
        scan.workers().forEach(reads.size(), read -> reads.get(read).run());
    }

    /** The actions of the checkpoint to start from; none to start from commit 0; null if there is no way to start. */
    private @Nullable List<Actions> findBase() {
        long newest = checkpointVersion;
        RuntimeException firstFailure = null;
        List<Actions> base = null;
        for (Checkpoint checkpoint : listing.checkpoints()) {
            if (checkpoint.version() < newest
                    && (listing.after(NO_CHECKPOINT).isWhole()
                            || !listing.after(checkpoint.version()).isWhole())) {
                break;
            }
            try {
                base = readCheckpoint(checkpoint);
                baseVersion = checkpoint.version();
                checkpointVersion = baseVersion;
                break;
            } catch (LogException | StorageException failure) {
                firstFailure = firstFailure == null ? failure : firstFailure;
                lostFiles |= hasVanished(failure);
            }
        }
        if (firstFailure == null) {
            return base;
        }
        if (base == null && listing.after(NO_CHECKPOINT).isWhole()) {
            base = List.of();
        }
        if (base != null) {
            // The state now needs commits that were read only for their history.
            listing.commits()
                    .subMap(baseVersion, false, newest, true)
                    .values()
                    .forEach(commit -> parsed.remove(commit.file()));
        }
        issues.add(new Issue(
                IssueCode.DELTA_CHECKPOINT_NOT_READ,
                null,
                "The checkpoint of version " + newest + " was not read. " + firstFailure.getMessage()
                        + (base == null
                                ? " The table's files are unknown until a writer makes a new checkpoint."
                                : " The state comes from older files of the log."),
                firstFailure instanceof StorageException storage && storage.isPassing()));
        return base;
    }

    private List<Actions> readCheckpoint(Checkpoint checkpoint) {
        List<Actions> parts = require(checkpoint.parts());
        if (parts.stream().allMatch(part -> part.metadata() == null)) {
            throw new LogException("It has no metaData action.");
        }
        List<Entry> sidecars = new ArrayList<>();
        for (Actions part : parts) {
            for (String name : part.sidecars()) {
                Entry sidecar = listing.findSidecar(name);
                if (sidecar == null) {
                    throw new StorageException(StorageException.Reason.MISSING, "One of its sidecars is gone.");
                }
                sidecars.add(sidecar);
            }
        }
        parts.addAll(require(sidecars));
        return parts;
    }

    private List<Actions> require(List<Entry> files) {
        readAll(files);
        List<Actions> actions = new ArrayList<>();
        for (Entry file : files) {
            RuntimeException failure = failures.get(file);
            if (failure != null) {
                throw failure;
            }
            actions.add(parsed.get(file));
        }
        return actions;
    }

    private void readAll(List<Entry> files) {
        List<Entry> unread = files.stream()
                .filter(file -> !parsed.containsKey(file) && !failures.containsKey(file))
                .toList();
        scan.workers().forEach(unread.size(), file -> tryRead(unread.get(file), reader::readAll));
    }

    private void tryRead(Entry file, Function<Entry, Actions> read) {
        try {
            parsed.put(file, read.apply(file));
        } catch (LogException | StorageException failure) {
            failures.put(file, failure);
        }
    }

    /** An old commit that a clean-up took since the listing is no fault. */
    private void reportHistory(Tail tail) {
        long firstNeeded =
                tail.steps().isEmpty() ? Long.MAX_VALUE : tail.steps().get(0).version();
        for (Commit commit : listing.commits().headMap(firstNeeded).values()) {
            if (!hasVanished(failures.get(commit.file()))) {
                reportCommit(commit);
            }
        }
    }

    private void reportCommit(Commit commit) {
        RuntimeException failure = failures.get(commit.file());
        if (failure != null) {
            issues.add(Issue.of(
                    IssueCode.DELTA_COMMIT_NOT_READ,
                    commit.file().path(),
                    "Commit " + commit.version() + " was not read.",
                    failure));
        }
    }

    private void checkHint() {
        if (!isKnown(hintedVersion) || listing.hasCheckpoint(hintedVersion)) {
            return;
        }
        // The hint is the one file that writers replace, so it may be newer than the listing.
        LogListing now = hintedVersion > checkpointVersion ? reader.listAgain() : null;
        if (now != null && now.hasCheckpoint(hintedVersion)) {
            hintedVersion = UNKNOWN;
        } else {
            report(
                    IssueCode.DELTA_CHECKPOINT_MISSING,
                    "_last_checkpoint names version " + hintedVersion + ", of which the log has no whole checkpoint."
                            + " The next checkpoint mends this.");
        }
    }

    private static boolean hasVanished(@Nullable RuntimeException failure) {
        return failure instanceof StorageException storage
                && (storage.isMissing() || storage.reason() == StorageException.Reason.OUT_OF_RANGE);
    }

    private void report(IssueCode code, String message) {
        issues.add(new Issue(code, null, message));
    }
}
