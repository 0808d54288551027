package io.pqax.format;

import io.pqax.format.fields.ChunkFields;
import io.pqax.format.fields.ColumnBindingFields;
import io.pqax.format.fields.ColumnFields;
import io.pqax.format.fields.CommitFields;
import io.pqax.format.fields.DeleteFileFields;
import io.pqax.format.fields.FileFields;
import io.pqax.format.fields.IssueFields;
import io.pqax.format.fields.ModelBindingFields;
import io.pqax.format.fields.OperationFields;
import io.pqax.format.fields.PartitionFieldFields;
import io.pqax.format.fields.PartitionFields;
import io.pqax.format.fields.PartitionSpecFields;
import io.pqax.format.fields.PhysicalColumnFields;
import io.pqax.format.fields.PhysicalSchemaFields;
import io.pqax.format.fields.RowGroupFields;
import io.pqax.format.fields.SortFieldFields;
import io.pqax.format.fields.SortOrderFields;
import io.pqax.format.fields.SourceFields;
import io.pqax.format.fields.TableBindingFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.WriterFields;
import io.pqax.format.fields.own.FolderFields;
import io.pqax.format.fields.own.NoteFields;
import io.pqax.format.fields.own.ShortcutFields;
import io.pqax.format.fields.own.WorkspaceFields;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tables of a footprint, in the order in which they are written. A {@code pqaz_} table of our own needs only its
 * line here to pass through fragments, the writer, the reader, the obfuscator and the export.
 */
public final class PqaxTables {
    public static final List<TableSchema> SUMMARY_TABLES = List.of(
            SourceFields.SCHEMA,
            TableFields.SCHEMA,
            ColumnFields.SCHEMA,
            PartitionSpecFields.SCHEMA,
            PartitionFieldFields.SCHEMA,
            SortOrderFields.SCHEMA,
            SortFieldFields.SCHEMA,
            PhysicalSchemaFields.SCHEMA,
            PhysicalColumnFields.SCHEMA,
            WriterFields.SCHEMA,
            OperationFields.SCHEMA,
            IssueFields.SCHEMA,
            ModelBindingFields.SCHEMA,
            TableBindingFields.SCHEMA,
            ColumnBindingFields.SCHEMA,
            FolderFields.SCHEMA,
            WorkspaceFields.SCHEMA,
            ShortcutFields.SCHEMA,
            NoteFields.SCHEMA);

    public static final List<TableSchema> DETAIL_TABLES = List.of(
            PartitionFields.SCHEMA,
            FileFields.SCHEMA,
            RowGroupFields.SCHEMA,
            ChunkFields.SCHEMA,
            DeleteFileFields.SCHEMA,
            CommitFields.SCHEMA);

    public static final List<TableSchema> TABLES =
            Stream.concat(SUMMARY_TABLES.stream(), DETAIL_TABLES.stream()).toList();

    private PqaxTables() {}

    /** Whether the format itself defines a table of this name. */
    public static boolean isStandard(String name) {
        TableSchema table = findTable(name);
        return table != null && !table.isExtension();
    }

    public static @Nullable TableSchema findTable(String name) {
        for (TableSchema table : TABLES) {
            if (table.name().equals(name)) {
                return table;
            }
        }
        return null;
    }
}
