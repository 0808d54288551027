package io.pqax.export.internal;

import io.pqax.export.ExportOptions;
import io.pqax.format.Field;
import io.pqax.format.FootprintReader;
import io.pqax.format.PqaxTables;
import io.pqax.format.Rows;
import io.pqax.format.TableSchema;
import io.pqax.format.fields.ChunkFields;
import io.pqax.format.fields.DeleteFileFields;
import io.pqax.format.fields.FileFields;
import io.pqax.format.fields.RowGroupFields;
import io.pqax.internal.Product;
import io.pqax.measure.Measures;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Which tables an export writes, in which order, and where their rows come from. */
public final class ExportContent {
    private static final Set<TableSchema> DETAILS =
            Set.of(FileFields.SCHEMA, RowGroupFields.SCHEMA, ChunkFields.SCHEMA, DeleteFileFields.SCHEMA);
    private static final TableSchema TARGETS = new TableSchema("pqaz_targets");
    private static final Field<String> TARGET = TARGETS.text("target");

    /** The rows of one or more tables. Sources are read side by side. */
    public interface Source {
        void forEachPart(Consumer<Rows> action);
    }

    private ExportContent() {}

    public static List<Source> of(FootprintReader footprint, String fileName, ExportOptions options) {
        List<Source> sources = new ArrayList<>();
        for (TableSchema table : PqaxTables.SUMMARY_TABLES) {
            Rows rows = footprint.summary().rows(table);
            sources.add(action -> action.accept(rows));
        }
        for (TableSchema table : PqaxTables.DETAIL_TABLES) {
            if (options.details() || !DETAILS.contains(table)) {
                sources.add(action -> footprint.forEachPart(table, action));
            }
        }
        sources.add(action -> {
            Measures measures = Measures.of(footprint);
            measures.rows().forEach(action);
            // Another collector's footprint is exported exactly as the reference exports it.
            if (Product.LIBRARY.equals(measures.collectionInfo().collectorLib())) {
                action.accept(StorageTable.rowsOf(measures, options));
            }
            options.extraTables().apply(footprint).forEach(action);
            if (options.target() != null) {
                action.accept(
                        new Rows(TARGETS).add().set(TARGET, options.target()).rows());
            }
            action.accept(FootprintsTable.rowOf(footprint, fileName));
        });
        return sources;
    }
}
