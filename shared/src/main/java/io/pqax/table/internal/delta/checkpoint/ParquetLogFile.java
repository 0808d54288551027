package io.pqax.table.internal.delta.checkpoint;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.pqax.internal.Memory;
import io.pqax.internal.Workers;
import io.pqax.storage.Entry;
import io.pqax.storage.StorageException;
import io.pqax.table.internal.RangeStream;
import io.pqax.table.internal.TableScan;
import io.pqax.table.internal.delta.actions.Actions;
import io.pqax.table.internal.delta.actions.LogException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

/** Parses a Parquet checkpoint or sidecar, reading only the columns that we use. */
public final class ParquetLogFile {
    private static final int TAIL_BYTES = 256 << 10;
    private static final int TRAILER_BYTES = 8;
    private static final int MAX_FOOTER_BYTES = 64 << 20;

    /** Each row names a different file, so a checkpoint that claims more rows than this is damaged. */
    private static final int MAX_ROWS_PER_BYTE = 16;

    private ParquetLogFile() {}

    public static Actions parse(TableScan scan, Entry file) {
        // parquet-java's decoders allocate what a damaged page claims.
        return Memory.orElse(() -> readOrExplain(scan, file), () -> {
            throw new LogException("It is damaged, or needs a larger heap.");
        });
    }

    private static Actions readOrExplain(TableScan scan, Entry file) {
        try {
            return read(scan, file);
        } catch (LogException | StorageException explained) {
            throw explained;
        } catch (UnsupportedOperationException unsupported) {
            throw new LogException("It uses a codec or encoding that we cannot read.");
        } catch (RuntimeException | StackOverflowError damaged) {
            // parquet-java fails in many ways, and its messages can quote values.
            if (damaged.getCause() instanceof StorageException failure) {
                throw failure;
            }
            throw new LogException("It is not a valid Parquet file.");
        }
    }

    private static Actions read(TableScan scan, Entry file) {
        if (file.size() <= TRAILER_BYTES) {
            throw new LogException("It is too small to be a Parquet file.");
        }
        boolean isSmall = file.size() <= RangeStream.LARGEST_WINDOW;
        int tailLength = isSmall ? (int) file.size() : TAIL_BYTES;
        byte[] tail = scan.store().read(file.path(), file.size() - tailLength, tailLength);
        return isSmall ? Workers.onACore(() -> readRows(scan, file, tail)) : readRows(scan, file, tail);
    }

    private static Actions readRows(TableScan scan, Entry file, byte[] tail) {
        FileMetaData footer = readFooter(scan, file, tail);
        CheckpointField root = CheckpointField.root(footer.schema);
        Actions actions = new Actions();
        long rowsLeft = file.size() * MAX_ROWS_PER_BYTE;
        for (RowGroup group : footer.row_groups) {
            rowsLeft -= Math.max(0, group.num_rows);
            if (rowsLeft < 0) {
                throw new LogException("It claims more rows than its bytes can hold.");
            }
            CheckpointRows rows = new CheckpointRows(scan.store(), file.path(), group);
            if (tail.length == file.size()) {
                rows.use(tail);
            } else if (group.num_rows > 0) {
                rows.fetch(root.leaves(), scan.workers());
            }
            for (String kind : Actions.KINDS) {
                CheckpointField field = root.children().get(kind);
                if (field != null && kind.equals("add")) {
                    rows.addFiles(field, actions, scan.workers());
                } else if (field != null) {
                    rows.addActions(kind, field, actions, scan.options().dataValues());
                }
            }
        }
        return actions;
    }

    private static FileMetaData readFooter(TableScan scan, Entry file, byte[] tail) {
        int footerEnd = tail.length - TRAILER_BYTES;
        int length = ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN).getInt(footerEnd);
        if (!new String(tail, tail.length - 4, 4, US_ASCII).equals("PAR1")
                || length < 0
                || length > Math.min(MAX_FOOTER_BYTES, file.size() - TRAILER_BYTES)) {
            throw new LogException("It does not end in a Parquet footer of at most 64 MiB.");
        }
        ByteArrayInputStream footer = length <= footerEnd
                ? new ByteArrayInputStream(tail, footerEnd - length, length)
                : new ByteArrayInputStream(
                        scan.store().read(file.path(), file.size() - TRAILER_BYTES - length, length));
        try {
            return Util.readFileMetaData(footer, length + 1);
        } catch (IOException damaged) {
            throw new UncheckedIOException(damaged);
        }
    }
}
