package io.pqax.export.internal;

import io.pqax.format.Rows;
import io.pqax.storage.internal.TemporaryFolder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes parts to scratch files, one a table. The parts of a table must follow each other. */
public final class Staging implements AutoCloseable {
    private final FootprintKey key;
    private final Destination destination;
    private final TemporaryFolder scratch;
    private final List<StagedTable> staged = new ArrayList<>();
    private @Nullable OpenTable open;

    private record OpenTable(ExportTable table, Path file, TableWriter writer) {}

    public Staging(FootprintKey key, Destination destination, TemporaryFolder scratch) {
        this.key = key;
        this.destination = destination;
        this.scratch = scratch;
    }

    public void add(Rows part) {
        if (part.isEmpty()) {
            return;
        }
        if (open == null || !open.table().schema().name().equals(part.schema().name())) {
            close();
            ExportTable table = new ExportTable(part.schema());
            Path file = scratch.newFile();
            open = new OpenTable(table, file, destination.newWriter(table.schema(), file));
        }
        open.table().flatten(key, part, open.writer()::write);
    }

    public List<StagedTable> finish() {
        close();
        return staged;
    }

    @Override
    public void close() {
        if (open != null) {
            OpenTable last = open;
            open = null;
            last.writer().close();
            staged.add(new StagedTable(
                    last.table().schema(), last.file(), last.writer().rowCount()));
        }
    }
}
