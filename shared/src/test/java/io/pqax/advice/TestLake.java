package io.pqax.advice;

import static io.pqax.format.Unknown.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.format.CollectionInfo;
import io.pqax.format.Depth;
import io.pqax.format.FootprintReader;
import io.pqax.format.FootprintWriter;
import io.pqax.format.Row;
import io.pqax.format.RowSet;
import io.pqax.format.Rows;
import io.pqax.format.fields.ColumnFields;
import io.pqax.format.fields.Distribution;
import io.pqax.format.fields.SourceFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.TableFormat;
import io.pqax.internal.facts.MaintenanceFacts;
import io.pqax.table.internal.DataFile;
import io.pqax.table.internal.Partition;
import io.pqax.table.internal.Snapshot;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Builds a footprint of made-up tables, with the facts that a collection would record. */
final class TestLake {
    static final long MIB = 1L << 20;
    static final long GIB = 1L << 30;
    static final long DAY = 86_400_000;
    static final long NOW = Instant.parse("2026-10-05T00:00:00Z").toEpochMilli();

    /** So many equal files in each of so many partitions. */
    record FileGroup(int partitions, int count, long size, long rows, long deletedRows) {}

    final RowSet summary = new RowSet();
    final Row source = summary.add(SourceFields.SCHEMA)
            .set(SourceFields.KIND, "OneLake lakehouse")
            .set(SourceFields.NAME, "Sales");
    private final Path folder;

    TestLake(Path folder) {
        this.folder = folder;
    }

    static FileGroup files(int count, long size) {
        return new FileGroup(1, count, size, 2_000_000, 0);
    }

    Row delta(String name, FileGroup... groups) {
        return table("Delta", name, Map.of(), groups);
    }

    Row table(String format, String name, Map<String, String> properties, FileGroup... groups) {
        Snapshot snapshot = new Snapshot(TableFormat.ofLabel(format).orElseThrow());
        List<DataFile> files = new ArrayList<>();
        long[] partitionSizes = new long
                [Arrays.stream(groups).mapToInt(FileGroup::partitions).max().orElse(0)];
        for (FileGroup group : groups) {
            for (int file = 0; file < group.partitions() * group.count(); file++) {
                int partition = file % group.partitions();
                partitionSizes[partition] += group.size();
                files.add(new DataFile(
                        "f",
                        "f",
                        false,
                        null,
                        group.size(),
                        group.size(),
                        NOW,
                        group.rows(),
                        group.deletedRows(),
                        0,
                        new Partition(1, List.of("p" + partition)),
                        UNKNOWN,
                        null,
                        null));
            }
        }
        snapshot.setFiles(files);
        snapshot.table().set(TableFields.PROPERTIES, properties);
        MaintenanceFacts.record(snapshot);
        Rows tables = summary.rows(TableFields.SCHEMA);
        tables.append(snapshot.table().rows(), 0, 1);
        long size = files.stream().mapToLong(DataFile::size).sum();
        return tables.row(tables.size() - 1)
                .set(TableFields.ID, tables.size())
                .set(TableFields.SOURCE, source.id())
                .set(TableFields.NAME, name)
                .set(TableFields.LOCATION, "/lake/" + name)
                .set(TableFields.DETAIL_DEPTH, Depth.SUMMARY.label())
                .set(TableFields.FILE_COUNT, files.size())
                .set(TableFields.FOOTER_COUNT, files.size())
                .set(TableFields.ROW_GROUP_COUNT, files.size())
                .set(TableFields.FILE_SIZE, size)
                .set(TableFields.COMPRESSED_SIZE, size)
                .set(
                        TableFields.ROW_COUNT,
                        files.stream().mapToLong(DataFile::rowCount).sum())
                .set(
                        TableFields.DELETED_ROW_COUNT,
                        files.stream().mapToLong(DataFile::deletedRowCount).sum())
                .set(TableFields.PARTITION_COUNT, partitionSizes.length)
                .set(TableFields.PARTITION_SIZES, Distribution.of(partitionSizes))
                .set(TableFields.STALE_COLUMN_SIZE, 0)
                .set(TableFields.COMMIT_COUNT, 1)
                .set(TableFields.METADATA_SIZE, 1000)
                .set(TableFields.RECLAIMABLE_SIZE, 0);
    }

    Row column(Row table, String name, long size) {
        return summary.add(ColumnFields.SCHEMA)
                .set(ColumnFields.TABLE, table.id())
                .set(ColumnFields.NAME, name)
                .set(ColumnFields.DATA_TYPE, "string")
                .set(ColumnFields.COMPRESSED_SIZE, size)
                .set(ColumnFields.FALLBACK_SIZE, 0);
    }

    FootprintReader open(long collectedAt) {
        Path file = folder.resolve(UUID.randomUUID() + ".pqax");
        try (FootprintWriter writer = new FootprintWriter(file)) {
            writer.finish(
                    new CollectionInfo(null, null, null, null, collectedAt, collectedAt, 2L, false, false, null, null),
                    summary);
        }
        return FootprintReader.open(file);
    }

    Advice advise() {
        return advise("{}", new Trend());
    }

    /** The settings may use single quotes for double ones. */
    Advice advise(String settings) {
        return advise(settings, new Trend());
    }

    Advice advise(String settings, Trend trend) {
        try (FootprintReader footprint = open(NOW)) {
            return Advisor.advise(footprint, AdviceSettings.parse(settings.replace('\'', '"')), trend);
        }
    }

    static List<Finding> of(Rule rule, Advice advice) {
        return advice.findings().stream()
                .filter(finding -> finding.rule() == rule)
                .toList();
    }

    /** The one finding of a rule, which must be about the table named {@code fires}. */
    static Finding only(Rule rule, Advice advice) {
        assertThat(of(rule, advice)).extracting(Finding::table).containsExactly("fires");
        return of(rule, advice).get(0);
    }
}
