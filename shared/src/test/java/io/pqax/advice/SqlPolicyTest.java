package io.pqax.advice;

import static io.pqax.advice.TestLake.DAY;
import static io.pqax.advice.TestLake.GIB;
import static io.pqax.advice.TestLake.MIB;
import static io.pqax.advice.TestLake.NOW;
import static io.pqax.advice.TestLake.files;
import static io.pqax.advice.TestLake.of;
import static io.pqax.advice.TestLake.only;
import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.format.Row;
import io.pqax.format.fields.ColumnFields;
import io.pqax.format.fields.SourceFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.format.fields.own.FolderFields;
import io.pqax.format.internal.Timestamps;
import io.pqax.internal.Json;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each reason for which a finding gets no SQL, and the way out that it names. */
class SqlPolicyTest {
    private final Path folder;
    private final TestLake lake;

    SqlPolicyTest(@TempDir Path folder) {
        this.folder = folder;
        lake = new TestLake(folder);
    }

    private static void assertRefused(Finding finding, String... words) {
        assertThat(finding.sql()).isEmpty();
        assertThat(finding.remedy().whyNoSql()).contains(words);
    }

    private Finding vacuum(String settings) {
        return only(Rule.RECLAIMABLE_BYTES, lake.advise(settings));
    }

    private Row neglectedIceberg() {
        return lake.table("Iceberg", "fires", Map.of(), files(5, MIB))
                .set(TableFields.RECLAIMABLE_SIZE, GIB)
                .set(TableFields.EXPIRED_SNAPSHOT_SIZE, GIB);
    }

    private Row uncompressed(Map<String, String> properties) {
        Row table = lake.table("Delta", "fires", properties, files(1, GIB));
        lake.column(table, "c", GIB).set(ColumnFields.NO_CODEC_SIZE, GIB);
        return table;
    }

    @Test
    void aPlainTableGetsItsVacuumBehindAGuardWithNoSetting() {
        lake.neglected("fires").set(TableFields.OTHER_FORMAT, "Iceberg");
        Finding finding = vacuum("{}");
        assertThat(finding.sql())
                .containsExactly(
                        "CACHE TABLE pqax_guard_" + NOW
                                + " AS SELECT assert_true(current_timestamp() < TIMESTAMP '2026-10-08T00:00:00Z', "
                                + "'This advice was collected at " + Timestamps.format(NOW)
                                + " and is stale. Collect again.') AS fresh",
                        "DROP VIEW pqax_guard_" + NOW,
                        "VACUUM delta.`/lake/fires` DRY RUN",
                        "VACUUM delta.`/lake/fires`");
        assertThat(finding.remedy().staleAt()).isEqualTo(NOW + 3 * DAY);
        assertThat(finding.remedy().whyNoSql()).isNull();
    }

    @Test
    void theTerminalShowsStaleStatementsOnlyBehindTheirGuard() {
        lake.neglected("fires");
        for (int day : new int[] {-1000, 100_000}) {
            StringWriter text = new StringWriter();
            lake.advise("{}", AdviceMemory.NONE, day).print("lake.pqax", new PrintWriter(text));
            assertThat(text.toString()).contains("VACUUM", day < 0 ? "are stale" : "are safe until");
            assertThat(text.toString().contains("assert_true")).isEqualTo(day < 0);
        }
    }

    @Test
    void vacuumIsWithheldWhereItWouldHarm() {
        lake.neglected("cloned").set(TableFields.CLONED_FILE_COUNT, 1);
        lake.neglected("clonedLater").set(TableFields.NEEDED_FILE_COUNT, 1);
        lake.neglected("foreign").set(TableFields.FOREIGN_FILE_COUNT, 1);
        lake.neglected("outer");
        lake.neglected("outer/inner");
        lake.neglected("outer-2");
        lake.issue(lake.neglected("damaged"), IssueCode.FOOTER_INVALID);
        assertThat(of(Rule.RECLAIMABLE_BYTES, lake.advise()))
                .hasSize(7)
                .filteredOn(finding ->
                        !(finding.sql().isEmpty() && finding.cautions().get(0).startsWith("No SQL")))
                .extracting(Finding::table)
                .containsExactly("outer-2");
    }

    @Test
    void aNestedTableThatWasNotCollectedWithholdsDeletionsThoughItsFilesAreYoung() {
        lake.issue(lake.neglected("fires"), IssueCode.NESTED_TABLE_NOT_READ);
        lake.issue(neglectedIceberg().set(TableFields.LOCATION, "/lake/iceberg"), IssueCode.NESTED_TABLE_NOT_READ);
        Advice advice = lake.advise();
        for (Rule deletion : List.of(Rule.RECLAIMABLE_BYTES, Rule.ICEBERG_ORPHAN_FILES)) {
            assertRefused(only(deletion, advice), "another table");
        }
        assertThat(only(Rule.SMALL_FILES, advice).remedy().statements())
                .containsExactly("OPTIMIZE delta.`/lake/fires`");
    }

    @ParameterizedTest
    @CsvSource({
        "interval 1 week, 2",
        "INTERVAL 6 days 24 hours, 2",
        "30 days, 2",
        "interval 167 hours, 0",
        "interval 0 seconds, 0",
        "soon, 0"
    })
    void vacuumNeedsARetentionOfSevenDays(String retention, int statements) {
        lake.neglected("fires").set(TableFields.PROPERTIES, Map.of("delta.deletedFileRetentionDuration", retention));
        assertThat(vacuum("{}").remedy().statements()).hasSize(statements);
    }

    @Test
    void aGeneratedViewAndACatalogsTableAreMaintainedElsewhere() {
        lake.neglected("view").set(TableFields.IS_GENERATED_VIEW, true);
        lake.neglected("catalog").set(TableFields.DELTA, Map.of("writerFeatures", List.of("catalogManaged")));
        lake.neglected("coordinated")
                .set(TableFields.DELTA, Map.of("writerFeatures", List.of("coordinatedCommits-preview")));
        Advice advice = lake.advise();
        assertThat(advice.findings()).isEmpty();
        assertThat(advice.verdicts()).extracting(Verdict::kind).containsOnly(Verdict.Kind.MANAGED);
    }

    @ParameterizedTest
    @CsvSource({
        "7, redirectWriterOnly-preview, redirects",
        "7, fromTheFuture, fromTheFuture",
        "8, appendOnly, version 8"
    })
    void aProtocolThatMayForbidMaintenanceGetsNoStatementAtAll(long version, String feature, String reason) {
        lake.neglected("fires")
                .set(TableFields.DELTA, Map.of("minWriterVersion", version, "writerFeatures", List.of(feature)));
        assertThat(lake.advise().findings()).hasSize(2).allSatisfy(finding -> assertRefused(finding, reason));
    }

    @Test
    void anItemOfUnknownKindAndAPossibleShortcutNeedTheUsersWord() {
        lake.neglected("fires").set(TableFields.MAY_BE_SHORTCUT, true);
        lake.source.set(SourceFields.KIND, "OneLake item");
        assertThat(lake.advise().findings())
                .hasSize(2)
                .allSatisfy(finding -> assertRefused(finding, "[\"lakehouse\"]", "[\"no-shortcut\"]"));
        assertRefused(vacuum("{'tables': {'*': {'vouch': ['lakehouse']}}}"), "shortcut");
        assertThat(vacuum("{'tables': {'*': {'vouch': ['lakehouse', 'no-shortcut']}}}")
                        .sql())
                .isNotEmpty();
    }

    @Test
    void nothingVouchesForAWarehouse() {
        lake.source
                .set(SourceFields.KIND, "Storage folder")
                .set(SourceFields.LOCATION, "/lake/Finance.Warehouse/Tables");
        lake.neglected("fires");
        assertThat(lake.advise("{'tables': {'*': {'vouch': ['lakehouse']}}}").findings())
                .isEmpty();
    }

    @Test
    void anUnreadTableThatMayBeACloneIsNamedAndStopsOnlyDeletions() {
        lake.neglected("fires");
        Row secured = lake.delta("secured").set(TableFields.MAY_BE_CLONE, true);
        lake.issue(secured, IssueCode.ACCESS_DENIED);
        assertRefused(vacuum("{}"), "Sales/secured", "no-clone");
        assertThat(only(Rule.SMALL_FILES, lake.advise()).sql()).isNotEmpty();
        assertRefused(vacuum("{'tables': {'fires': {'vouch': ['no-clone']}}}"), "Sales/secured");
        assertThat(vacuum("{'tables': {'secured': {'vouch': ['no-clone']}}}").sql())
                .isNotEmpty();
        secured.set(TableFields.MAY_BE_CLONE, false);
        assertThat(vacuum("{}").sql()).isNotEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "OneLake lakehouse, false, 0",
        "OneLake lakehouse, true, 2",
        "OneLake warehouse, false, 2",
        "OneLake item, false, 2"
    })
    void onlyALakehouseThatWasNotListedMayHideAClone(String kind, boolean isShortcut, int statements) {
        lake.neglected("fires");
        Row other = lake.summary
                .add(SourceFields.SCHEMA)
                .set(SourceFields.KIND, kind)
                .set(SourceFields.NAME, "Secured");
        lake.folder("", 0)
                .set(FolderFields.SOURCE, other.id())
                .set(FolderFields.IS_NOT_LISTED, true)
                .set(FolderFields.IS_SHORTCUT, isShortcut);
        assertThat(vacuum("{}").remedy().statements()).hasSize(statements);
        assertThat(vacuum("{'tables': {'Secured/*': {'vouch': ['no-clone']}}}").sql())
                .isNotEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "OneLake lakehouse, /home/Files/Sales.Lakehouse, Sales, Tables/dbo, false",
        "OneLake lakehouse, /home/Sales.Lakehouse, Sales, Tables/Files, false",
        "OneLake lakehouse, /home/Sales.Lakehouse, Sales, Files/raw, true",
        "OneLake item, /home/22222222-2222-2222-2222-222222222222, 22222222-2222-2222-2222-222222222222, '', false"
    })
    void anUnlistedFolderCountsByItsPlaceInTheItem(
            String kind, String location, String name, String path, boolean isHarmless) {
        lake.neglected("fires");
        Row item = lake.summary
                .add(SourceFields.SCHEMA)
                .set(SourceFields.KIND, kind)
                .set(SourceFields.NAME, name)
                .set(SourceFields.LOCATION, location);
        lake.folder(path, 0).set(FolderFields.SOURCE, item.id()).set(FolderFields.IS_NOT_LISTED, true);
        assertThat(!vacuum("{}").sql().isEmpty()).isEqualTo(isHarmless);
        assertThat(lake.advise().isComplete()).isEqualTo(isHarmless);
    }

    @Test
    void aCloneOfAShortcutProtectsTheShortcutsTarget() {
        lake.neglected("fires").set(TableFields.TABLE_ID, "original");
        TestLake other = new TestLake(folder);
        other.source.set(SourceFields.NAME, "Lab").set(SourceFields.LOCATION, "/lab");
        Row shortcut = other.delta("borrowed")
                .set(TableFields.IS_SHORTCUT, true)
                .set(TableFields.TABLE_ID, "original")
                .set(TableFields.FOLDER_KEYS, List.of("key"));
        other.delta("experiment").set(TableFields.NEEDS_FOLDERS, List.of("key"));
        assertRefused(
                only(Rule.RECLAIMABLE_BYTES, lake.advise("{}", AdviceMemory.NONE, 0, other.links())), "Lab/experiment");

        shortcut.set(TableFields.TABLE_ID, "another");
        assertThat(only(Rule.RECLAIMABLE_BYTES, lake.advise("{}", AdviceMemory.NONE, 0, other.links()))
                        .sql())
                .isNotEmpty();
    }

    @Test
    void aCloneOfAnEarlierNightCountsUntilItIsSeenToBeGoneOrIsVouchedFor() {
        TestLake first = new TestLake(folder);
        Row clone = first.delta("Files/dev/copy");
        first.neglected("fires").set(TableFields.NEEDED_BY, List.of(clone.id()));
        AdviceMemory memory = first.advise().memory();
        lake.neglected("fires");
        lake.folder("", 0);
        Row files = lake.folder("Files", 0).set(FolderFields.IS_NOT_LISTED, true);

        for (int day : List.of(1, 100, 200)) {
            Advice advice = lake.advise("{}", memory, day);
            assertRefused(only(Rule.RECLAIMABLE_BYTES, advice), "Files/dev/copy", "no-clone");
            memory = advice.memory();
        }
        String vouching = "{'tables': {'*copy': {'vouch': ['no-clone']}}}";
        assertThat(only(Rule.RECLAIMABLE_BYTES, lake.advise(vouching, memory, 201))
                        .sql())
                .isNotEmpty();
        files.set(FolderFields.IS_NOT_LISTED, false);
        assertThat(only(Rule.RECLAIMABLE_BYTES, lake.advise("{}", memory, 201)).sql())
                .isNotEmpty();
    }

    @Test
    void aCloneInAnotherSourceStopsTheVacuumAndIsHiddenFromOtherTeams() {
        lake.neglected("fires").set(TableFields.FOLDER_KEYS, List.of("key"));
        TestLake other = new TestLake(folder);
        other.source.set(SourceFields.NAME, "Lab").set(SourceFields.LOCATION, "/lab");
        other.delta("experiment").set(TableFields.NEEDS_FOLDERS, List.of("key"));
        other.delta("unrelated").set(TableFields.NEEDS_FOLDERS, List.of("another key"));
        SourceLinks relevant = lake.links().relevance().apply(other.links());
        assertThat(relevant.tables()).extracting(SourceLinks.LinkedTable::label).containsExactly("experiment");

        Finding finding = only(
                Rule.RECLAIMABLE_BYTES, lake.advise("{'teams': {'Lab': 'Research'}}", AdviceMemory.NONE, 0, relevant));
        assertRefused(finding, "Lab/experiment");
        assertThat(Json.text(finding.forOwnTeam())).contains("of another team").doesNotContain("experiment", "Lab");
    }

    @Test
    void aCopiedIcebergTableGetsNoProcedure() {
        neglectedIceberg().set(TableFields.IS_AT_RECORDED_LOCATION, false);
        assertThat(lake.advise().findings())
                .hasSize(3)
                .allSatisfy(finding -> assertRefused(finding, "another location"));
    }

    @Test
    void importedFilesStopIcebergsDeletions() {
        neglectedIceberg().set(TableFields.RETAINED_OUTSIDE_FILE_COUNT, 1);
        assertRefused(only(Rule.ICEBERG_EXPIRED_SNAPSHOTS, lake.advise()), "imported");
    }

    @Test
    void icebergsGuardAsksTheCatalogForTheSnapshotThatWasMeasuredAndThatSnapshotStays() {
        neglectedIceberg()
                .set(TableFields.SNAPSHOT_ID, "42")
                .set(TableFields.SNAPSHOT_TIMESTAMP, NOW - 30 * DAY)
                .set(TableFields.IS_METADATA_GUESSED, true);
        assertRefused(only(Rule.ICEBERG_EXPIRED_SNAPSHOTS, lake.advise()), "current-metadata");
        assertThat(only(
                                Rule.ICEBERG_EXPIRED_SNAPSHOTS,
                                lake.advise("{'tables': {'fires': {'vouch': ['current-metadata']}}}"))
                        .script())
                .contains(
                        "FROM `spark_catalog`.`fires` VERSION AS OF 42",
                        "older_than => TIMESTAMP '2026-09-05T00:00:00Z'");
    }

    @Test
    void aMaskedNameNeedsPartitionValues() {
        lake.neglected("fires").set(TableFields.IS_NAME_MASKED, true);
        assertRefused(vacuum("{}"), "--partition-values");
    }

    @Test
    void aWorkspaceWithASpaceIsAddressedByIdsOrNotAtAll() {
        Row table = lake.neglected("fires")
                .set(
                        TableFields.LOCATION,
                        "abfss://Sales & Ops@onelake.dfs.fabric.microsoft.com/S.Lakehouse/Tables/fires");
        assertRefused(vacuum("{}"), "workspace's name");
        table.set(TableFields.ID_LOCATION, "abfss://1-a@onelake.dfs.fabric.microsoft.com/2-b/Tables/fires");
        assertThat(vacuum("{}").sql())
                .endsWith("VACUUM delta.`abfss://1-a@onelake.dfs.fabric.microsoft.com/2-b/Tables/fires`");
    }

    @Test
    void aFootprintWithoutTheProofGetsNoSql() {
        Row table = lake.neglected("fires").set(TableFields.NEEDED_FILE_COUNT, null);
        assertRefused(vacuum("{}"), "Collect again");
        table.set(TableFields.IS_GENERATED_VIEW, null);
        assertRefused(only(Rule.SMALL_FILES, lake.advise()), "Collect again");
    }

    @Test
    void anOverwriteThatWouldChangeMoreThanTheFilesIsWithheld() {
        Row table = uncompressed(Map.of());
        assertThat(only(Rule.UNCOMPRESSED_FILES, lake.advise()).script()).contains("INSERT OVERWRITE");
        table.set(TableFields.DELTA, Map.of("writerFeatures", List.of("clustering")))
                .set(TableFields.HAS_IDENTITY_COLUMN, true)
                .set(TableFields.PROPERTIES, Map.of("delta.enableChangeDataFeed", "true"));
        assertRefused(
                only(Rule.UNCOMPRESSED_FILES, lake.advise()), "liquid clustering", "identity column", "tracks changes");
    }

    @Test
    void aRewriteKeepsVOrderWhereThePropertyDoesNot() {
        Row table = lake.neglected("fires").set(TableFields.V_ORDERED_SIZE, 60 * MIB);
        assertThat(only(Rule.SMALL_FILES, lake.advise()).remedy().statements())
                .containsExactly(
                        "SET spark.sql.parquet.vorder.default = true",
                        "OPTIMIZE delta.`/lake/fires`",
                        "RESET spark.sql.parquet.vorder.default");
        table.set(TableFields.PROPERTIES, Map.of("delta.parquet.vorder.enabled", "true"));
        assertThat(only(Rule.SMALL_FILES, lake.advise()).remedy().statements())
                .containsExactly("OPTIMIZE delta.`/lake/fires`");
    }
}
