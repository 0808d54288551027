package io.pqax.measure.internal;

import io.pqax.format.Field;
import io.pqax.format.FootprintReader;
import io.pqax.format.Rows;
import io.pqax.format.TableSchema;
import io.pqax.format.fields.CommitFields;
import io.pqax.format.fields.FileFields;
import io.pqax.format.fields.PartitionFields;
import java.util.ArrayList;
import java.util.List;

/** One table's rows of a footprint's detail tables. A list is empty if the footprint does not keep them. */
public record TableDetails(List<Long> fileSizes, Rows partitions, Rows commits) {
    public static TableDetails read(FootprintReader footprint, long table) {
        List<Long> sizes = new ArrayList<>();
        footprint.forEachPart(
                FileFields.SCHEMA,
                part -> part.stream()
                        .filter(file ->
                                file.getLong(FileFields.TABLE) == table && file.getLong(FileFields.FILE_SIZE) >= 0)
                        .forEach(file -> sizes.add(file.getLong(FileFields.FILE_SIZE))));
        return new TableDetails(
                sizes,
                rowsOf(footprint, PartitionFields.SCHEMA, PartitionFields.TABLE, table),
                rowsOf(footprint, CommitFields.SCHEMA, CommitFields.TABLE, table));
    }

    private static Rows rowsOf(FootprintReader footprint, TableSchema detail, Field<Long> owner, long table) {
        Rows rows = new Rows(detail);
        footprint.forEachPart(
                detail,
                part -> part.stream()
                        .filter(row -> row.getLong(owner) == table)
                        .forEach(row -> rows.append(part, row.index(), 1)));
        return rows;
    }
}
