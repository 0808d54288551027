package io.pqax.advice;

import io.pqax.format.FootprintReader;
import io.pqax.format.Row;
import io.pqax.format.fields.TableFields;
import io.pqax.measure.MeasuredTable;
import io.pqax.measure.Measures;
import io.pqax.measure.internal.NanMath;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** How the files, row groups and rows of tables grew over earlier footprints. It keeps four numbers a table and night. */
public final class Trend {
    private static final double DAY = 86_400_000;
    /** Two runs of one afternoon say nothing about a month. */
    private static final double SHORTEST_SPAN_DAYS = 0.5;

    /** What the guardrails limit, at one time. */
    public record Point(long time, double files, double rowGroups, double rows) {
        public static Point of(long time, Row table) {
            double files = NanMath.of(table, TableFields.FILE_COUNT);
            double groupsPerFile = NanMath.ratio(
                    NanMath.of(table, TableFields.ROW_GROUP_COUNT), NanMath.of(table, TableFields.FOOTER_COUNT));
            double deleted = NanMath.orElse(NanMath.of(table, TableFields.DELETED_ROW_COUNT), 0);
            return new Point(
                    time,
                    files,
                    files == 0 ? 0 : Math.rint(groupsPerFile * files),
                    NanMath.of(table, TableFields.ROW_COUNT) - deleted);
        }
    }

    /** A recreated table starts afresh. */
    private record Key(MeasuredTable.Place place, @Nullable String tableId) {
        Key(MeasuredTable table) {
            this(table.place(), table.row().get(TableFields.TABLE_ID));
        }
    }

    private final Map<Key, TreeMap<Long, Point>> points = new HashMap<>();

    /** Adds a footprint's summary, in any order. One without a time, or not older than that advised on, is ignored. */
    public Trend add(FootprintReader earlier) {
        return add(Measures.ofSummary(earlier));
    }

    public Trend add(Measures earlier) {
        Long time = earlier.collectionInfo().collectedAt();
        if (time != null) {
            for (MeasuredTable table : earlier.tables()) {
                points.computeIfAbsent(new Key(table), key -> new TreeMap<>()).put(time, Point.of(time, table.row()));
            }
        }
        return this;
    }

    /** The growth a day since the value last fell, as it does at a compaction; NaN if that is too short a time. */
    public double growthPerDay(MeasuredTable table, Point now, ToDoubleFunction<Point> value) {
        Point first = now;
        for (Point earlier : points.getOrDefault(new Key(table), new TreeMap<>())
                .headMap(now.time(), false)
                .descendingMap()
                .values()) {
            if (value.applyAsDouble(earlier) > value.applyAsDouble(first)) {
                break;
            }
            first = NanMath.isPresent(value.applyAsDouble(earlier)) ? earlier : first;
        }
        double days = (now.time() - first.time()) / DAY;
        return days < SHORTEST_SPAN_DAYS
                ? NanMath.ABSENT
                : (value.applyAsDouble(now) - value.applyAsDouble(first)) / days;
    }
}
