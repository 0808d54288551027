package io.pqax.advice;

import static io.pqax.advice.TestLake.GIB;
import static io.pqax.advice.TestLake.MIB;
import static io.pqax.advice.TestLake.files;
import static io.pqax.advice.TestLake.of;
import static io.pqax.advice.TestLake.only;
import static io.pqax.format.Unknown.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.advice.TestLake.FileGroup;
import io.pqax.format.Row;
import io.pqax.format.fields.ColumnFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.WriterFields;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** For each rule, a table that fires it and the near misses that do not. */
class RulesTest {
    private static final String TABLE = "delta.`/lake/fires`";

    private final TestLake lake;

    RulesTest(@TempDir Path folder) {
        lake = new TestLake(folder);
    }

    @Test
    void aGibibyteOfDeadFilesIsVacuumedAfterADryRun() {
        lake.delta("fires", files(20, GIB))
                .set(TableFields.RECLAIMABLE_SIZE, GIB)
                .set(TableFields.TIME_TRAVEL_SIZE, MIB);
        lake.delta("under", files(20, GIB)).set(TableFields.RECLAIMABLE_SIZE, GIB - 1);
        Finding finding = only(Rule.RECLAIMABLE_BYTES, lake.advise());
        assertThat(finding.remedy().statements()).containsExactly("VACUUM " + TABLE + " DRY RUN", "VACUUM " + TABLE);
        assertThat(finding.gain()).isEqualTo(new Gain(GIB, Gain.Unit.BYTES, false));
        assertThat(finding.evidence()).contains("1.00 MB is kept for time travel");
    }

    @Test
    void fewerDeadBytesCountWhenTheyAreAFifthOfTheLiveOnes() {
        lake.delta("fires", files(1, 500 * MIB)).set(TableFields.RECLAIMABLE_SIZE, 100 * MIB);
        lake.delta("smallShare", files(1, 501 * MIB)).set(TableFields.RECLAIMABLE_SIZE, 100 * MIB);
        lake.delta("smallSize", files(1, MIB)).set(TableFields.RECLAIMABLE_SIZE, 99 * MIB);
        only(Rule.RECLAIMABLE_BYTES, lake.advise());
    }

    @Test
    void fiftySmallFilesInOnePartitionAreCompacted() {
        lake.delta("fires", new FileGroup(3, 50, MIB, 1, 0));
        lake.delta("fortyNine", new FileGroup(3, 49, MIB, 1, 0));
        lake.delta("onePerPartition", new FileGroup(150, 1, MIB, 1, 0));
        lake.delta("oneFile", files(1, 60 * MIB));
        lake.delta("halfTheTarget", files(60, 64 * MIB));
        lake.table("Delta", "ownTarget", Map.of("delta.targetFileSize", "2mb"), files(60, MIB));
        Finding finding = only(Rule.SMALL_FILES, lake.advise());
        assertThat(finding.remedy().statements()).containsExactly("OPTIMIZE " + TABLE);
        assertThat(finding.gain()).isEqualTo(new Gain(147, Gain.Unit.FILES, true));
        assertThat(finding.cost()).isEqualTo(150 * MIB);
    }

    @Test
    void twoSmallFilesAreCompactedWhenTheyMakeAGoodOne() {
        lake.delta("fires", files(2, 42 * MIB));
        lake.delta("under", files(2, 41 * MIB));
        only(Rule.SMALL_FILES, lake.advise());
    }

    @Test
    void theTargetSizeGrowsWithTheTable() {
        lake.delta("fires", files(10, 1024 * GIB), files(2, 500 * MIB));
        lake.delta("smallTable", files(10, GIB), files(2, 500 * MIB));
        only(Rule.SMALL_FILES, lake.advise());
    }

    @Test
    void fourFifthsOfAGuardrailWarnsOnlyGivenTheSku() {
        lake.delta("fires", new FileGroup(1, 800, MIB, 300_000, 0));
        lake.delta("under", new FileGroup(1, 799, MIB, 300_000, 0));
        Advice advice = lake.advise("{'sku': 'F2'}");
        assertThat(only(Rule.GUARDRAIL_FILES, advice).remedy().statements()).containsExactly("OPTIMIZE " + TABLE);
        assertThat(only(Rule.GUARDRAIL_FILES, advice).severity()).isEqualTo(Severity.HIGH);
        assertThat(only(Rule.GUARDRAIL_FILES, advice).covers())
                .containsExactly(Rule.GUARDRAIL_ROW_GROUPS, Rule.SMALL_FILES, Rule.SMALL_ROW_GROUPS);
        assertThat(only(Rule.GUARDRAIL_ROWS, advice).remedy().statements()).isEmpty();
        for (String settings : List.of("{}", "{'sku': 'F64'}", "{'sku': 'F2', 'directLake': ['under']}")) {
            assertThat(lake.advise(settings).findings())
                    .noneMatch(finding -> finding.rule().isGuardrail());
        }
    }

    @Test
    void partitionsThatAloneBreakAGuardrailAreOneFindingAndNotCompacted() {
        lake.delta("fires", new FileGroup(1001, 1, MIB, 1, 0), new FileGroup(500, 1, MIB, 1, 0));
        assertThat(lake.advise("{'sku': 'F2'}").findings()).singleElement().satisfies(finding -> {
            assertThat(finding.rule()).isEqualTo(Rule.OVER_PARTITIONING);
            assertThat(finding.covers()).containsExactly(Rule.GUARDRAIL_FILES, Rule.GUARDRAIL_ROW_GROUPS);
            assertThat(finding.severity()).isEqualTo(Severity.CRITICAL);
            assertThat(finding.evidence()).contains("1,001 partitions", "1,501 files");
            assertThat(finding.sql()).isEmpty();
        });
    }

    @Test
    void growthSinceTheLastCompactionSaysWhenAGuardrailIsCrossed() {
        Row fast = lake.delta("fires", files(1, MIB));
        Row slow = lake.delta("slow", files(1, MIB));
        AdviceMemory memory = AdviceMemory.NONE;
        for (int[] night : new int[][] {{20, 900, 300}, {10, 300, 400}}) {
            fast.set(TableFields.FILE_COUNT, night[1]);
            slow.set(TableFields.FILE_COUNT, night[2]);
            memory = lake.advise("{}", memory, -night[0]).memory();
        }
        fast.set(TableFields.FILE_COUNT, 500);
        slow.set(TableFields.FILE_COUNT, 500);
        Finding finding = only(Rule.GUARDRAIL_FILES, lake.advise("{'sku': 'F2'}", memory, 0));
        assertThat(finding.evidence()).contains("crosses the limit in 26 days");
        assertThat(finding.severity()).isEqualTo(Severity.MEDIUM);
    }

    @Test
    void smallRowGroupsInLargeFilesNeedAFullRewrite() {
        lake.delta("fires", files(2, 200 * MIB)).set(TableFields.ROW_GROUP_COUNT, 17);
        lake.delta("sixteen", files(2, 200 * MIB)).set(TableFields.ROW_GROUP_COUNT, 16);
        lake.delta("healthy", files(17, 200 * MIB));
        lake.delta("wideRows", new FileGroup(1, 20, GIB, 500_000, 0));
        Finding finding = only(Rule.SMALL_ROW_GROUPS, lake.advise("{'directLake': ['*']}"));
        assertThat(finding.gain()).isEqualTo(new Gain(16, Gain.Unit.ROW_GROUPS, true));
        assertThat(finding.script()).contains("SET parquet.block.size", "INSERT OVERWRITE " + TABLE);
        assertThat(of(Rule.SMALL_ROW_GROUPS, lake.advise())).isEmpty();
    }

    @Test
    void aFileOverFivePercentDeletedIsPurged() {
        lake.delta("fires", new FileGroup(1, 4, 1000 * MIB, 1000, 51));
        lake.delta("fivePercent", new FileGroup(1, 4, 1000 * MIB, 1000, 50));
        Finding finding = only(Rule.DELETION_VECTORS, lake.advise());
        assertThat(finding.remedy().statements()).containsExactly("REORG TABLE " + TABLE + " APPLY (PURGE)");
        assertThat(finding.gain()).isEqualTo(new Gain(204 * MIB, Gain.Unit.BYTES, true));
        assertThat(finding.severity()).isEqualTo(Severity.LOW);
        assertThat(lake.advise("{'thresholds': {'deletedFileShare': 0.04, 'deletedTableShare': 0.04}}")
                        .findings())
                .extracting(Finding::severity)
                .containsExactly(Severity.MEDIUM, Severity.MEDIUM);
    }

    @Test
    void gigabytesAreNotPurgedForAFewRows() {
        lake.delta("fires", new FileGroup(1, 2, 100 * MIB, 1000, 500), new FileGroup(1, 50, GIB, 1000, 1));
        Finding finding = only(Rule.DELETION_VECTORS, lake.advise());
        String ratio = "spark.databricks.delta.optimize.maxDeletedRowsRatio";
        assertThat(finding.remedy().statements())
                .containsExactly("SET " + ratio + " = 0.05", "OPTIMIZE " + TABLE, "RESET " + ratio);
        assertThat(finding.cost()).isEqualTo(200 * MIB);
    }

    @Test
    void aLoneFileThatOptimizeWouldSkipIsPurged() {
        lake.delta("fires", new FileGroup(1, 1, 100 * MIB, 1000, 500), new FileGroup(1, 2, GIB, 1000, 1));
        assertThat(only(Rule.DELETION_VECTORS, lake.advise()).remedy().statements())
                .containsExactly("REORG TABLE " + TABLE + " APPLY (PURGE)");
    }

    @Test
    void overTwoHundredSmallPartitionsGetAReviewAndNoScript() {
        lake.delta("fires", new FileGroup(201, 1, MIB, 1, 0));
        lake.delta("twoHundred", new FileGroup(200, 1, MIB, 1, 0));
        lake.delta("large", new FileGroup(201, 1, GIB, 1, 0));
        Finding finding = only(Rule.OVER_PARTITIONING, lake.advise());
        assertThat(finding.remedy().statements()).isEmpty();
        assertThat(finding.gain()).isEqualTo(new Gain(199, Gain.Unit.FILES, true));
    }

    @Test
    void overAHundredCommitsAndTwoIntervalsNeedACheckpoint() {
        lake.delta("fires", files(1, MIB)).set(TableFields.COMMIT_COUNT, 101);
        lake.delta("hundred", files(1, MIB))
                .set(TableFields.COMMIT_COUNT, 500)
                .set(TableFields.DELTA, Map.of("commitsAfterCheckpoint", 100L));
        lake.table("Delta", "longInterval", Map.of("delta.checkpointInterval", "100"), files(1, MIB))
                .set(TableFields.COMMIT_COUNT, 200);
        assertThat(only(Rule.MISSING_CHECKPOINT, lake.advise()).remedy().statements())
                .hasSize(2)
                .last()
                .asString()
                .contains("UNSET");
    }

    @Test
    void aCheckpointOfUnknownAgeIsNotMissing() {
        lake.delta("t", files(1, MIB))
                .set(TableFields.COMMIT_COUNT, 500)
                .set(TableFields.DELTA, Map.of("checkpointVersion", 490L));
        Advice advice = lake.advise();
        assertThat(advice.findings()).isEmpty();
        assertThat(advice.verdicts().get(0).unchecked()).contains(Rule.MISSING_CHECKPOINT);
    }

    @Test
    void expiredCommitsMatterInALargeLog() {
        lake.delta("fires", files(1, MIB)).set(TableFields.LOG_SIZE, 101 * MIB).set(TableFields.EXPIRED_LOG_SIZE, MIB);
        lake.delta("smallLog", files(1, MIB))
                .set(TableFields.LOG_SIZE, 100 * MIB)
                .set(TableFields.EXPIRED_LOG_SIZE, MIB);
        lake.delta("young", files(1, MIB)).set(TableFields.LOG_SIZE, GIB).set(TableFields.EXPIRED_LOG_SIZE, 0);
        only(Rule.EXPIRED_LOG, lake.advise());
    }

    @Test
    void staleColumnsOfASampleAreScaledUpAndLabelled() {
        lake.delta("fires", files(2, 1000 * MIB))
                .set(TableFields.FOOTER_COUNT, 1)
                .set(TableFields.STALE_COLUMN_SIZE, 50 * MIB)
                .set(TableFields.STALE_FILE_SIZE, 500 * MIB);
        lake.delta("smallShare", files(2, 1001 * MIB)).set(TableFields.STALE_COLUMN_SIZE, 100 * MIB);
        lake.delta("smallSize", files(2, 100 * MIB)).set(TableFields.STALE_COLUMN_SIZE, 99 * MIB);
        Finding finding = only(Rule.STALE_COLUMNS, lake.advise());
        assertThat(finding.evidence()).contains("100 MB", "Estimated from the footers of 1 of 2 files");
        assertThat(finding.cost()).isEqualTo(1000 * MIB);
    }

    @Test
    void vOrderIsAdvisedOnlyForTablesDeclaredToServeDirectLake() {
        lake.delta("fires", files(1, 100 * MIB)).set(TableFields.V_ORDERED_SIZE, 89 * MIB);
        lake.delta("ninety", files(1, 100 * MIB)).set(TableFields.V_ORDERED_SIZE, 90 * MIB);
        lake.delta("staging", files(1, 100 * MIB)).set(TableFields.V_ORDERED_SIZE, 0);
        Row byFooters = lake.delta("byFooters", files(1, MIB));
        lake.summary
                .add(WriterFields.SCHEMA)
                .set(WriterFields.TABLE, byFooters.id())
                .set(WriterFields.IS_V_ORDERED, true)
                .set(WriterFields.FILE_SIZE, MIB);
        Advice advice = lake.advise("{'directLake': ['fires', 'Sales/ninety', 'BY*ers']}");
        assertThat(only(Rule.V_ORDER, advice).remedy().statements()).endsWith("OPTIMIZE " + TABLE + " VORDER");
        assertThat(advice.verdicts().get(3).unchecked()).isEmpty();
    }

    @Test
    void fallbackInHalfOfALargeColumnIsReportedOnlyForDirectLake() {
        lake.column(lake.delta("fires", files(1, 1000)), "c", 100).set(ColumnFields.FALLBACK_SIZE, 50);
        lake.column(lake.delta("fewChunks", files(1, 1000)), "c", 100).set(ColumnFields.FALLBACK_SIZE, 49);
        lake.column(lake.delta("smallColumn", files(1, 1000)), "c", 99).set(ColumnFields.FALLBACK_SIZE, 99);
        lake.column(lake.delta("noStatistics", files(1, 1000)), "c", 900).set(ColumnFields.FALLBACK_SIZE, UNKNOWN);
        lake.column(lake.delta("freeText", files(1, 1000)), "c", 900)
                .set(ColumnFields.FALLBACK_SIZE, 900)
                .set(ColumnFields.VALUE_COUNT, 10)
                .set(ColumnFields.NULL_COUNT, 0)
                .set(ColumnFields.UNENCODED_BYTE_ARRAY_DATA_BYTES, 2000);
        assertThat(lake.advise("{'thresholds': {'fallbackSize': 50}}").findings())
                .isEmpty();
        assertThat(of(Rule.DICTIONARY_FALLBACK, lake.advise("{'directLake': ['*']}")))
                .isEmpty();
        Advice advice = lake.advise("{'directLake': ['*'], 'thresholds': {'fallbackSize': 50}}");
        assertThat(only(Rule.DICTIONARY_FALLBACK, advice).gain()).isNull();
        assertThat(advice.verdicts().get(3).unchecked()).containsExactly(Rule.V_ORDER, Rule.DICTIONARY_FALLBACK);
    }

    @Test
    void uncompressedChunksGainWhatTheCompressedOnesDid() {
        lake.column(lake.delta("fires", files(1, 200 * MIB)), "c", 200 * MIB)
                .set(ColumnFields.NO_CODEC_SIZE, 100 * MIB)
                .set(ColumnFields.UNCOMPRESSED_SIZE, 500 * MIB);
        lake.column(lake.delta("smallSize", files(1, 200 * MIB)), "c", 200 * MIB)
                .set(ColumnFields.NO_CODEC_SIZE, 99 * MIB);
        lake.column(lake.delta("smallShare", files(1, GIB)), "c", GIB).set(ColumnFields.NO_CODEC_SIZE, 100 * MIB);
        lake.column(lake.delta("images", files(1, GIB)), "c", GIB)
                .set(ColumnFields.NO_CODEC_SIZE, GIB)
                .set(ColumnFields.DATA_TYPE, "binary");
        assertThat(only(Rule.UNCOMPRESSED_FILES, lake.advise()).gain())
                .isEqualTo(new Gain(75 * MIB, Gain.Unit.BYTES, true));
    }

    @Test
    void aListOfCodecsTellsTheUncompressedBytesUnlessItIsMixed() {
        lake.column(lake.delta("fires", files(1, GIB)), "c", GIB).set(ColumnFields.CODECS, List.of("UNCOMPRESSED"));
        lake.column(lake.delta("snappy", files(1, GIB)), "c", GIB).set(ColumnFields.CODECS, List.of("SNAPPY"));
        lake.column(lake.delta("mixed", files(1, GIB)), "c", GIB)
                .set(ColumnFields.CODECS, List.of("SNAPPY", "UNCOMPRESSED"));
        Advice advice = lake.advise();
        only(Rule.UNCOMPRESSED_FILES, advice);
        assertThat(advice.verdicts())
                .filteredOn(verdict -> verdict.unchecked().contains(Rule.UNCOMPRESSED_FILES))
                .extracting(Verdict::table)
                .containsExactly("mixed");
    }

    @Test
    void icebergSnapshotsAndOrphansAreDeletedUnlessGarbageCollectionIsOff() {
        for (String name : List.of("fires", "false", "small")) {
            long dead = name.equals("small") ? 99 * MIB : GIB;
            lake.table("Iceberg", name, Map.of("gc.enabled", name), files(1, MIB))
                    .set(TableFields.EXPIRED_SNAPSHOT_SIZE, dead)
                    .set(TableFields.RECLAIMABLE_SIZE, dead);
        }
        Advice advice = lake.advise("{'icebergCatalog': 'lake'}");
        assertThat(only(Rule.ICEBERG_EXPIRED_SNAPSHOTS, advice).remedy().statements())
                .containsExactly(
                        "CALL `lake`.system.expire_snapshots(table => '`lake`.`fires`', older_than => TIMESTAMP '2026-09-30T00:00:00Z')");
        assertThat(only(Rule.ICEBERG_ORPHAN_FILES, advice).remedy().statements())
                .hasSize(2)
                .first()
                .asString()
                .contains("older_than => TIMESTAMP '2026-10-02T00:00:00Z', dry_run => true");

        lake.summary.rows(TableFields.SCHEMA).row(0).set(TableFields.IS_METADATA_GUESSED, true);
        assertThat(lake.advise().findings())
                .hasSize(2)
                .allMatch(finding -> finding.remedy().statements().isEmpty());
    }

    @Test
    void fiveSmallIcebergFilesOrOneMostlyDeletedAreRewritten() {
        lake.table("Iceberg", "fires", Map.of(), files(5, 383 * MIB));
        lake.table("Iceberg", "deleted", Map.of(), new FileGroup(1, 1, GIB, 100, 30));
        lake.table("Iceberg", "four", Map.of(), files(4, MIB));
        lake.table("Iceberg", "large", Map.of(), files(5, 384 * MIB));
        lake.table("Iceberg", "fewDeleted", Map.of(), new FileGroup(1, 1, GIB, 100, 29));
        assertThat(lake.advise().findings())
                .allMatch(finding -> finding.rule() == Rule.ICEBERG_REWRITE
                        && finding.script().contains("rewrite_data_files")
                        && finding.script().contains("'min-input-files', '2', 'delete-ratio-threshold', '0.290001'"))
                .extracting(Finding::table)
                .containsExactlyInAnyOrder("fires", "deleted");
    }
}
