package io.pqax.export;

import io.pqax.export.internal.delta.UpkeepPolicy;
import io.pqax.format.FootprintReader;
import io.pqax.storage.WritableStore;
import java.nio.file.Path;
import java.util.Set;

/**
 * Adds one footprint at a time to an export, each exactly once. Safe for many threads, and beside other processes. For
 * many footprints, an {@link ExportBatch} is much quicker.
 */
public final class Exporter {
    private final WritableStore store;
    private final ExportOptions options;
    private final UpkeepPolicy upkeep;

    public Exporter(WritableStore store, ExportOptions options) {
        this(store, options, UpkeepPolicy.DEFAULT);
    }

    public Exporter(WritableStore store, ExportOptions options, UpkeepPolicy upkeep) {
        this.store = store;
        this.options = options;
        this.upkeep = upkeep;
    }

    /** Opens a {@code .pqax} or {@code .vpax} file and exports it under its own name. */
    public Exported export(Path file) {
        try (FootprintReader footprint = FootprintReader.open(file)) {
            return export(footprint, file.getFileName().toString());
        }
    }

    /**
     * Exports a footprint. After any failure but these two, call it again.
     *
     * @param fileName what {@code footprints.file} records
     * @throws FootprintException if the footprint is refused or a part to export is broken
     * @throws LayoutException if the destination holds something else
     */
    public Exported export(FootprintReader footprint, String fileName) {
        try (ExportBatch batch = new ExportBatch(store, options.format(), upkeep)) {
            batch.add(footprint, fileName, options);
            return batch.commit().get(0);
        }
    }

    /** The ids of the footprints that the export holds in full; none if it does not exist yet. */
    public Set<String> footprintIds() {
        try (ExportBatch batch = new ExportBatch(store, options.format(), upkeep)) {
            return batch.exportedIds();
        }
    }
}
