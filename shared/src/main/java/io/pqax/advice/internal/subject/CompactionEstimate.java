package io.pqax.advice.internal.subject;

import io.pqax.format.fields.DistributionFields;
import io.pqax.format.fields.TableFields;
import io.pqax.measure.internal.NanMath;

/**
 * What merging a table's small files would do. A term is NaN if it is unknown.
 *
 * @param peakCount the most small files in one partition
 * @param peakSize the most bytes of small files in one partition
 */
public record CompactionEstimate(double fileCount, double size, double filesSaved, double peakCount, double peakSize) {
    public static CompactionEstimate of(AdvisedTable table) {
        double count = table.total(TableFields.MERGEABLE_FILE_COUNT);
        if (NanMath.isPresent(count)) {
            return new CompactionEstimate(
                    count,
                    table.total(TableFields.MERGEABLE_SIZE),
                    count - table.total(TableFields.MERGED_FILE_COUNT),
                    table.total(TableFields.PEAK_SMALL_FILE_COUNT),
                    table.total(TableFields.PEAK_SMALL_SIZE));
        }
        // A summary tells only when every file is small. Files spread evenly over the partitions gain the least.
        double target = table.total(TableFields.TARGET_FILE_SIZE);
        boolean areAllSmall =
                NanMath.member(table.facts(), TableFields.FILE_SIZES, DistributionFields.MAXIMUM) < target / 2;
        double files = areAllSmall ? table.total(TableFields.FILE_COUNT) : NanMath.ABSENT;
        double size = table.total(TableFields.FILE_SIZE);
        double partitions = Math.max(1, NanMath.orElse(table.total(TableFields.PARTITION_COUNT), 1));
        return new CompactionEstimate(
                files,
                size,
                files - partitions * Math.ceil(size / partitions / target),
                Math.ceil(files / partitions),
                files >= 2 * partitions ? size / partitions : 0);
    }
}
