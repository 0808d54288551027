package io.pqax.advice.internal.subject;

import io.pqax.format.Depth;
import io.pqax.format.FootprintException;
import io.pqax.format.FootprintReader;
import io.pqax.format.Row;
import io.pqax.format.Rows;
import io.pqax.format.fields.FileFields;
import io.pqax.format.fields.TableFields;
import io.pqax.internal.facts.MaintenanceFacts;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** Works out the {@link MaintenanceFacts} of tables that another collector read, from the files that it kept. */
final class ForeignFacts {
    private ForeignFacts() {}

    /** Copies of those tables' rows, with the facts, by id. Reads no detail part if no table needs it. */
    static Map<Long, Row> of(FootprintReader footprint, Consumer<String> warn) {
        Rows tables = footprint.summary().rows(TableFields.SCHEMA);
        Rows copies = new Rows(TableFields.SCHEMA);
        Map<Long, Row> rows = new HashMap<>();
        Map<Long, MaintenanceFacts> facts = new HashMap<>();
        for (Row table : tables) {
            if (table.get(TableFields.TARGET_FILE_SIZE) == null && table.getLong(TableFields.FILE_SIZE) >= 0) {
                copies.append(tables, table.index(), 1);
                Row copy = copies.row(copies.size() - 1);
                rows.put(table.id(), copy);
                MaintenanceFacts sums = new MaintenanceFacts(copy, table.getLong(TableFields.FILE_SIZE));
                copy.set(TableFields.TARGET_FILE_SIZE, sums.targetFileSize());
                if (Depth.ofLabel(table.get(TableFields.DETAIL_DEPTH)).keeps(Depth.FILES)) {
                    facts.put(table.id(), sums);
                }
            }
        }
        try {
            if (!facts.isEmpty()) {
                footprint.forEachPart(FileFields.SCHEMA, part -> add(part, rows, facts));
                facts.values().forEach(MaintenanceFacts::write);
            }
        } catch (FootprintException broken) {
            warn.accept("The files table could not be read, so the advice uses the totals of the summary.");
        }
        return rows;
    }

    private static void add(Rows files, Map<Long, Row> tables, Map<Long, MaintenanceFacts> facts) {
        for (Row file : files) {
            long table = file.getLong(FileFields.TABLE);
            Long partition = file.get(FileFields.PARTITION);
            MaintenanceFacts sums = facts.get(table);
            if (sums == null) {
                continue;
            }
            sums.add(
                    partition,
                    file.getLong(FileFields.FILE_SIZE),
                    file.getLong(FileFields.ROW_COUNT),
                    file.getLong(FileFields.DELETED_ROW_COUNT),
                    file.get(FileFields.IS_V_ORDERED));
            // Without their partitions, files that can never merge would look as if they could.
            if (partition == null
                    && Objects.requireNonNull(tables.get(table)).getLong(TableFields.PARTITION_COUNT) > 1) {
                facts.remove(table);
            }
        }
    }
}
