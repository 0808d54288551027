package io.pqax.export.internal.csv;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.pqax.export.LayoutException;
import io.pqax.export.internal.Destination;
import io.pqax.export.internal.FootprintsTable;
import io.pqax.export.internal.StagedTable;
import io.pqax.export.internal.TableWriter;
import io.pqax.format.TableSchema;
import io.pqax.internal.FileFailures;
import io.pqax.storage.LocalStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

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

    private interface LockedStep {
        boolean run(CsvFile footprints) throws IOException;
    }

    public CsvDestination(LocalStore folder) {
        this.folder = folder;
        this.journal = new CsvJournal(folder);
    }

    @Override
    public boolean contains(String footprintId) {
        return Files.exists(pathOf(FootprintsTable.NAME)) && locked(footprints -> footprints.hasRowOf(footprintId));
    }

    @Override
    public TableWriter newWriter(TableSchema schema, Path file) {
        return new CsvTableWriter(schema, file);
    }

    @Override
    public boolean add(String footprintId, List<StagedTable> tables) {
        List<StagedTable> others = tables.subList(0, tables.size() - 1);
        StagedTable marker = tables.get(others.size());
        if (!Files.exists(pathOf(FootprintsTable.NAME))) {
            checkWithoutLock(others);
        }
        return locked(footprints -> {
            if (footprints.hasRowOf(footprintId)) {
                return false;
            }
            Map<String, Long> lengths = checkedLengths(others);
            footprints.checkHeader(marker.schema());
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
            checkedLengths(tables);
        } catch (LayoutException refusal) {
            // Unless an export has just begun, and its header is half written.
            if (!Files.exists(pathOf(FootprintsTable.NAME))) {
                throw refusal;
            }
        } catch (IOException failure) {
            throw failed(failure);
        }
    }

    private Map<String, Long> checkedLengths(List<StagedTable> tables) throws IOException {
        Map<String, Long> lengths = new LinkedHashMap<>();
        for (StagedTable table : tables) {
            long length = 0;
            if (Files.exists(pathOf(table.name()))) {
                try (FileChannel channel = FileChannel.open(pathOf(table.name()), READ)) {
                    new CsvFile(channel).checkHeader(table.schema());
                    length = channel.size();
                }
            }
            lengths.put(table.name(), length);
        }
        return lengths;
    }

    private boolean locked(LockedStep step) {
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

    private static UncheckedIOException failed(IOException cause) {
        return FileFailures.cannotWrite("the CSV export", cause);
    }
}
