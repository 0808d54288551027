package io.pqax.collect.internal.totals;

import static io.pqax.format.Unknown.orElse;
import static io.pqax.format.Unknown.plus;

import io.pqax.collect.internal.work.TableDraft;
import io.pqax.format.Row;
import io.pqax.format.fields.Distribution;
import io.pqax.format.fields.FileFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.WriterFields;
import io.pqax.table.internal.Snapshot;
import io.pqax.table.internal.parquet.Chunk;
import io.pqax.table.internal.parquet.Footer;
import io.pqax.table.internal.parquet.RowGroup;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Adds what each footer says to its file's row, to the table's totals and to the details. */
final class FooterTotals {
    private final TableDraft draft;
    private final Details details;
    private final PhysicalSchemas schemas;
    private final Map<List<@Nullable Object>, Row> writers = new HashMap<>();
    private final LongStream.Builder rowGroupRows = LongStream.builder();
    private long footers;
    private long footerSize;
    private long compressedSize;
    private long uncompressedSize;

    FooterTotals(TableDraft draft, Details details) {
        this.draft = draft;
        this.details = details;
        this.schemas = new PhysicalSchemas(draft);
    }

    long footerCount() {
        return footers;
    }

    void add(Row file, Footer footer) {
        long fileSize = file.getLong(FileFields.FILE_SIZE);
        PhysicalSchemas.Seen schema = schemas.addFile(footer.schema(), fileSize, file.getLong(FileFields.MODIFIED_AT));
        long compressed = 0;
        long uncompressed = 0;
        for (RowGroup group : footer.rowGroups()) {
            rowGroupRows.add(group.rowCount());
            for (int leaf = 0; leaf < schema.leaves.length; leaf++) {
                Chunk chunk = group.chunks().get(leaf);
                schema.leaves[leaf].add(chunk);
                compressed = plus(compressed, chunk.compressedSize());
                uncompressed = plus(uncompressed, chunk.uncompressedSize());
            }
        }
        details.addRowGroups(file.id(), footer.rowGroups(), schema.firstLeafId);
        boolean isVOrdered = footer.isVOrdered() || file.getOr(FileFields.IS_V_ORDERED, false);
        file.set(FileFields.ROW_COUNT, orElse(file.getLong(FileFields.ROW_COUNT), footer.rowCount()))
                .set(FileFields.IS_V_ORDERED, isVOrdered)
                .set(FileFields.FOOTER_SIZE, footer.size())
                .set(FileFields.PHYSICAL_SCHEMA, schema.id)
                .set(FileFields.WRITER, countWriter(footer, isVOrdered, fileSize))
                .set(FileFields.ROW_GROUP_COUNT, footer.rowGroups().size())
                .set(FileFields.COMPRESSED_SIZE, compressed)
                .set(FileFields.UNCOMPRESSED_SIZE, uncompressed);
        footers++;
        footerSize += footer.size();
        compressedSize = plus(compressedSize, compressed);
        uncompressedSize = plus(uncompressedSize, uncompressed);
    }

    void finish() {
        long[] groupRows = rowGroupRows.build().toArray();
        draft.table()
                .set(TableFields.FOOTER_COUNT, footers)
                .set(TableFields.FOOTER_SIZE, footerSize)
                .set(TableFields.ROW_GROUP_COUNT, groupRows.length)
                .set(TableFields.ROW_GROUP_ROW_COUNTS, Distribution.of(groupRows))
                .set(TableFields.COMPRESSED_SIZE, compressedSize)
                .set(TableFields.UNCOMPRESSED_SIZE, uncompressedSize)
                .set(TableFields.COLUMN_TOTALS_SOURCE, "Footers");
        schemas.finish();
    }

    private long countWriter(Footer footer, boolean isVOrdered, long fileSize) {
        Row writer = writers.computeIfAbsent(
                Arrays.asList(footer.createdBy(), isVOrdered, footer.vOrderLevel()),
                unused -> draft.rows()
                        .add(WriterFields.SCHEMA)
                        .set(WriterFields.TABLE, Snapshot.TABLE_ID)
                        .set(WriterFields.CREATED_BY, footer.createdBy())
                        .set(WriterFields.IS_V_ORDERED, isVOrdered)
                        .set(WriterFields.V_ORDER_LEVEL, footer.vOrderLevel())
                        .set(WriterFields.FILE_COUNT, 0)
                        .set(WriterFields.FILE_SIZE, 0));
        return writer.set(WriterFields.FILE_COUNT, writer.getLong(WriterFields.FILE_COUNT) + 1)
                .set(WriterFields.FILE_SIZE, plus(writer.getLong(WriterFields.FILE_SIZE), fileSize))
                .id();
    }
}
