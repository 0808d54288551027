package io.pqax.table.internal.delta;

import static io.pqax.format.Unknown.UNKNOWN;
import static io.pqax.table.internal.MetadataFolders.DELTA_LOG;

import io.pqax.storage.Entry;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The files of {@code _delta_log}, sorted into their kinds by name. */
final class LogListing {
    private static final String SIDECARS = "_sidecars/";
    private static final Pattern VERSIONED = Pattern.compile("(00000\\d{15})\\.(.*)");
    private static final Pattern SINGLE_CHECKPOINT =
            Pattern.compile("checkpoint\\.(parquet|[0-9a-fA-F-]{36}\\.(json|parquet))");
    private static final Pattern CHECKPOINT_PART = Pattern.compile("checkpoint\\.(\\d{10})\\.(\\d{10})\\.parquet");
    private static final Pattern COMPACTED = Pattern.compile("(00000\\d{15})\\.compacted\\.json");
    private static final Pattern STAGED = Pattern.compile("_(?:staged_)?commits/(00000\\d{15})\\..*json");

    private final List<Entry> files;
    private final List<Entry> metadataFiles = new ArrayList<>();
    private final NavigableMap<Long, Commit> commits = new TreeMap<>();
    private final List<Commit> compacted = new ArrayList<>();
    private final List<Checkpoint> checkpoints = new ArrayList<>();
    private final Map<String, List<Entry>> partsByCheckpoint = new LinkedHashMap<>();
    private final Map<String, Entry> sidecars = new HashMap<>();
    private @Nullable Entry hint;
    private long version = UNKNOWN;
    private long stagedVersion = UNKNOWN;

    /** A commit, or a compacted log that stands for those from {@code first} to {@code version}. */
    record Commit(long first, long version, Entry file) {}

    /** A checkpoint of which every part is there. */
    record Checkpoint(long version, List<Entry> parts) {}

    /** @param files all below the log's folder, in order, with paths relative to the table */
    LogListing(List<Entry> files) {
        this.files = files;
        files.forEach(this::classify);
        checkpoints.sort(Comparator.comparingLong(checkpoint -> -checkpoint.version()));
    }

    private void classify(Entry file) {
        String name = file.path().substring(DELTA_LOG.length() + 1);
        Matcher versioned = VERSIONED.matcher(name);
        Matcher staged = STAGED.matcher(name);
        if (name.indexOf('/') < 0) {
            metadataFiles.add(file);
            if (versioned.matches()) {
                classifyVersioned(file, Long.parseLong(versioned.group(1)), versioned.group(2));
            } else if (name.equals("_last_checkpoint")) {
                hint = file;
            }
        } else if (name.equals(SIDECARS + file.name())) {
            metadataFiles.add(file);
            sidecars.put(file.name(), file);
        } else if (staged.matches()) {
            stagedVersion = Math.max(stagedVersion, Long.parseLong(staged.group(1)));
        }
    }

    private void classifyVersioned(Entry file, long number, String suffix) {
        Matcher part = CHECKPOINT_PART.matcher(suffix);
        Matcher range = COMPACTED.matcher(suffix);
        if (suffix.equals("json")) {
            commits.put(number, new Commit(number, number, file));
            version = Math.max(version, number);
        } else if (SINGLE_CHECKPOINT.matcher(suffix).matches()) {
            addCheckpoint(number, List.of(file));
        } else if (part.matches()) {
            addPart(file, number, Long.parseLong(part.group(1)), Long.parseLong(part.group(2)));
        } else if (range.matches() && Long.parseLong(range.group(1)) >= number) {
            long last = Long.parseLong(range.group(1));
            compacted.add(new Commit(number, last, file));
            version = Math.max(version, last);
        }
    }

    /** The parts are listed in order, so a checkpoint that lacks one never reaches its last. */
    private void addPart(Entry file, long number, long part, long count) {
        List<Entry> parts = partsByCheckpoint.computeIfAbsent(number + "/" + count, key -> new ArrayList<>());
        if (part == parts.size() + 1 && part <= count) {
            parts.add(file);
            if (part == count) {
                addCheckpoint(number, parts);
            }
        }
    }

    private void addCheckpoint(long number, List<Entry> parts) {
        checkpoints.add(new Checkpoint(number, parts));
        version = Math.max(version, number);
    }

    List<Entry> files() {
        return files;
    }

    /** Those directly in the log, and the sidecars. */
    List<Entry> metadataFiles() {
        return metadataFiles;
    }

    /** The newest version; unknown if the log has no commit and no checkpoint. */
    long version() {
        return version;
    }

    /** Whether a catalog may have accepted commits that are not yet published in the log. */
    boolean hasUnpublishedCommits() {
        return stagedVersion > version;
    }

    NavigableMap<Long, Commit> commits() {
        return commits;
    }

    /** Newest first. */
    List<Checkpoint> checkpoints() {
        return checkpoints;
    }

    boolean hasCheckpoint(long number) {
        return checkpoints.stream().anyMatch(checkpoint -> checkpoint.version() == number);
    }

    /** {@code _last_checkpoint}. */
    @Nullable
    Entry hint() {
        return hint;
    }

    @Nullable
    Entry findSidecar(String name) {
        return sidecars.get(name);
    }

    /** The files that belong to versions before this one. */
    List<Entry> before(long number) {
        return metadataFiles.stream()
                .filter(file -> {
                    Matcher match = VERSIONED.matcher(file.name());
                    return match.matches() && Long.parseLong(match.group(1)) < number;
                })
                .toList();
    }

    /**
     * What to replay on top of a version, oldest first.
     *
     * @param firstMissing the first version that neither a commit nor a compacted log covers; unknown if there is none
     */
    record Tail(List<Commit> steps, long firstMissing) {
        boolean isWhole() {
            return firstMissing == UNKNOWN;
        }
    }

    /** The commits are read anyway for the history, so a compacted log is used only where one of them is gone. */
    Tail after(long base) {
        List<Commit> steps = new ArrayList<>(commits.tailMap(base, false).values());
        long next = base + 1;
        int unseen = 0;
        Commit longest = null;
        while (next <= version) {
            for (; unseen < compacted.size() && compacted.get(unseen).first() <= next; unseen++) {
                Commit range = compacted.get(unseen);
                longest = longest == null || range.version() > longest.version() ? range : longest;
            }
            if (commits.containsKey(next)) {
                next++;
            } else if (longest != null && longest.version() >= next) {
                steps.add(longest);
                next = longest.version() + 1;
            } else {
                break;
            }
        }
        steps.sort(Comparator.comparingLong(Commit::version));
        return new Tail(steps, next <= version ? next : UNKNOWN);
    }
}
