package io.pqax.internal.facts;

import static io.pqax.format.Unknown.UNKNOWN;

import io.pqax.format.Row;
import io.pqax.format.Unknown;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.TableFormat;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Sums up what advice needs to know of a table's files and partitions, so that it works at any depth. The facts go into
 * the table's row. They hold no partition value, and their size does not grow with the table.
 */
public final class MaintenanceFacts {
    /** Rows in a row group of the size that Direct Lake reads best. */
    public static final long IDEAL_ROW_GROUP_ROWS = 8_000_000;

    private static final long MIB = 1L << 20;
    private static final long GIB = 1L << 30;
    private static final Pattern SIZE = Pattern.compile("(\\d{1,18}(?:\\.\\d{1,9})?) ?([kmgt]?)(?:i?b)?");

    /** Files that have about the same share of their rows deleted. */
    public record Deletions(long fileCount, long fileSize, long deletedSize) {
        public static final Deletions NONE = new Deletions(0, 0, 0);

        private static final Pattern TERMS = Pattern.compile("\\d{1,16} \\d{1,16} \\d{1,16}");

        /** The files of a table that have over {@code percent} of their rows deleted; null if that is unknown. */
        public static @Nullable Deletions over(int percent, Row table) {
            Map<String, String> byPercent = table.get(TableFields.DELETIONS);
            if (byPercent == null) {
                return null;
            }
            Deletions sum = NONE;
            for (int key = percent + 1; key <= 100; key++) {
                String text = byPercent.get(Integer.toString(key));
                if (text == null) {
                    continue;
                }
                if (!TERMS.matcher(text).matches()) {
                    return null;
                }
                long[] terms = Arrays.stream(text.split(" "))
                        .mapToLong(Long::parseLong)
                        .toArray();
                sum = sum.plus(new Deletions(terms[0], terms[1], terms[2]));
            }
            return sum;
        }

        Deletions plus(Deletions other) {
            return new Deletions(
                    fileCount + other.fileCount, fileSize + other.fileSize, deletedSize + other.deletedSize);
        }
    }

    private static final class PartitionSums {
        long smallCount;
        long smallSize;
        long liveRows;
    }

    private final Row table;
    private final long target;
    private final long smallBelow;
    private final Map<@Nullable Object, PartitionSums> partitions = new HashMap<>();
    private final Map<Integer, Deletions> deletions = new TreeMap<>();
    private boolean areSizesKnown = true;
    private boolean areDeletionsKnown = true;
    private long vOrderedSize;

    /** @param fileSize the bytes of all the table's live files, on which the default target size depends */
    public MaintenanceFacts(Row table, long fileSize) {
        this.table = table;
        Map<String, String> properties = table.getOr(TableFields.PROPERTIES, Map.of());
        if (TableFormat.ICEBERG.isFormatOf(table)) {
            target = sizeProperty(properties, "write.target-file-size-bytes", 512 * MIB);
            smallBelow = smallIcebergFileSize(target);
        } else {
            long adaptive = sizeProperty(properties, "delta.targetFileSize.adaptive", defaultTarget(fileSize));
            target = sizeProperty(properties, "delta.targetFileSize", adaptive);
            smallBelow = target / 2;
        }
    }

    /** Bytes from a text such as {@code 1048576}, {@code 128m} or {@code 1.5 GiB}; unknown for any other text. */
    public static long parseSize(String text) {
        Matcher size = SIZE.matcher(text.strip().toLowerCase(Locale.ROOT));
        if (!size.matches()) {
            return UNKNOWN;
        }
        int steps = size.group(2).isEmpty() ? 0 : "kmgt".indexOf(size.group(2)) + 1;
        return (long) Math.min(1e15, Double.parseDouble(size.group(1)) * Math.pow(1024, steps));
    }

    /** A file under this size is small: three quarters of the target, as Iceberg's own compaction has it. */
    public static long smallIcebergFileSize(long target) {
        return target - target / 4;
    }

    public long targetFileSize() {
        return target;
    }

    /** Counts a live file. {@code partition} is anything that is equal for the files of one partition. */
    public void add(@Nullable Object partition, long size, long rows, long deletedRows, @Nullable Boolean isVOrdered) {
        PartitionSums sums = partitions.computeIfAbsent(partition, key -> new PartitionSums());
        areSizesKnown &= size >= 0;
        if (size < smallBelow) {
            sums.smallCount++;
            sums.smallSize += size;
        }
        sums.liveRows = Unknown.plus(sums.liveRows, rows < 0 ? UNKNOWN : Math.max(0, rows - Math.max(0, deletedRows)));
        vOrderedSize = Unknown.plus(vOrderedSize, isVOrdered == null ? UNKNOWN : isVOrdered ? size : 0);
        if (deletedRows > 0 && rows > 0) {
            double deleted = (double) Math.min(deletedRows, rows);
            int percent = (int) Math.ceil(100 * deleted / rows);
            deletions.merge(percent, new Deletions(1, size, Math.round(size * deleted / rows)), Deletions::plus);
        } else if (deletedRows != 0) {
            areDeletionsKnown = false;
        }
    }

    /** Puts the facts of the files that were added into the table's row. */
    public void write() {
        table.set(TableFields.TARGET_FILE_SIZE, target);
        if (!areSizesKnown) {
            return;
        }
        long mergeableCount = 0;
        long mergeableSize = 0;
        long mergedCount = 0;
        long mostCount = 0;
        long mostSize = 0;
        long rowGroups = 0;
        for (PartitionSums sums : partitions.values()) {
            // Files never merge across partitions, so a partition's only small file stays as it is.
            if (sums.smallCount > 1) {
                mergeableCount += sums.smallCount;
                mergeableSize += sums.smallSize;
                mergedCount += Math.max(1, divideUp(sums.smallSize, target));
                mostCount = Math.max(mostCount, sums.smallCount);
                mostSize = Math.max(mostSize, sums.smallSize);
            }
            rowGroups = Unknown.plus(
                    rowGroups, sums.liveRows < 0 ? UNKNOWN : divideUp(sums.liveRows, IDEAL_ROW_GROUP_ROWS));
        }
        Map<String, String> byPercent = new LinkedHashMap<>();
        deletions.forEach((percent, files) ->
                byPercent.put(percent.toString(), files.fileCount + " " + files.fileSize + " " + files.deletedSize));
        table.set(TableFields.MERGEABLE_FILE_COUNT, mergeableCount)
                .set(TableFields.MERGEABLE_SIZE, mergeableSize)
                .set(TableFields.MERGED_FILE_COUNT, mergedCount)
                .set(TableFields.PEAK_SMALL_FILE_COUNT, mostCount)
                .set(TableFields.PEAK_SMALL_SIZE, mostSize)
                .set(TableFields.IDEAL_ROW_GROUP_COUNT, rowGroups)
                .set(TableFields.V_ORDERED_SIZE, vOrderedSize)
                .set(TableFields.DELETIONS, areDeletionsKnown ? byPercent : null);
    }

    /** Fabric's adaptive target: 128 MiB for a table of up to 10 GiB, rising evenly to 1 GiB at 10 TiB. */
    private static long defaultTarget(long tableSize) {
        double progress = ((double) tableSize - 10 * GIB) / (10 * 1023 * GIB);
        return 128 * MIB + Math.round(Math.max(0, Math.min(1, progress)) * (GIB - 128 * MIB));
    }

    private static long sizeProperty(Map<String, String> properties, String key, long fallback) {
        long size = parseSize(Objects.requireNonNullElse(properties.get(key), ""));
        return size > 0 ? size : fallback;
    }

    private static long divideUp(long dividend, long divisor) {
        return -Math.floorDiv(-dividend, divisor);
    }
}
