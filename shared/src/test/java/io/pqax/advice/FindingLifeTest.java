package io.pqax.advice;

import static io.pqax.advice.TestLake.DAY;
import static io.pqax.advice.TestLake.GIB;
import static io.pqax.advice.TestLake.MIB;
import static io.pqax.advice.TestLake.NOW;
import static io.pqax.advice.TestLake.files;
import static io.pqax.advice.TestLake.named;
import static io.pqax.advice.TestLake.only;
import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.advice.FindingStatus.State;
import io.pqax.format.Row;
import io.pqax.format.fields.SourceFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.format.fields.own.FolderFields;
import io.pqax.internal.Json;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A finding's id and state over several nights. */
class FindingLifeTest {
    private final Path folder;
    private TestLake lake;
    private AdviceMemory memory = AdviceMemory.NONE;
    private int day;

    FindingLifeTest(@TempDir Path folder) {
        this.folder = folder;
        lake = new TestLake(folder);
    }

    private Advice night(String settings) {
        Advice advice = lake.advise(settings, memory, day++);
        memory = advice.memory();
        return advice;
    }

    private Advice night() {
        return night("{}");
    }

    private Row dead(String name, String uuid) {
        return lake.delta(name, files(1, MIB))
                .set(TableFields.RECLAIMABLE_SIZE, 10 * GIB)
                .set(TableFields.TABLE_ID, uuid);
    }

    @Test
    void itIsNewThenOpenThenResolvedWithItsMeasuredGainAndNewAgainIfItReturns() {
        Row table = dead("fires", "a");
        Finding first = night().findings().get(0);
        assertThat(first.status().state()).isEqualTo(State.NEW);
        assertThat(night().findings().get(0).status().describe()).isEqualTo("open since 2026-10-05");

        table.set(TableFields.RECLAIMABLE_SIZE, MIB);
        Advice cleaned = night("{'teams': {'Sales': 'Retail'}}");
        Finding resolved = cleaned.resolved().get(0);
        assertThat(cleaned.findings()).isEmpty();
        assertThat(resolved.id()).isEqualTo(first.id());
        assertThat(resolved.status().resolvedAt()).isEqualTo(NOW + 2 * DAY);
        assertThat(resolved.gain()).isEqualTo(new Gain(10 * GIB, Gain.Unit.BYTES, false));
        assertThat(resolved.status().measuredGain()).isEqualTo(new Gain(10 * GIB - MIB, Gain.Unit.BYTES, false));
        assertThat(cleaned.savedByTeam()).containsOnlyKeys("Retail");
        assertThat(cleaned.rows().row(0).get(FindingFields.STATE)).isEqualTo("resolved");
        assertThat(cleaned.rows().row(0).get(FindingFields.SQL)).isNull();

        table.set(TableFields.RECLAIMABLE_SIZE, 10 * GIB);
        day += 100;
        Advice again = night();
        assertThat(again.findings().get(0).status().state()).isEqualTo(State.NEW);
        assertThat(again.resolved()).isEmpty();
        assertThat(again.saved().size()).isEqualTo(10 * GIB - MIB);
    }

    @Test
    void onlyAFindingThatWasCheckedAgainIsResolved() {
        Row fixed = dead("fixed", "a");
        Row unreadable = dead("unreadable", "b");
        dead("silenced", "c");
        Advice before = night();
        fixed.set(TableFields.RECLAIMABLE_SIZE, 0).set(TableFields.ID, 9);
        lake.issue(unreadable.set(TableFields.TABLE_ID, null), IssueCode.ACCESS_DENIED);
        Advice after = night("{'tables': {'silenced': {'silence': true}}}");
        assertThat(named(after.resolved())).containsExactly("fixed reclaimable-bytes");
        assertThat(after.findings()).singleElement().satisfies(finding -> {
            assertThat(finding.table()).isEqualTo("unreadable");
            assertThat(finding.sql()).isEmpty();
            assertThat(finding.remedy().whyNoSql()).contains("those of 2026-10-05");
            assertThat(before.findings())
                    .extracting(Finding::id)
                    .doesNotHaveDuplicates()
                    .contains(finding.id());
        });
        assertThat(night().findings())
                .extracting(finding -> finding.status().since())
                .containsExactly(NOW, NOW);
    }

    @Test
    void anIdSurvivesARenameOfTheTableAndOfItsItemWithOrWithoutAHistory() {
        lake.source.set(SourceFields.LOCATION, "/workspace/Sales.Lakehouse");
        Row table = dead("fires", "a");
        String id = night().findings().get(0).id();
        table.set(TableFields.NAME, "renamed").set(TableFields.LOCATION, "/workspace/Shop.Lakehouse/renamed");
        lake.source.set(SourceFields.NAME, "Shop").set(SourceFields.LOCATION, "/workspace/Shop.Lakehouse");
        Advice renamed = night();
        assertThat(renamed.resolved()).isEmpty();
        assertThat(renamed.findings().get(0).status().state()).isEqualTo(State.OPEN);
        assertThat(List.of(renamed, lake.advise()))
                .allMatch(advice -> advice.findings().get(0).id().equals(id));
    }

    @Test
    void aTableThatIsMadeAnewKeepsItsFindingAndACopyGetsItsOwn() {
        Row table = dead("fires", "a");
        String id = night().findings().get(0).id();
        table.set(TableFields.TABLE_ID, "b");
        dead("copy", "b");
        assertThat(night().findings())
                .extracting(finding -> finding.table() + " " + finding.status().state() + " "
                        + finding.id().equals(id))
                .containsExactly("copy NEW false", "fires OPEN true");
    }

    @Test
    void equalTablesOfTwoWorkspacesHaveDifferentIdsAndTheSameFormerId() {
        List<Finding> findings = new ArrayList<>();
        for (String workspace : List.of("/east", "/west")) {
            lake = new TestLake(folder);
            lake.source.set(SourceFields.LOCATION, workspace + "/Sales.Lakehouse");
            dead("fires", "a");
            findings.addAll(lake.advise().findings());
        }
        String formerKey = "[\"reclaimable-bytes\",\"OneLake lakehouse\",\"Sales\",[],\"fires\"]";
        assertThat(findings).extracting(Finding::id).hasSize(2).doesNotHaveDuplicates();
        assertThat(findings)
                .extracting(Finding::formerId)
                .containsOnly(UUID.nameUUIDFromBytes(formerKey.getBytes(StandardCharsets.UTF_8))
                        .toString());
    }

    @Test
    void anAcceptedFindingRanksLastHasNoSqlAndPassesTheGateUntilItsDay() {
        dead("fires", "a");
        lake.delta("small", files(60, MIB));
        String accept =
                "{'accept': [{'rule': 'reclaimable-bytes', 'table': 'Sales/fires', 'until': '2026-10-06', 'reason': 'Audit'}], 'tables': {'small': {'silence': %s}}}";
        assertThat(named(night(accept.formatted(false)).findings()))
                .containsExactly("small small-files", "fires reclaimable-bytes");

        Advice lastDay = night(accept.formatted(true));
        assertThat(lastDay.findings().get(0).status().describe()).isEqualTo("accepted until 2026-10-06: Audit");
        assertThat(lastDay.findings().get(0).sql()).isEmpty();
        assertThat(lastDay.hasFindingOf(Severity.LOW)).isFalse();

        Advice after = night(accept.formatted(true));
        assertThat(after.findings().get(0).status().describe()).isEqualTo("open since 2026-10-05");
        assertThat(after.findings().get(0).sql()).isNotEmpty();
        assertThat(after.hasFindingOf(Severity.LOW)).isTrue();
    }

    @Test
    void aLongerRetentionOrANewCloneSavesNothing() {
        Row kept = dead("kept", "a");
        Row cloned = dead("cloned", "b");
        night();
        kept.set(TableFields.RECLAIMABLE_SIZE, 0)
                .set(TableFields.PROPERTIES, Map.of("delta.deletedFileRetentionDuration", "90 days"));
        cloned.set(TableFields.RECLAIMABLE_SIZE, 0).set(TableFields.CLONED_SIZE, 10 * GIB);
        Advice advice = night();
        assertThat(named(advice.resolved())).containsExactly("kept reclaimable-bytes");
        assertThat(advice.resolved().get(0).status().measuredGain()).isNull();
        assertThat(advice.saved()).isEqualTo(Saving.NONE);
    }

    @Test
    void aFindingThatAnotherComesToCoverIsNotResolved() {
        lake.delta("fires", new TestLake.FileGroup(1, 900, MIB, 1, 0));
        night();
        Advice covered = night("{'sku': 'F2'}");
        assertThat(only(Rule.GUARDRAIL_FILES, covered).isNewAndSerious()).isTrue();
        assertThat(covered.resolved()).isEmpty();
        assertThat(only(Rule.SMALL_FILES, night()).status().since()).isEqualTo(NOW);
    }

    @ParameterizedTest
    @CsvSource({"false, false, 1, 0", "true, false, 0, 1", "false, true, 0, 0"})
    void aMissingTableIsResolvedOnlyIfItsPlaceWasListed(
            boolean isNotListed, boolean isExcluded, int resolved, int open) {
        lake.delta("Tables/old", files(1, GIB))
                .set(TableFields.STORED_SIZE, 12 * GIB)
                .set(TableFields.RECLAIMABLE_SIZE, 10 * GIB)
                .set(TableFields.LAST_WRITE_AT, 0);
        assertThat(night().findings()).hasSize(2);
        lake = new TestLake(folder);
        lake.folder("", 0);
        lake.folder("Tables", 0).set(FolderFields.IS_NOT_LISTED, isNotListed).set(FolderFields.IS_EXCLUDED, isExcluded);
        Advice advice = night();
        assertThat(advice.resolved()).hasSize(2 * resolved);
        assertThat(advice.findings()).hasSize(2 * open).allMatch(finding -> finding.tableId() == null);
        assertThat(advice.saved().size()).isEqualTo(12 * GIB * resolved);
    }

    @Test
    void theMemoryOfALaterNightIsNoHistory() {
        dead("fires", "a");
        assertThat(lake.advise("{}", lake.advise("{}", AdviceMemory.NONE, 5).memory(), 0)
                        .findings()
                        .get(0)
                        .status()
                        .since())
                .isEqualTo(NOW);
    }

    @Test
    void theMemoryDoesNotGrowWithTheNights() {
        Row table = dead("fires", "a").set(TableFields.STORED_SIZE, GIB);
        int[] sizes = new int[60];
        for (int night = 0; night < sizes.length; night++) {
            table.set(TableFields.FILE_COUNT, 100 + night).set(TableFields.STORED_SIZE, GIB + night * MIB);
            sizes[night] = Json.text(night().memory()).length();
        }
        assertThat(sizes[59]).isLessThan(sizes[2] + 20);
    }
}
