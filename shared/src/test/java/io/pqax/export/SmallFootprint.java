package io.pqax.export;

import io.pqax.format.CollectionInfo;
import io.pqax.format.FootprintReader;
import io.pqax.format.FootprintWriter;
import io.pqax.format.RowSet;
import io.pqax.format.Rows;
import io.pqax.format.fields.FileFields;
import io.pqax.format.fields.TableFields;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;

/** A footprint of one table with three files, which exports as five tables. */
public record SmallFootprint(Path file, String id) {
    public static final Map<String, Long> ROW_COUNTS =
            Map.of("tables", 1L, "files", 3L, "tableMeasures", 1L, "collectionMeasures", 1L, "footprints", 1L);

    public static SmallFootprint named(String tableName, Path folder) {
        Path file = folder.resolve(UUID.randomUUID() + ".pqax");
        RowSet summary = new RowSet();
        summary.add(TableFields.SCHEMA)
                .set(TableFields.NAME, tableName)
                .set(TableFields.FORMAT, "Iceberg")
                .set(TableFields.SNAPSHOT_ID, "-42")
                .set(TableFields.DESCRIPTION, "two\r\n\"lines\"")
                .set(TableFields.DETAIL_DEPTH, "Files");
        Rows files = new Rows(FileFields.SCHEMA);
        for (int index = 0; index < 3; index++) {
            files.add()
                    .set(FileFields.TABLE, 1)
                    .set(FileFields.PATH, "a,b/" + index)
                    .set(FileFields.FILE_SIZE, -index);
        }
        try (FootprintWriter writer = new FootprintWriter(file)) {
            writer.append(files);
            writer.finish(new CollectionInfo("test", null, null, null, 0L, 1_000L, 1L, false, false, 0L, 0L), summary);
        }
        try (FootprintReader reader = FootprintReader.open(file)) {
            return new SmallFootprint(file, reader.footprintId());
        }
    }
}
