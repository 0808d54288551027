package io.pqax.advice;

import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.format.CollectionInfo;
import io.pqax.format.Depth;
import io.pqax.format.FootprintReader;
import io.pqax.format.FootprintWriter;
import io.pqax.format.Row;
import io.pqax.format.RowSet;
import io.pqax.format.fields.ColumnFields;
import io.pqax.format.fields.Distribution;
import io.pqax.format.fields.IssueFields;
import io.pqax.format.fields.SourceFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.format.fields.own.FolderFields;
import io.pqax.internal.Json;
import io.pqax.internal.facts.MaintenanceFacts;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.ToLongFunction;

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
            .set(SourceFields.NAME, "Sales")
            .set(SourceFields.LOCATION, "/lake");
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

    /** A table as a collection records one that nothing speaks against maintaining. */
    Row table(String format, String name, Map<String, String> properties, FileGroup... groups) {
        long[] partitionSizes = new long
                [Arrays.stream(groups).mapToInt(FileGroup::partitions).max().orElse(0)];
        long files = total(groups, group -> 1);
        long size = total(groups, FileGroup::size);
        Row table =
                summary.add(TableFields.SCHEMA).set(TableFields.FORMAT, format).set(TableFields.PROPERTIES, properties);
        MaintenanceFacts facts = new MaintenanceFacts(table, size);
        for (FileGroup group : groups) {
            for (int file = 0; file < group.partitions() * group.count(); file++) {
                partitionSizes[file % group.partitions()] += group.size();
                facts.add(file % group.partitions(), group.size(), group.rows(), group.deletedRows(), null);
            }
        }
        facts.write();
        return table.set(TableFields.SOURCE, source.id())
                .set(TableFields.NAME, name)
                .set(TableFields.LOCATION, source.get(SourceFields.LOCATION) + "/" + name)
                .set(TableFields.DETAIL_DEPTH, Depth.SUMMARY.label())
                .set(TableFields.FILE_COUNT, files)
                .set(TableFields.FOOTER_COUNT, files)
                .set(TableFields.ROW_GROUP_COUNT, files)
                .set(TableFields.FILE_SIZE, size)
                .set(TableFields.COMPRESSED_SIZE, size)
                .set(TableFields.ROW_COUNT, total(groups, FileGroup::rows))
                .set(TableFields.DELETED_ROW_COUNT, total(groups, FileGroup::deletedRows))
                .set(TableFields.PARTITION_COUNT, partitionSizes.length)
                .set(TableFields.PARTITION_SIZES, Distribution.of(partitionSizes))
                .set(TableFields.STALE_COLUMN_SIZE, 0)
                .set(TableFields.COMMIT_COUNT, 1)
                .set(TableFields.METADATA_SIZE, 1000)
                .set(TableFields.RECLAIMABLE_SIZE, 0)
                .set(TableFields.SNAPSHOT_TIMESTAMP, NOW - DAY)
                .set(TableFields.RETENTION_CUTOFF, NOW - 3 * DAY)
                .set(TableFields.EXPIRY_CUTOFF, NOW - 5 * DAY)
                .set(TableFields.IS_GENERATED_VIEW, false)
                .set(TableFields.IS_AT_RECORDED_LOCATION, true)
                .set(TableFields.RETAINED_OUTSIDE_FILE_COUNT, 0)
                .set(TableFields.FOREIGN_FILE_COUNT, 0)
                .set(TableFields.NEEDED_FILE_COUNT, 0);
    }

    /** A table with small files and a gibibyte of dead ones. */
    Row neglected(String name) {
        return delta(name, files(60, MIB)).set(TableFields.RECLAIMABLE_SIZE, GIB);
    }

    /** Parents must be added first, starting with the empty path. */
    Row folder(String path, long size) {
        return summary.add(FolderFields.SCHEMA)
                .set(FolderFields.SOURCE, source.id())
                .set(FolderFields.PATH, path)
                .set(FolderFields.STORED_SIZE, size);
    }

    void issue(Row table, IssueCode code) {
        summary.add(IssueFields.SCHEMA).set(IssueFields.TABLE, table.id()).set(IssueFields.CODE, code.label());
    }

    private static long total(FileGroup[] groups, ToLongFunction<FileGroup> ofFile) {
        return Arrays.stream(groups)
                .mapToLong(group -> ofFile.applyAsLong(group) * group.partitions() * group.count())
                .sum();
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
        return advise("{}");
    }

    /** The settings may use single quotes for double ones. */
    Advice advise(String settings) {
        return advise(settings, AdviceMemory.NONE, 0);
    }

    /** As of so many days from now. The memory goes through JSON, as it does between two nights. */
    Advice advise(String settings, AdviceMemory earlier, int day, SourceLinks... others) {
        try (FootprintReader footprint = open(NOW + day * DAY)) {
            return Advisor.advise(
                    footprint,
                    AdviceSettings.parse(settings.replace('\'', '"')),
                    Json.read(Json.text(earlier), AdviceMemory.class),
                    List.of(others));
        }
    }

    SourceLinks links() {
        try (FootprintReader footprint = open(NOW)) {
            return Json.read(Json.text(SourceLinks.of(footprint)), SourceLinks.class);
        }
    }

    /** Each finding as its table and rule. */
    static List<String> named(List<Finding> findings) {
        return findings.stream()
                .map(finding -> finding.table() + " " + finding.rule().id())
                .toList();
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
