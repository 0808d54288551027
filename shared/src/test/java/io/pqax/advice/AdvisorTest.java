package io.pqax.advice;

import static io.pqax.advice.TestLake.GIB;
import static io.pqax.advice.TestLake.MIB;
import static io.pqax.advice.TestLake.files;
import static io.pqax.advice.TestLake.named;
import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.advice.TestLake.FileGroup;
import io.pqax.format.fields.SourceFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.format.fields.own.FolderFields;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Verdicts, the gate, the order of findings, and the settings' effect on them. */
class AdvisorTest {
    private final TestLake lake;

    AdvisorTest(@TempDir Path folder) {
        lake = new TestLake(folder);
    }

    @ParameterizedTest
    @ValueSource(strings = {"OneLake warehouse", "OneLake mirrored database", "OneLake SQL database", "Delta Sharing"})
    void aSourceThatMaintainsItselfGetsNoAdvice(String kind) {
        lake.neglected("t");
        lake.source.set(SourceFields.KIND, kind);
        Advice advice = lake.advise("{'sku': 'F2', 'thresholds': {'guardrailShare': 0}}");
        assertThat(advice.findings()).isEmpty();
        assertThat(advice.verdicts()).extracting(Verdict::kind).containsExactly(Verdict.Kind.MANAGED);
    }

    @Test
    void incompleteEvidenceIsUnknownButOneBadFooterKeepsItsFindings() {
        lake.issue(lake.neglected("gap"), IssueCode.DELTA_LOG_INCOMPLETE);
        lake.neglected("missing").set(TableFields.MISSING_FILE_COUNT, 1);
        lake.neglected("shortcut").set(TableFields.IS_SHORTCUT, true);
        lake.issue(lake.neglected("footer"), IssueCode.FOOTER_INVALID);
        lake.delta("oneFile", files(1, 1000));
        Advice advice = lake.advise();
        assertThat(advice.findings()).extracting(Finding::table).containsOnly("footer");
        assertThat(advice.verdicts())
                .extracting(verdict -> verdict.kind().label())
                .containsExactly("unknown", "unknown", "managed", "attention", "healthy");
    }

    @ParameterizedTest
    @EnumSource(names = {"FOOTER_INVALID", "FOOTER_NOT_READ", "FILE_SIZE_WRONG", "DELTA_LOG_MISSING", "ACCESS_DENIED"})
    void aDamagedTableIsNotHealthyAndFailsTheGateUnlessItIsSilenced(IssueCode code) {
        lake.issue(lake.delta("t", files(1, MIB)), code);
        Advice advice = lake.advise();
        assertThat(advice.verdicts().get(0).kind()).isEqualTo(Verdict.Kind.UNKNOWN);
        assertThat(advice.verdicts().get(0).reason()).contains(code.label());
        assertThat(advice.isComplete()).isFalse();
        assertThat(lake.advise("{'tables': {'t': {'silence': true}}}").isComplete())
                .isTrue();
    }

    @Test
    void aFolderThatWasNotListedFailsTheGateWhereTablesAreExpected() {
        lake.folder("", 0);
        lake.folder("Files", 0).set(FolderFields.IS_NOT_LISTED, true);
        assertThat(lake.advise().isComplete()).isTrue();
        lake.folder("Tables", 0).set(FolderFields.IS_NOT_LISTED, true);
        assertThat(lake.advise().gaps()).singleElement().asString().endsWith("Sales/Tables");
        assertThat(lake.advise().isComplete()).isFalse();
        assertThat(lake.advise("{'tables': {'Sales/*': {'silence': true}}}").isComplete())
                .isTrue();
    }

    @Test
    void aWarehouseTableThatLacksALiveFileFailsTheGate() {
        lake.delta("t", files(1, MIB)).set(TableFields.MISSING_FILE_COUNT, 1);
        lake.source.set(SourceFields.KIND, "OneLake warehouse");
        assertThat(lake.advise().isComplete()).isFalse();
    }

    @Test
    void aTableGetsOneRewriteHoweverManyRulesFire() {
        lake.delta("t", new FileGroup(1, 200, MIB, 100, 50))
                .set(TableFields.STALE_COLUMN_SIZE, 100 * MIB)
                .set(TableFields.V_ORDERED_SIZE, 0);
        List<Finding> findings = lake.advise("{'directLake': ['t']}").findings();
        assertThat(findings).hasSize(4);
        assertThat(findings.stream().flatMap(finding -> finding.remedy().statements().stream()))
                .containsExactly("REORG TABLE delta.`/lake/t` APPLY (PURGE)");
        assertThat(findings)
                .filteredOn(finding -> finding.sql().isEmpty())
                .allMatch(finding -> finding.cautions().get(0).contains("one rewrite at a time"));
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
    void severityFollowsTheBytesAtStakeAndNotTheirShare() {
        lake.delta("tiny", new FileGroup(1, 1, 1000, 100, 40));
        lake.delta("twoGb", files(1, GIB)).set(TableFields.RECLAIMABLE_SIZE, 2 * GIB);
        lake.delta("nineHundredGb", files(1, GIB)).set(TableFields.RECLAIMABLE_SIZE, 900 * GIB);
        assertThat(lake.advise().findings())
                .extracting(
                        finding -> finding.table() + " " + finding.severity().label())
                .containsExactly("nineHundredGb high", "twoGb medium", "tiny low");
    }

    @Test
    void aSavingFollowsThePricesAndTiersAndCountsWhatDeletingCosts() {
        lake.delta("t", files(1, GIB))
                .set(TableFields.RECLAIMABLE_SIZE, 30 * GIB)
                .set(TableFields.STORED_SIZE, 31 * GIB)
                .set(TableFields.LAST_WRITE_AT, TestLake.NOW);
        String prices = "{'prices': {'hot': 1, 'cold': 0.5}}";
        assertThat(lake.advise(prices).findings())
                .extracting(finding -> finding.monthlySaving() + " " + finding.oneTimeCost())
                .containsExactly("30.0 7.0");
        lake.summary
                .rows(TableFields.SCHEMA)
                .row(0)
                .set(TableFields.COOL_SIZE, 0)
                .set(TableFields.COLD_SIZE, 31 * GIB)
                .set(TableFields.ARCHIVE_SIZE, 0);
        assertThat(lake.advise(prices).findings())
                .extracting(finding -> finding.monthlySaving() + " " + finding.oneTimeCost())
                .containsExactly("15.0 48.5");
    }

    @Test
    void settingsSilenceAndTuneSingleTablesAndWarnOfTypingErrors() {
        lake.neglected("a");
        lake.neglected("b");
        Advice advice = lake.advise(
                "{'tables': {'a': {'silence': ['small-files']}, 'b': {'thresholds': {'reclaimableSize': '2 GiB', 'reclaimableShareSize': '2g'}}, 'c': {}}}");
        assertThat(named(advice.findings())).containsExactly("a reclaimable-bytes", "b small-files");
        assertThat(advice.allWarnings()).containsExactly("No table matches \"c\" of the settings.");
    }

    @Test
    void namesStayTextInStatementsAndComments() {
        lake.delta("a`; DROP TABLE x; --'\nDROP TABLE y", files(60, MIB));
        lake.table("Iceberg", "b`');\\", Map.of(), files(5, MIB));
        lake.delta("${env:HOME}", files(50, MIB));
        StringWriter script = new StringWriter();
        lake.advise().printSql(new PrintWriter(script));
        assertThat(script.toString()
                        .lines()
                        .filter(line -> !line.isEmpty() && !line.startsWith("-- ") && !line.contains("pqax_guard")))
                .map(line -> line.replaceFirst(", options => map\\([-\\w', .]+\\)", ""))
                .containsExactly(
                        "OPTIMIZE delta.`/lake/a``; DROP TABLE x; --'",
                        "DROP TABLE y`;",
                        "CALL `spark_catalog`.system.rewrite_data_files(table => '`spark_catalog`.`b``\\');\\\\`');");
        assertThat(script.toString()).doesNotContain("${");
    }
}
