package io.pqax.format.internal.validate;

import static io.pqax.format.Unknown.UNKNOWN;

import io.pqax.format.Field;
import io.pqax.format.FieldType;
import io.pqax.format.Rows;
import io.pqax.format.TableSchema;
import io.pqax.format.Unknown;
import io.pqax.format.fields.ChunkFields;
import io.pqax.format.internal.json.FieldValues;
import io.pqax.format.internal.json.JsonNumber;
import io.pqax.format.internal.json.ParsedTable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the rules that span parts need to know of each. */
public final class Evidence {
    /** Stands for every reference that is no number, and so names no row. */
    static final long NO_NUMBER = Long.MIN_VALUE + 1;

    /**
     * The rows of one table in one part.
     *
     * @param references for each field, how often it names each id
     * @param isRagged whether its arrays differ in length, so that its rows cannot be told apart
     */
    record Slice(String part, ParsedTable table, Map<String, IdMap> references, boolean isRagged) {
        static Slice of(String part, ParsedTable table) {
            Rows rows = table.rows();
            Map<String, IdMap> references = new HashMap<>();
            for (Field<?> field : rows.schema().fields()) {
                if (field.target() != null && table.shape(field).length() > 0) {
                    references.put(field.name(), countReferences(table, field));
                    if (!TotalRules.reads(rows.schema(), field)) {
                        rows.clear(field);
                    }
                }
            }
            boolean isRagged = false;
            for (ParsedTable.Shape shape : table.shapes().values()) {
                isRagged |= shape.length() != ParsedTable.NO_ARRAY && shape.length() != rows.size();
            }
            Rows kept = rows.schema().equals(ChunkFields.SCHEMA) ? oneChunkForEachLeaf(rows) : rows;
            return new Slice(part, new ParsedTable(kept, table.shapes(), Map.of()), references, isRagged);
        }

        Rows rows() {
            return table.rows();
        }
    }

    private final Map<TableSchema, List<Slice>> slices = new HashMap<>();
    private final Set<String> unread = new HashSet<>();

    void add(Slice slice) {
        slices.computeIfAbsent(slice.rows().schema(), table -> new ArrayList<>())
                .add(slice);
    }

    void markUnread(String table) {
        unread.add(table);
    }

    List<Slice> slices(TableSchema table) {
        return slices.getOrDefault(table, List.of());
    }

    /** Whether every part that holds rows of the table could be read. */
    boolean isWhole(String table) {
        return !unread.contains(table);
    }

    /** Whether the table is whole, its rows can be told apart, and the fields {@code keys} hold only numbers. */
    boolean isSound(TableSchema table, Field<?>... keys) {
        boolean isSound = isWhole(table.name());
        for (Slice slice : slices(table)) {
            isSound &= !slice.isRagged();
            for (Field<?> key : keys) {
                isSound &= !slice.table().shape(key).faults().contains(FieldValues.Fault.TYPE);
            }
        }
        return isSound;
    }

    @SuppressWarnings("unchecked") // A field with a target is a reference or a list of them.
    private static IdMap countReferences(ParsedTable table, Field<?> field) {
        IdMap counts = new IdMap();
        Rows rows = table.rows();
        BitSet nonIntegers = table.shape(field).nonIntegers();
        for (int row = 0; row < rows.size(); row++) {
            if (field.type() == FieldType.REFERENCE) {
                long id = rows.getLong(row, (Field<Long>) field);
                if (id != UNKNOWN || nonIntegers.get(row)) {
                    counts.add(Unknown.orElse(id, NO_NUMBER), 1);
                }
                continue;
            }
            Object cell = rows.get(row, (Field<Object>) field);
            for (Object element : cell instanceof List<?> list ? list : Collections.singletonList(cell)) {
                if (element != null) {
                    counts.add(Unknown.orElse(JsonNumber.nearest(element), NO_NUMBER), 1);
                }
            }
        }
        return counts;
    }

    /** Chunks are by far the most rows, and the totals need only their sums. */
    private static Rows oneChunkForEachLeaf(Rows chunks) {
        IdMap sizes = new IdMap();
        for (int row = 0; row < chunks.size(); row++) {
            sizes.add(
                    chunks.getLong(row, ChunkFields.PHYSICAL_COLUMN), chunks.getLong(row, ChunkFields.COMPRESSED_SIZE));
        }
        Rows sums = new Rows(ChunkFields.SCHEMA);
        sums.grow(sizes.size());
        for (int row = 0; row < sizes.size(); row++) {
            sums.set(row, ChunkFields.PHYSICAL_COLUMN, sizes.keyAt(row));
            sums.set(row, ChunkFields.COMPRESSED_SIZE, sizes.valueAt(row));
        }
        return sums;
    }
}
