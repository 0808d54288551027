package io.pqax.advice.internal.rules;

import io.pqax.advice.Gain;
import io.pqax.advice.Rule;
import io.pqax.advice.Severity;
import io.pqax.advice.internal.settings.Threshold;
import io.pqax.format.Row;
import io.pqax.format.fields.ColumnFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.WriterFields;
import io.pqax.measure.ColumnMeasureFields;
import io.pqax.measure.MeasuredColumn;
import io.pqax.measure.TableOrder;
import io.pqax.measure.internal.Figures;
import io.pqax.measure.internal.NanMath;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** What a table's footers say of its columns: dropped ones, dictionaries and compression. */
public final class ColumnRules {
    private static final String NO_CODEC = "UNCOMPRESSED";
    /** Longer values are free text or hashes, which no dictionary helps. */
    private static final int LONGEST_DICTIONARY_VALUE = 32;

    private ColumnRules() {}

    public static void check(AdvisedTable subject) {
        if (subject.isDelta()) {
            staleColumns(subject);
        }
        if (subject.mayServeDirectLake()) {
            dictionaryFallback(subject);
        }
        uncompressed(subject);
    }

    private static void staleColumns(AdvisedTable subject) {
        double live = subject.total(TableFields.FILE_SIZE);
        // Other collectors count the hidden columns of row tracking as stale.
        boolean isTrusted = subject.hasOwnFields() || !subject.hasProperty("delta.enableRowTracking", "true");
        double stale =
                isTrusted ? subject.total(TableFields.STALE_COLUMN_SIZE) * subject.footerScale() : NanMath.ABSENT;
        if (live > 0
                && subject.checks(Rule.STALE_COLUMNS, stale)
                && isLarge(subject, stale, Threshold.STALE_SIZE, Threshold.STALE_SHARE)) {
            FindingDraft draft = subject.report(
                            Rule.STALE_COLUMNS,
                            DeadBytes.severity(subject, stale),
                            Figures.size(stale) + ", " + Figures.share(stale / live)
                                    + " of the table's files, belongs to columns that it no longer has."
                                    + subject.sampleNote())
                    .gain(stale, Gain.Unit.BYTES, true);
            Remedies.purge(
                    subject,
                    draft,
                    Math.min(
                            live,
                            NanMath.orElse(subject.total(TableFields.STALE_FILE_SIZE) * subject.footerScale(), live)));
        }
    }

    private static void dictionaryFallback(AdvisedTable subject) {
        if (!subject.checks(Rule.DICTIONARY_FALLBACK, subject.footerScale())) {
            return;
        }
        List<String> names = new ArrayList<>();
        double affected = 0;
        for (MeasuredColumn column : subject.table().columns()) {
            Row row = column.row();
            double size = NanMath.of(row, ColumnFields.COMPRESSED_SIZE);
            double byCount = size
                    * NanMath.ratio(
                            NanMath.of(row, ColumnFields.FALLBACK_CHUNK_COUNT),
                            NanMath.of(row, ColumnFields.CHUNK_COUNT));
            double fallback = NanMath.orElse(NanMath.of(row, ColumnFields.FALLBACK_SIZE), byCount);
            if (size >= subject.threshold(Threshold.FALLBACK_COLUMN_SHARE) * subject.total(TableFields.COMPRESSED_SIZE)
                    && suitsDictionary(column)
                    && subject.checks(Rule.DICTIONARY_FALLBACK, fallback)
                    && fallback > 0
                    && fallback >= subject.threshold(Threshold.FALLBACK_SHARE) * size) {
                names.add(column.name());
                affected += fallback * subject.footerScale();
            }
        }
        if (!names.isEmpty()) {
            subject.report(
                            Rule.DICTIONARY_FALLBACK,
                            Severity.LOW,
                            "The writer gave up its dictionary in " + Figures.size(affected) + " of "
                                    + String.join(", ", names) + ", which Direct Lake must encode again."
                                    + subject.sampleNote())
                    .action(
                            "Lower the number of distinct values (split timestamps, round, use integer keys), leave the column out of the model, or raise the writer's parquet.dictionary.page.size.")
                    .caution("This is normal for unique keys, hashes and free text.");
        }
    }

    private static boolean suitsDictionary(MeasuredColumn column) {
        Row row = column.row();
        boolean isUnique =
                NanMath.of(row, ColumnFields.DISTINCT_COUNT) >= 0.9 * NanMath.of(row, ColumnFields.VALUE_COUNT);
        return !isUnique
                && !Set.of("boolean", "binary", "uuid").contains(row.getOr(ColumnFields.DATA_TYPE, ""))
                && column.measures().getOr(ColumnMeasureFields.AVERAGE_VALUE_LENGTH, 0.0) < LONGEST_DICTIONARY_VALUE;
    }

    private static void uncompressed(AdvisedTable subject) {
        if (!subject.checks(Rule.UNCOMPRESSED_FILES, subject.footerScale())) {
            return;
        }
        double size = 0;
        double gain = 0;
        boolean usesZstd = false;
        for (MeasuredColumn column : subject.table().columns()) {
            Row row = column.row();
            List<String> codecs = row.getOr(ColumnFields.CODECS, List.of());
            double stored = NanMath.of(row, ColumnFields.COMPRESSED_SIZE);
            double plain = sizeWithoutCodec(row, codecs);
            usesZstd |= codecs.contains("ZSTD");
            // Binary payloads are mostly compressed or encrypted already.
            if (!"binary".equals(row.get(ColumnFields.DATA_TYPE))
                    && subject.checks(Rule.UNCOMPRESSED_FILES, plain)
                    && plain > 0) {
                size += plain * subject.footerScale();
                gain += plain
                        * subject.footerScale()
                        * (1 - NanMath.ratio(stored - plain, NanMath.of(row, ColumnFields.UNCOMPRESSED_SIZE) - plain));
            }
        }
        if (isLarge(subject, size, Threshold.UNCOMPRESSED_SIZE, Threshold.UNCOMPRESSED_SHARE)) {
            FindingDraft draft = subject.report(
                            Rule.UNCOMPRESSED_FILES,
                            DeadBytes.severity(subject, NanMath.orElse(gain, 0)),
                            Figures.size(size) + ", " + Figures.share(size / subject.total(TableFields.FILE_SIZE))
                                    + " of the table's files, has no compression." + writers(subject)
                                    + subject.sampleNote())
                    .gain(gain, Gain.Unit.BYTES, true)
                    .action("Set the table's writer to Snappy or ZSTD, then rewrite the table.");
            Remedies.overwrite(subject, draft, "spark.sql.parquet.compression.codec", usesZstd ? "zstd" : "snappy");
        }
    }

    /** Another collector lists only a column's codecs, which leaves the size unknown if they are mixed. */
    private static double sizeWithoutCodec(Row column, List<String> codecs) {
        double ifListed = codecs.size() == 1 ? NanMath.of(column, ColumnFields.COMPRESSED_SIZE) : NanMath.ABSENT;
        return NanMath.orElse(NanMath.of(column, ColumnFields.NO_CODEC_SIZE), codecs.contains(NO_CODEC) ? ifListed : 0);
    }

    private static String writers(AdvisedTable subject) {
        String names = subject.writers().stream()
                .sorted(TableOrder.largestFirst(writer -> NanMath.of(writer, WriterFields.FILE_SIZE)))
                .map(writer -> writer.getOr(WriterFields.CREATED_BY, "an unnamed writer"))
                .distinct()
                .limit(3)
                .collect(Collectors.joining(" and "));
        return names.isEmpty() ? "" : " The table was written by " + names + ".";
    }

    private static boolean isLarge(AdvisedTable subject, double bytes, Threshold size, Threshold share) {
        return bytes > 0
                && bytes >= subject.threshold(size)
                && bytes >= subject.threshold(share) * subject.total(TableFields.FILE_SIZE);
    }
}
