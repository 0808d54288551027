package io.pqax.advice.internal.rules;

import io.pqax.advice.internal.settings.Threshold;
import io.pqax.advice.internal.subject.AdvisedTable;
import io.pqax.format.fields.TableFields;
import io.pqax.internal.facts.MaintenanceFacts;

/** The rewrites that several rules propose, each in the terms of the table's format. */
public final class Rewrites {
    /** Iceberg's own default is 30%. */
    public static final Threshold ICEBERG_DELETED_SHARE = Threshold.share("icebergDeletedShare", 0.3);

    private static final String ADDS_STORAGE =
            "A rewrite adds storage until the old files are past the retention and deleted.";

    private Rewrites() {}

    public static Proposal compact(AdvisedTable table, Proposal proposal, double bytes) {
        proposal.rewrite(Remedy.COMPACT, bytes);
        if (!table.hasLog()) {
            return proposal.action("Have the job that writes this folder write fewer, larger files.");
        }
        if (table.isIceberg()) {
            // The procedure must pick the files that the gain counts: small ones with a neighbour, and mostly deleted
            // ones.
            long target = Math.round(table.total(TableFields.TARGET_FILE_SIZE));
            proposal.option("target-file-size-bytes", Long.toString(target))
                    .option("min-file-size-bytes", Long.toString(MaintenanceFacts.smallIcebergFileSize(target)))
                    .option("max-file-size-bytes", Long.toString(1L << 50))
                    .option("min-input-files", "2")
                    .option("delete-ratio-threshold", "0.%02d0001".formatted(icebergDeletedPercent(table) - 1));
        }
        return proposal.action("Compact the table.").caution(ADDS_STORAGE);
    }

    public static Proposal purge(Proposal proposal, double bytes) {
        return proposal.rewrite(Remedy.PURGE, bytes).action("Purge the table.").caution(ADDS_STORAGE);
    }

    /** Writes every row again under a Spark setting, since OPTIMIZE leaves large files alone. */
    public static Proposal overwrite(AdvisedTable table, Proposal proposal, String setting, String value) {
        return proposal.rewrite(Remedy.OVERWRITE, table.liveSize())
                .option(setting, value)
                .caution("Pause the table's writers. Streams that read it see the overwrite as changed data. "
                        + ADDS_STORAGE);
    }

    /** The facts round a file's deleted share up to a whole percent, so this takes in all over one percent less. */
    public static int icebergDeletedPercent(AdvisedTable table) {
        return (int) Math.max(1, Math.round(100 * table.threshold(ICEBERG_DELETED_SHARE)));
    }
}
