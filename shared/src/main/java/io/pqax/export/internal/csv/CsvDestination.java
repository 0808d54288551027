package io.pqax.export.internal.csv;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.pqax.PqaxException;
import io.pqax.export.LayoutException;
import io.pqax.export.internal.Destination;
import io.pqax.export.internal.ExportTable;
import io.pqax.export.internal.FootprintsTable;
import io.pqax.export.internal.StagedFootprint;
import io.pqax.export.internal.StagedTable;
import io.pqax.export.internal.TableWriter;
import io.pqax.format.TableSchema;
import io.pqax.internal.FileFailures;
import io.pqax.storage.LocalStore;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One CSV file a table. An export holds a lock on {@code footprints.csv} and notes the files' lengths in a
 * {@link CsvJournal} before it appends, so that the next one can cut off what a crash left.
 */
public final class CsvDestination implements Destination {
    /** A file lock belongs to the process, which also loses it when any thread closes the file. */
    private static final Object ONE_THREAD = new Object();

    /** Far past the data, because on Windows a lock also keeps readers out. */
    private static final long LOCKED_BYTE = Long.MAX_VALUE - 1;

    private final LocalStore folder;
    private final CsvJournal journal;

    private interface LockedStep<T> {
        T run(CsvFile footprints) throws IOException;
    }

    public CsvDestination(LocalStore folder) {
        this.folder = folder;
        this.journal = new CsvJournal(folder);
    }

    @Override
    public Set<String> footprintIds() {
        if (!Files.exists(pathOf(FootprintsTable.NAME))) {
            return Set.of();
        }
        return locked(footprints -> footprints.footprintIdsFrom(0));
    }

    @Override
    public TableWriter newWriter(TableSchema schema, Path file) {
        return new CsvTableWriter(schema, file);
    }

    @Override
    public Set<String> add(List<StagedFootprint> footprints) {
        Set<String> added = new HashSet<>();
        for (StagedFootprint footprint : footprints) {
            if (append(footprint.id(), footprint.tables())) {
                added.add(footprint.id());
            }
        }
        return added;
    }

    private boolean append(String footprintId, List<StagedTable> tables) {
        List<StagedTable> others = tables.subList(0, tables.size() - 1);
        StagedTable marker = tables.get(others.size());
        if (!Files.exists(pathOf(FootprintsTable.NAME))) {
            checkWithoutLock(others);
        }
        return locked(footprints -> {
            if (footprints.footprintIdsFrom(0).contains(footprintId)) {
                return false;
            }
            List<StagedTable> narrow = checkHeaders(others);
            footprints.checkHeader(marker.schema());
            for (StagedTable table : narrow) {
                CsvWidening.rewrite(pathOf(table.name()), table.schema());
            }
            Map<String, Long> lengths = new LinkedHashMap<>();
            others.forEach(table ->
                    lengths.put(table.name(), pathOf(table.name()).toFile().length()));
            journal.begin(footprintId, footprints.length(), lengths);
            for (StagedTable table : others) {
                try (FileChannel channel = FileChannel.open(pathOf(table.name()), CREATE, READ, WRITE)) {
                    new CsvFile(channel).append(table);
                }
            }
            footprints.append(marker);
            journal.end();
            return true;
        });
    }

    /** Taking the lock creates a file, and a folder that is refused must stay as it was. */
    private void checkWithoutLock(List<StagedTable> tables) {
        try {
            checkHeaders(tables);
        } catch (LayoutException refusal) {
            // Unless an export has just begun, and its header is half written.
            if (!Files.exists(pathOf(FootprintsTable.NAME))) {
                throw refusal;
            }
        } catch (IOException failure) {
            throw failed(failure);
        }
    }

    /** Returns the tables whose files must first gain columns. */
    private List<StagedTable> checkHeaders(List<StagedTable> tables) throws IOException {
        List<StagedTable> narrow = new ArrayList<>();
        for (StagedTable table : tables) {
            if (Files.exists(pathOf(table.name()))) {
                try (FileChannel channel = FileChannel.open(pathOf(table.name()), READ)) {
                    CsvFile file = new CsvFile(channel);
                    if (ExportTable.canGainColumns(table.schema(), file.header())) {
                        narrow.add(table);
                    } else {
                        file.checkHeader(table.schema());
                    }
                }
            }
        }
        return narrow;
    }

    private <T> T locked(LockedStep<T> step) {
        synchronized (ONE_THREAD) {
            try {
                Files.createDirectories(folder.path(""));
                try (FileChannel channel = FileChannel.open(pathOf(FootprintsTable.NAME), CREATE, READ, WRITE)) {
                    channel.lock(LOCKED_BYTE, 1, false);
                    CsvFile footprints = new CsvFile(channel);
                    journal.recover(footprints);
                    return step.run(footprints);
                }
            } catch (IOException failure) {
                throw failed(failure);
            }
        }
    }

    private Path pathOf(String table) {
        return folder.path(CsvFile.nameOf(table));
    }

    private static PqaxException failed(IOException cause) {
        return FileFailures.cannotWrite("the CSV export", cause);
    }
}
