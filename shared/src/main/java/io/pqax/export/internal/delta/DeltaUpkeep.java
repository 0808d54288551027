package io.pqax.export.internal.delta;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.delta.kernel.Snapshot;
import io.delta.kernel.defaults.engine.DefaultParquetHandler;
import io.pqax.export.internal.ExportFolders;
import io.pqax.storage.Entry;
import io.pqax.storage.WritableStore;
import io.pqax.storage.internal.TemporaryFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checkpoints a table, and deletes the data and log files that its retention settings let go. */
final class DeltaUpkeep {
    /** A file that no commit names may be one that another export is about to commit. */
    private static final Duration UNCOMMITTED_FILE_LIFE = Duration.ofDays(1);

    /** Commits, checkpoints, checksums and compacted logs; on a local disk also Hadoop's hidden side files. */
    private static final Pattern LOG_FILE = Pattern.compile("\\.?(\\d{20})\\.(.+)");

    private final DeltaLogWriter table;
    private final TemporaryFolder scratch;
    private final Clock clock;

    DeltaUpkeep(DeltaLogWriter table, TemporaryFolder scratch, Clock clock) {
        this.table = table;
        this.scratch = scratch;
        this.clock = clock;
    }

    /** Counted from the last checkpoint, so that upkeep which a crash cut short is due again at once. */
    static boolean isDue(Snapshot snapshot) {
        return KernelInternals.commitsSinceCheckpoint(snapshot)
                >= KernelInternals.settings(snapshot).checkpointInterval();
    }

    /** Leaves {@code settledTransactions} out of the checkpoint, which would else grow by one for every footprint. */
    void run(Set<String> settledTransactions) {
        table.checkLayout();
        DeltaState state = table.state();
        checkpoint(state, settledTransactions);
        vacuum(state);
        KernelInternals.UpkeepSettings settings = KernelInternals.settings(table.snapshot());
        // That feature allows old checkpoints to go only under rules that are not followed here.
        if (settings.cleansLog()
                && !KernelInternals.writerFeatures(table.snapshot()).contains("checkpointProtection")) {
            cleanLog(clock.millis() - settings.logRetention());
        }
    }

    private void checkpoint(DeltaState state, Set<String> settledTransactions) {
        // Kernel closes its output after a failure too, so writing in place could publish half a checkpoint.
        Path draft = scratch.newFile();
        try {
            new DefaultParquetHandler(new StoreFileIO(scratch.store()))
                    .writeParquetFileAtomically(
                            "/" + draft.getFileName(),
                            KernelInternals.closeable(
                                    state.actionsWithout(settledTransactions).iterator()));
        } catch (IOException failure) {
            throw TemporaryFolder.failed(failure);
        }
        long version = table.snapshot().getVersion();
        WritableStore log = table.folder().at(ExportFolders.DELTA_LOG);
        if (log.uploadIfAbsent(String.format(Locale.ROOT, "%020d.checkpoint.parquet", version), draft)) {
            long size = state.countWithout(settledTransactions);
            log.put("_last_checkpoint", ("{\"version\":" + version + ",\"size\":" + size + "}\n").getBytes(UTF_8));
        }
    }

    private void vacuum(DeltaState state) {
        long writtenBefore = Math.min(state.removedBefore(), clock.millis() - UNCOMMITTED_FILE_LIFE.toMillis());
        for (Entry file : table.folder().children("")) {
            if (ExportFolders.isDataFile(file) && file.modifiedAt() < writtenBefore && !state.needs(file.name())) {
                table.folder().delete(file.name());
            }
        }
    }

    /** Deletes, oldest first, what precedes the newest checkpoint that is itself past retention. */
    private void cleanLog(long writtenBefore) {
        WritableStore log = table.folder().at(ExportFolders.DELTA_LOG);
        Map<Long, List<String>> filesByVersion = new TreeMap<>();
        long firstKept = 0;
        for (Entry file : log.children("")) {
            Matcher name = LOG_FILE.matcher(file.name());
            if (file.isFile() && name.matches()) {
                long version = Long.parseLong(name.group(1));
                filesByVersion
                        .computeIfAbsent(version, key -> new ArrayList<>())
                        .add(file.name());
                if (name.group(2).equals("checkpoint.parquet") && file.modifiedAt() < writtenBefore) {
                    firstKept = Math.max(firstKept, version);
                }
            }
        }
        for (Map.Entry<Long, List<String>> version : filesByVersion.entrySet()) {
            if (version.getKey() < firstKept) {
                version.getValue().forEach(log::delete);
            }
        }
    }
}
