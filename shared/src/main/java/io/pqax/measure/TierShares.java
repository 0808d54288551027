package io.pqax.measure;

import io.pqax.format.Field;
import io.pqax.format.Row;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.own.FolderFields;
import java.util.List;

/** How the bytes of a table or folder are spread over the storage tiers. Bytes of an unknown tier count as hot. */
public record TierShares(double cool, double cold, double archive) {
    public static final TierShares ALL_HOT = new TierShares(0, 0, 0);

    /** Of a row of {@code tables} or {@code pqaz_folders}. */
    public static TierShares of(Row row) {
        return row.rows().schema().equals(FolderFields.SCHEMA)
                ? of(
                        row,
                        FolderFields.STORED_SIZE,
                        List.of(FolderFields.COOL_SIZE, FolderFields.COLD_SIZE, FolderFields.ARCHIVE_SIZE))
                : of(
                        row,
                        TableFields.STORED_SIZE,
                        List.of(TableFields.COOL_SIZE, TableFields.COLD_SIZE, TableFields.ARCHIVE_SIZE));
    }

    public double hot() {
        return Math.max(0, 1 - cool - cold - archive);
    }

    private static TierShares of(Row row, Field<Long> stored, List<Field<Long>> tiers) {
        double whole = (double) row.getOr(stored, 0L);
        if (whole <= 0) {
            return ALL_HOT;
        }
        double[] shares =
                tiers.stream().mapToDouble(tier -> row.getOr(tier, 0L) / whole).toArray();
        return new TierShares(shares[0], shares[1], shares[2]);
    }
}
