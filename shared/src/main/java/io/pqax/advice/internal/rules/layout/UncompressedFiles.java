package io.pqax.advice.internal.rules.layout;

import io.pqax.advice.internal.rules.Check;
import io.pqax.advice.internal.rules.Gauge;
import io.pqax.advice.internal.rules.Outcome;
import io.pqax.advice.internal.rules.Proposal;
import io.pqax.advice.internal.rules.Rewrites;
import io.pqax.advice.internal.rules.Stakes;
import io.pqax.advice.internal.settings.Threshold;
import io.pqax.advice.internal.subject.AdvisedTable;
import io.pqax.format.Row;
import io.pqax.format.fields.ColumnFields;
import io.pqax.format.fields.WriterFields;
import io.pqax.measure.MeasuredColumn;
import io.pqax.measure.TableOrder;
import io.pqax.measure.internal.Figures;
import io.pqax.measure.internal.NanMath;
import java.util.List;
import java.util.stream.Collectors;

/** Column chunks that were written without a codec, as bare parquet-java does by default. */
public final class UncompressedFiles implements Check {
    /** The remedy rewrites the whole table, so they must be both a real amount and a real share of it. */
    private static final Threshold SIZE = Threshold.size("uncompressedSize", 100 * Stakes.MIB);

    private static final Threshold SHARE = Threshold.share("uncompressedShare", 0.1);

    @Override
    public List<Threshold> thresholds() {
        return List.of(SIZE, SHARE);
    }

    @Override
    public Outcome check(AdvisedTable table) {
        double scale = table.footerScale();
        boolean isKnown = NanMath.isPresent(scale);
        boolean usesZstd = false;
        double size = 0;
        double gain = 0;
        for (MeasuredColumn column : table.measured().columns()) {
            Row row = column.row();
            List<String> codecs = row.getOr(ColumnFields.CODECS, List.of());
            usesZstd |= codecs.contains("ZSTD");
            // Binary payloads are mostly compressed or encrypted already.
            double plain = "binary".equals(row.get(ColumnFields.DATA_TYPE)) ? 0 : sizeWithoutCodec(row, codecs);
            isKnown &= NanMath.isPresent(plain);
            if (plain > 0) {
                double ratioOfTheRest = NanMath.ratio(
                        NanMath.of(row, ColumnFields.COMPRESSED_SIZE) - plain,
                        NanMath.of(row, ColumnFields.UNCOMPRESSED_SIZE) - plain);
                size += plain * scale;
                gain += plain * scale * (1 - ratioOfTheRest);
            }
        }
        if (!(size > 0 && size >= table.threshold(SIZE) && size >= table.threshold(SHARE) * table.liveSize())) {
            return isKnown ? Outcome.CLEAR : Outcome.UNKNOWN;
        }
        String evidence = Figures.size(size) + ", " + Figures.share(size / table.liveSize())
                + " of the table's files, has no compression." + writers(table) + table.sampleNote();
        // With nothing compressed to compare, half is a modest guess for the severity. It is never shown as a gain.
        Proposal proposal = new Proposal(Stakes.ofBytes(NanMath.orElse(gain, size / 2)), evidence)
                .gain(gain, Gauge.LIVE, true)
                .action("Set the table's writer to Snappy or ZSTD, then rewrite the table.");
        return Rewrites.overwrite(table, proposal, "spark.sql.parquet.compression.codec", usesZstd ? "zstd" : "snappy");
    }

    /** Another collector lists only a column's codecs, which leaves the size unknown if they are mixed. */
    private static double sizeWithoutCodec(Row column, List<String> codecs) {
        double ifListed = codecs.size() == 1 ? NanMath.of(column, ColumnFields.COMPRESSED_SIZE) : NanMath.ABSENT;
        return NanMath.orElse(
                NanMath.of(column, ColumnFields.NO_CODEC_SIZE), codecs.contains("UNCOMPRESSED") ? ifListed : 0);
    }

    private static String writers(AdvisedTable table) {
        String names = table.writers().stream()
                .sorted(TableOrder.largestFirst(writer -> NanMath.of(writer, WriterFields.FILE_SIZE)))
                .map(writer -> writer.getOr(WriterFields.CREATED_BY, "an unnamed writer"))
                .distinct()
                .limit(3)
                .collect(Collectors.joining(" and "));
        return names.isEmpty() ? "" : " The table was written by " + names + ".";
    }
}
