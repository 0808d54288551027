package io.pqax.format;

import io.pqax.format.internal.container.FootprintContainer;
import io.pqax.format.internal.container.ZipArchive;
import io.pqax.format.internal.json.FieldValues;
import io.pqax.format.internal.json.ParsedTable;
import io.pqax.format.internal.json.PartParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads a footprint: the manifest and the summary at once, a detail part on demand. It ignores what it does not know,
 * and reads a value of the wrong type as null. Several threads may read details at a time.
 *
 * <p>A refused file or a broken part throws {@link FootprintException}, and a failing disk {@link
 * UncheckedIOException}.
 */
public final class FootprintReader implements AutoCloseable {
    /** The bytes of an entry in the zip, and of its JSON text. */
    public record PartSize(long compressed, long uncompressed) {}

    private final FootprintContainer container;
    private final Manifest manifest;
    private final List<Manifest.Part> parts;
    private final RowSet summary = new RowSet();

    private FootprintReader(FootprintContainer container) {
        this.container = container;
        this.manifest = readManifest(container);
        this.parts = manifest.parts();
        for (Manifest.Part part : parts) {
            if (part.name().equals(Manifest.SUMMARY) && partSize(Manifest.SUMMARY) != null) {
                for (ParsedTable table :
                        parse(Manifest.SUMMARY, PartParser.Keep.KNOWN).tables().values()) {
                    if (PqaxTables.SUMMARY_TABLES.contains(table.rows().schema())) {
                        summary.put(table.rows());
                    }
                }
            }
        }
    }

    public static FootprintReader open(Path file) {
        return open(file, null);
    }

    /** Opens a {@code .pqax}, or the entry {@code part} of a package (by default its {@code Footprint.pqax}). */
    public static FootprintReader open(Path file, @Nullable String part) {
        try {
            FootprintContainer container = FootprintContainer.open(file, part);
            try {
                return new FootprintReader(container);
            } catch (RuntimeException failure) {
                container.close();
                throw failure;
            }
        } catch (IOException failure) {
            throw new UncheckedIOException("Cannot read " + failure.getMessage(), failure);
        }
    }

    /** Reads only the manifest, where opening also reads the summary. */
    public static Manifest manifestOf(Path file, @Nullable String part) {
        try (FootprintContainer container = FootprintContainer.open(file, part)) {
            return readManifest(container);
        } catch (IOException failure) {
            throw new UncheckedIOException("Cannot read " + failure.getMessage(), failure);
        }
    }

    public Manifest manifest() {
        return manifest;
    }

    public RowSet summary() {
        return summary;
    }

    /** All rows of a table, its parts joined. */
    public Rows rows(TableSchema table) {
        if (PqaxTables.SUMMARY_TABLES.contains(table)) {
            return summary.rows(table);
        }
        Rows joined = new Rows(table);
        forEachPart(table, part -> joined.append(part, 0, part.size()));
        return joined;
    }

    /** Hands over a table's rows one part at a time, never an empty one. */
    public void forEachPart(TableSchema table, Consumer<Rows> action) {
        if (PqaxTables.SUMMARY_TABLES.contains(table)) {
            offer(summary.rows(table), action);
            return;
        }
        for (Manifest.Part part : parts) {
            if (part.tables().containsKey(table.name())) {
                ParsedTable parsed =
                        parse(part.name(), PartParser.Keep.KNOWN).tables().get(table.name());
                offer(parsed == null ? new Rows(table) : parsed.rows(), action);
            }
        }
    }

    /** The SHA-256 of the PQAX file in lower-case hex; for a package, of the embedded file. */
    public String footprintId() {
        try {
            return container.sha256();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure.getMessage(), failure);
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    /** The name of the entry that holds the footprint, if the file is a package. */
    public @Nullable String embeddedPart() {
        return container.embeddedPart();
    }

    /** Whether the package holds the footprint compressed. */
    public boolean isEmbeddedDeflated() {
        return container.isEmbeddedDeflated();
    }

    /** The listed tables that the format does not define, in the manifest's order. */
    public List<String> producerTables() {
        return parts.stream()
                .flatMap(part -> part.tables().keySet().stream())
                .filter(name -> !PqaxTables.isStandard(name))
                .distinct()
                .toList();
    }

    /** Null if the zip has no such entry. */
    public @Nullable PartSize partSize(String name) {
        ZipArchive.Item item = container.zip().find(name);
        return item == null ? null : new PartSize(item.entry().getCompressedSize(), item.size());
    }

    @Override
    public void close() {
        try {
            container.close();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure.getMessage(), failure);
        }
    }

    FootprintContainer container() {
        return container;
    }

    PartParser.Part parse(String name, PartParser.Keep keep) {
        ZipArchive.Item item = container.zip().find(name);
        if (item == null) {
            throw new FootprintException(
                    "manifest.partMissing", "The part " + name + " is listed in the manifest but is not in the file.");
        }
        PartParser.Part part = container.parse(item, json -> PartParser.parse(name, json, keep));
        if (!part.isObject() && !name.equals(Manifest.SUMMARY)) {
            throw new FootprintException("json.topLevel", "The part " + name + " is not a JSON object.");
        }
        return part;
    }

    private static void offer(Rows rows, Consumer<Rows> action) {
        if (!rows.isEmpty()) {
            action.accept(rows);
        }
    }

    private static Manifest readManifest(FootprintContainer container) {
        ZipArchive.Item item = container.zip().find(Manifest.NAME);
        if (item == null) {
            throw new FootprintException(
                    "container.manifestMissing", "The file has no manifest.json, so it is not a PQAX footprint.");
        }
        Manifest manifest = container.parse(item, json -> new Manifest(FieldValues.members(json.value())));
        if (!Manifest.PQAX.equals(manifest.format())) {
            throw new FootprintException(
                    "manifest.format", "The manifest's format is not \"pqax\", so the file is not a PQAX footprint.");
        }
        String version = String.valueOf(manifest.formatVersion());
        if (!version.matches("0+(\\..*)?")) {
            String found = version.matches("[0-9.]{1,20}") ? version : "missing or malformed";
            throw new FootprintException(
                    "manifest.versionUnknown",
                    "The format version is " + found + ". This release reads the versions 0.x.");
        }
        return manifest;
    }
}
