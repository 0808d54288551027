package io.pqax.measure.internal;

import io.pqax.format.FootprintException;
import io.pqax.format.FootprintReader;
import io.pqax.format.Rows;
import io.pqax.format.TableSchema;
import io.pqax.format.fields.FileFields;
import io.pqax.format.fields.PartitionFields;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** A footprint's files and partitions, boiled down for each table. */
public final class KeptDetails {
    private final Map<Long, KeptFiles> files = new HashMap<>();
    private final Map<Long, KeptPartitions> partitions = new HashMap<>();
    private final Map<TableSchema, String> warnings = new LinkedHashMap<>();
    private boolean hasFiles;

    public static KeptDetails read(FootprintReader footprint, Consumer<Rows> onPart) {
        KeptDetails details = new KeptDetails();
        details.read(footprint, FileFields.SCHEMA, details.files, onPart.andThen(details::addFiles));
        details.read(footprint, PartitionFields.SCHEMA, details.partitions, onPart.andThen(details::addPartitions));
        return details;
    }

    public KeptFiles takeFiles(long table) {
        return Objects.requireNonNullElseGet(files.remove(table), KeptFiles::new);
    }

    public KeptPartitions partitions(long table) {
        return Objects.requireNonNullElseGet(partitions.get(table), KeptPartitions::new);
    }

    public boolean hasFiles() {
        return hasFiles && !isBroken(FileFields.SCHEMA);
    }

    public boolean isBroken(TableSchema detail) {
        return warnings.containsKey(detail);
    }

    public List<String> warnings() {
        return List.copyOf(warnings.values());
    }

    private void read(FootprintReader footprint, TableSchema detail, Map<Long, ?> gathered, Consumer<Rows> onPart) {
        try {
            footprint.forEachPart(detail, onPart);
        } catch (FootprintException broken) {
            gathered.clear();
            warnings.put(
                    detail,
                    "The " + detail.name() + " table could not be read (" + broken.code()
                            + "). The measures use the totals of the summary.");
        }
    }

    private void addFiles(Rows part) {
        hasFiles = true;
        for (int row = 0; row < part.size(); row++) {
            files.computeIfAbsent(part.getLong(row, FileFields.TABLE), id -> new KeptFiles())
                    .add(part, row);
        }
    }

    private void addPartitions(Rows part) {
        for (int row = 0; row < part.size(); row++) {
            partitions
                    .computeIfAbsent(part.getLong(row, PartitionFields.TABLE), id -> new KeptPartitions())
                    .add(part, row);
        }
    }
}
