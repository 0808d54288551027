package io.pqax.export.internal.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pqax.export.LayoutException;
import io.pqax.export.internal.FootprintsTable;
import io.pqax.storage.LocalStore;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The note that exists while a CSV export appends: the footprint's id, then a line with the name and earlier length of
 * each table, {@code footprints} first. Whoever holds the lock and finds one knows that its writer died.
 */
public final class CsvJournal {
    public static final String NAME = ".pqaz-journal";

    private static final Pattern FORM = Pattern.compile("[0-9a-f]{64}\nfootprints \\d{1,18}\n(\\w+ \\d{1,18}\n){0,99}");

    private final LocalStore folder;

    CsvJournal(LocalStore folder) {
        this.folder = folder;
    }

    void begin(String footprintId, long footprintsLength, Map<String, Long> otherLengths) throws IOException {
        StringBuilder text =
                new StringBuilder(footprintId + "\n" + FootprintsTable.NAME + " " + footprintsLength + "\n");
        otherLengths.forEach(
                (table, length) -> text.append(table).append(' ').append(length).append('\n'));
        folder.put(NAME, text.toString().getBytes(UTF_8));
        try (FileChannel note = FileChannel.open(folder.path(NAME), StandardOpenOption.WRITE)) {
            note.force(true);
        }
    }

    void end() {
        folder.delete(NAME);
    }

    /** Undoes an export that died before its row in {@code footprints} was whole. */
    void recover(CsvFile footprints) throws IOException {
        if (!Files.exists(folder.path(NAME))) {
            return;
        }
        String text = new String(folder.read(NAME), UTF_8);
        if (!FORM.matcher(text).matches()) {
            throw new LayoutException(
                    NAME,
                    "is damaged, so an export that stopped halfway cannot be undone. Export into another folder.");
        }
        List<String> lines = text.lines().toList();
        String footprintId = lines.get(0);
        Set<String> added = footprints.footprintIdsFrom(lengthIn(lines.get(1)));

        if (added.isEmpty() || !footprints.endsWithLineEnd()) {
            for (String line : lines.subList(2, lines.size())) {
                cut(CsvFile.nameOf(line.substring(0, line.indexOf(' '))), lengthIn(line));
            }
            footprints.channel().truncate(lengthIn(lines.get(1))).force(true);
        } else if (!added.contains(footprintId)) {
            throw new LayoutException(
                    NAME,
                    "shows that the export of footprint " + footprintId + " stopped halfway, and another program has"
                            + " added rows since. Delete that footprint's rows from every table, then this file.");
        }
        end();
    }

    private void cut(String file, long length) throws IOException {
        if (length == 0) {
            folder.delete(file);
        } else if (Files.exists(folder.path(file))) {
            try (FileChannel channel = FileChannel.open(folder.path(file), StandardOpenOption.WRITE)) {
                channel.truncate(length).force(true);
            }
        }
    }

    private static long lengthIn(String line) {
        return Long.parseLong(line.substring(line.indexOf(' ') + 1));
    }
}
