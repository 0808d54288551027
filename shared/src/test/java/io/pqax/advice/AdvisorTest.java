package io.pqax.advice;

import static io.pqax.advice.TestLake.GIB;
import static io.pqax.advice.TestLake.MIB;
import static io.pqax.advice.TestLake.files;
import static io.pqax.advice.TestLake.of;
import static io.pqax.advice.TestLake.only;
import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.advice.TestLake.FileGroup;
import io.pqax.format.Row;
import io.pqax.format.fields.IssueCode;
import io.pqax.format.fields.IssueFields;
import io.pqax.format.fields.SourceFields;
import io.pqax.format.fields.TableFields;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AdvisorTest {
    private final TestLake lake;

    AdvisorTest(@TempDir Path folder) {
        lake = new TestLake(folder);
    }

    private Row neglected(String name) {
        return lake.delta(name, files(60, MIB)).set(TableFields.RECLAIMABLE_SIZE, GIB);
    }

    private void addIssue(Row table, IssueCode code) {
        lake.summary.add(IssueFields.SCHEMA).set(IssueFields.TABLE, table.id()).set(IssueFields.CODE, code.label());
    }

    @ParameterizedTest
    @ValueSource(strings = {"OneLake warehouse", "OneLake mirrored database", "OneLake SQL database", "Delta Sharing"})
    void aSourceThatMaintainsItselfGetsNoAdvice(String kind) {
        neglected("t");
        lake.source.set(SourceFields.KIND, kind);
        Advice advice = lake.advise();
        assertThat(advice.findings()).isEmpty();
        assertThat(advice.verdicts()).extracting(Verdict::kind).containsExactly(Verdict.Kind.MANAGED);
    }

    @Test
    void incompleteEvidenceIsUnknownButOneBadFooterIsNot() {
        addIssue(neglected("gap"), IssueCode.DELTA_LOG_INCOMPLETE);
        neglected("missing").set(TableFields.MISSING_FILE_COUNT, 1);
        neglected("shortcut").set(TableFields.IS_SHORTCUT, true);
        addIssue(neglected("footer"), IssueCode.FOOTER_INVALID);
        lake.delta("oneFile", files(1, 1000));
        Advice advice = lake.advise();
        assertThat(advice.findings()).extracting(Finding::table).containsOnly("footer");
        assertThat(advice.verdicts())
                .extracting(verdict -> verdict.kind().label())
                .containsExactly("unknown", "unknown", "managed", "attention", "healthy");
    }

    @Test
    void vacuumIsWithheldWhereItWouldHarm() {
        neglected("cloned").set(TableFields.CLONED_FILE_COUNT, 1);
        neglected("foreign").set(TableFields.FOREIGN_FILE_COUNT, 1);
        neglected("outer");
        lake.delta("outer/inner", files(1, 1));
        lake.delta("outer-2", files(1, 1));
        assertThat(of(Rule.RECLAIMABLE_BYTES, lake.advise()))
                .hasSize(3)
                .allMatch(finding ->
                        finding.sql().isEmpty() && finding.cautions().get(0).startsWith("No SQL"));
    }

    @Test
    void aNestedTableThatWasNotCollectedWithholdsDeletionsThoughItsFilesAreYoung() {
        addIssue(neglected("fires").set(TableFields.FOREIGN_FILE_COUNT, 0), IssueCode.NESTED_TABLE_NOT_READ);
        Row iceberg = lake.table("Iceberg", "fires", Map.of(), files(1, MIB))
                .set(TableFields.LOCATION, "/lake/iceberg")
                .set(TableFields.RECLAIMABLE_SIZE, GIB);
        addIssue(iceberg, IssueCode.NESTED_TABLE_NOT_READ);
        Advice advice = lake.advise();
        for (Rule deletion : List.of(Rule.RECLAIMABLE_BYTES, Rule.ICEBERG_ORPHAN_FILES)) {
            assertThat(only(deletion, advice).sql()).isEmpty();
            assertThat(only(deletion, advice).cautions()).anyMatch(caution -> caution.contains("another table"));
        }
        assertThat(only(Rule.SMALL_FILES, advice).sql()).containsExactly("OPTIMIZE delta.`/lake/fires`");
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
        neglected("fires").set(TableFields.PROPERTIES, Map.of("delta.deletedFileRetentionDuration", retention));
        assertThat(only(Rule.RECLAIMABLE_BYTES, lake.advise()).sql()).hasSize(statements);
    }

    @Test
    void aDeltaTableThatMayBeAViewOfIcebergIsFlagged() {
        neglected("fires").set(TableFields.OTHER_FORMAT, "Iceberg");
        assertThat(only(Rule.SMALL_FILES, lake.advise()).cautions())
                .anyMatch(caution -> caution.contains("Delta view"));
    }

    @Test
    void anItemThatMayBeAWarehouseIsFlaggedAndNotVacuumed() {
        neglected("fires");
        lake.source.set(SourceFields.KIND, "OneLake item");
        assertThat(only(Rule.SMALL_FILES, lake.advise()).cautions())
                .anyMatch(caution -> caution.contains("not a lakehouse"));
        assertThat(only(Rule.RECLAIMABLE_BYTES, lake.advise()).sql()).isEmpty();
    }

    @Test
    void aTableGetsOneRewriteHoweverManyRulesFire() {
        lake.delta("t", new FileGroup(1, 200, MIB, 100, 50))
                .set(TableFields.STALE_COLUMN_SIZE, 100 * MIB)
                .set(TableFields.V_ORDERED_SIZE, 0);
        List<Finding> findings = lake.advise("{'directLake': ['t']}").findings();
        assertThat(findings).hasSize(4);
        assertThat(findings.stream().flatMap(finding -> finding.sql().stream()))
                .containsExactly("REORG TABLE delta.`/lake/t` APPLY (PURGE)");
    }

    @Test
    void guardrailsRankFirstThenSeverityThenGainPerByteRewritten() {
        lake.delta("costly", new FileGroup(1, 1, 100 * GIB, 100, 6));
        lake.delta("cheap", files(20, GIB)).set(TableFields.RECLAIMABLE_SIZE, 2 * GIB);
        lake.delta("urgent", files(1, GIB)).set(TableFields.RECLAIMABLE_SIZE, 500 * GIB);
        lake.delta("guardrail", new FileGroup(1, 1, GIB, 250_000_000, 0));
        Advice advice = lake.advise("{'sku': 'f2'}");
        assertThat(advice.findings())
                .extracting(Finding::table)
                .containsExactly("guardrail", "urgent", "cheap", "costly");
        assertThat(advice.rows().stream().map(row -> row.get(FindingFields.RANK) + ":" + row.get(FindingFields.TABLE)))
                .containsExactly("1:4", "2:3", "3:2", "4:1");
    }

    @Test
    void onlyAFindingThatWasCheckedAgainIsResolved() {
        Row fixed = neglected("fixed");
        Row unreadable = neglected("unreadable");
        neglected("silenced");
        Advice before = lake.advise();
        fixed.set(TableFields.RECLAIMABLE_SIZE, 0).set(TableFields.ID, 9);
        addIssue(unreadable, IssueCode.ACCESS_DENIED);
        Advice after = lake.advise("{'tables': {'silenced': {'silence': true}}}");
        assertThat(after.resolvedSince(before))
                .extracting(finding -> finding.table() + " " + finding.rule().id())
                .containsExactly("fixed reclaimable-bytes");
        assertThat(before.findings())
                .extracting(Finding::id)
                .doesNotHaveDuplicates()
                .contains(after.findings().get(0).id());
    }

    @Test
    void settingsSilenceAndTuneSingleTablesAndWarnOfTypingErrors() {
        neglected("a");
        neglected("b");
        Advice advice = lake.advise(
                "{'tables': {'a': {'silence': ['small-files']}, 'b': {'thresholds': {'reclaimableSize': '2 GiB', 'reclaimableShareSize': '2g'}}, 'c': {}}}");
        assertThat(advice.findings())
                .extracting(finding -> finding.table() + " " + finding.rule().id())
                .containsExactly("a reclaimable-bytes", "b small-files");
        assertThat(advice.warnings()).containsExactly("No table matches \"c\" of the settings.");
    }

    @Test
    void namesStayTextInStatementsAndComments() {
        lake.delta("a`; DROP TABLE x; --'\nDROP TABLE y", files(60, MIB));
        lake.table("Iceberg", "b`');\\", Map.of(), files(5, MIB));
        lake.delta("${env:HOME}", files(50, MIB));
        StringWriter script = new StringWriter();
        lake.advise().printSql(new PrintWriter(script));
        assertThat(script.toString().lines().filter(line -> !line.isEmpty() && !line.startsWith("-- ")))
                .containsExactly(
                        "OPTIMIZE delta.`/lake/a``; DROP TABLE x; --'",
                        "DROP TABLE y`;",
                        "CALL `spark_catalog`.system.rewrite_data_files(table => '`b``\\');\\\\`');");
        assertThat(script.toString()).doesNotContain("${");
    }
}
