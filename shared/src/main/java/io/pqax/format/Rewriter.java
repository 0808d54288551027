package io.pqax.format;

import io.pqax.format.internal.container.FootprintContainer;
import io.pqax.format.internal.container.ZipArchive;
import io.pqax.format.internal.container.ZipSpool;
import io.pqax.format.internal.json.ParsedTable;
import io.pqax.format.internal.json.PartEncoder;
import io.pqax.format.internal.json.PartParser;
import io.pqax.internal.FileFailures;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Copies a footprint with changed values. Its parts stay as they are divided, and whatever a producer added (tables,
 * fields, manifest members, entries) is kept.
 */
public final class Rewriter {
    private static final PartParser.Keep EVERYTHING = new PartParser.Keep() {
        @Override
        public boolean foreign() {
            return true;
        }
    };

    private Rewriter() {}

    /**
     * Hands the rows of each known table to {@code edit}, one part at a time. It may set values, but not add rows: a
     * producer's fields would have none for them. {@code out} appears whole, or not at all.
     */
    public static void rewrite(FootprintReader in, Path out, Consumer<Rows> edit) {
        try (ZipSpool spool = new ZipSpool(out)) {
            Map<String, ZipSpool.Spooled> entries = new LinkedHashMap<>();
            for (Manifest.Part listed : in.manifest().parts()) {
                PartParser.Part part = in.parse(listed.name(), EVERYTHING);
                entries.put(listed.name(), spool.add(stream -> write(part, edit, new PartEncoder(stream))));
            }
            FootprintContainer container = in.container();
            for (ZipArchive.Item item : container.zip().items()) {
                if (!item.name().equals(Manifest.NAME) && !entries.containsKey(item.name())) {
                    try (InputStream content = container.open(item)) {
                        entries.put(item.name(), spool.add(content::transferTo));
                    }
                }
            }
            spool.finish(in.manifest(), entries);
        } catch (IOException failure) {
            throw FileFailures.cannotWrite(out, failure);
        }
    }

    private static void write(PartParser.Part part, Consumer<Rows> edit, PartEncoder encoder) throws IOException {
        for (ParsedTable table : part.tables().values()) {
            Rows rows = table.rows();
            int size = rows.size();
            if (PqaxTables.TABLES.contains(rows.schema())) {
                edit.accept(rows);
            }
            if (rows.size() != size) {
                throw new IllegalStateException("A rewrite cannot add rows to " + rows.schema());
            }
            encoder.table(rows, table.foreign());
        }
        encoder.members(part.others());
        encoder.finish();
    }
}
