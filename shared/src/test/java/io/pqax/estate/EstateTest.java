package io.pqax.estate;

import static io.pqax.estate.TestNight.GIB;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.pqax.PqaxException;
import io.pqax.advice.AdviceSettings;
import io.pqax.advice.FindingStatus;
import io.pqax.format.fields.TableFields;
import io.pqax.report.EstatePage;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class EstateTest {
    private static final AdviceSettings TEAMS = AdviceSettings.parse("""
            {"teams": {"*apple*": "Orchard", "*trout*": "Fishery"}}""");

    @Test
    void failedSourceKeepsItsLastFiguresWithTheirDateButNothingNewAndNoSql() {
        NightSummary old = TestNight.of("Old", 1).with("A", "t", GIB, 0).after(null);
        NightSummary last =
                TestNight.of("Old", 2).with("A", "t", 2 * GIB, 5 * GIB).after(old);
        NightSummary fine = TestNight.of("Fine", 3).with("A", "t", GIB, 0).after(null);
        assertThat(last.findings().get(0).sql()).isNotEmpty();

        Estate estate =
                Estate.of(List.of(new EstateSource("o", "Old", "", last, "Denied.", null), EstateSource.of("f", fine)));

        JsonNode failed = estate.json().at("/workspaces/1");
        assertThat(estate.totals().storedSize()).isEqualTo(8 * GIB);
        assertThat(failed.get("collectedAt").asText()).startsWith("1970-01-03");
        assertThat(failed.get("failure").asText()).isEqualTo("Denied.");
        assertThat(estate.json().has("storedChange")).isFalse();
        assertThat(estate.findings()).isNotEmpty().allSatisfy(finding -> {
            assertThat(finding.status().state()).isEqualTo(FindingStatus.State.OPEN);
            assertThat(finding.sql()).isEmpty();
        });
    }

    @Test
    void sourceThatWasNeverCollectedIsUnknownAndMakesTheTotalALowerBound() {
        NightSummary fine = TestNight.of("Fine", 1).with("A", "t", GIB, 0).after(null);

        Estate estate = Estate.of(
                List.of(new EstateSource("n", "Never", "Orchard", null, "Denied.", null), EstateSource.of("f", fine)));

        assertThat(estate.totals().isAtLeast()).isTrue();
        assertThat(estate.json().at("/workspaces/1/totals").has("storedSize")).isFalse();
        assertThat(estate.teams()).containsExactly("Orchard", "unassigned");
        assertThat(estate.json().get("teams").findValuesAsText("isAtLeast")).containsExactly("true", "false");
        assertThat(estate.ofTeam("Orchard").totals().storedSize()).isNull();
        assertThat(estate.ofTeam("Orchard").json().toString()).contains("Never").doesNotContain("Fine", "Denied");
        assertThat(estate.ofTeam("unassigned").json().toString()).doesNotContain("Never");
    }

    @Test
    void nightsOfSourcesLineUpAndAMissedOneCarriesItsLastFigure() {
        NightSummary early = null;
        NightSummary late = null;
        for (int day = 1; day <= 3; day++) {
            early = day == 2
                    ? early
                    : TestNight.of("Early", day).with("A", "t", day, 0).after(early);
            late = TestNight.of("Late", day + 0.2).with("A", "t", 100L * day, 0).after(late);
        }

        JsonNode nights = of(requireNonNull(early), requireNonNull(late)).json().get("nights");

        assertThat(nights).extracting(night -> night.get("storedSize").asLong()).containsExactly(101L, 201L, 303L);
    }

    @Test
    void twoTargetsOfOneWorkspaceCountItOnce() {
        NightSummary narrow =
                TestNight.of("W", 1.1).with("A", "t", 10 * GIB, 5 * GIB).after(null);
        NightSummary wide = TestNight.of("W", 1)
                .with("A", "t", 9 * GIB, 5 * GIB)
                .with("B", "u", GIB, 0)
                .after(null);

        Estate overlapping = of(wide, narrow);

        assertThat(overlapping.totals().storedSize()).isEqualTo(16 * GIB);
        assertThat(overlapping.json().at("/nights/0/storedSize").asLong()).isEqualTo(16 * GIB);
        assertThat(overlapping.findings()).hasSize(1);
        assertThat(of(wide, wide).json().get("workspaces")).hasSize(1);
    }

    @Test
    void shortcutCountsAtItsTargetAndOnlyTheWholeEstateNamesTheOtherTeamsSide() {
        NightSummary target =
                TestNight.of("ws_north", 1).with("A", "apple", 10 * GIB, 0).after(null, TEAMS);
        TestNight night = TestNight.of("ws_south", 1);
        night.table("A", "trout", 10 * GIB, 0)
                .set(TableFields.IS_SHORTCUT, true)
                .set(TableFields.SHORTCUT_TARGET, TestNight.location("ws_north", "A", "apple"));

        Estate estate = of(target, night.after(null, TEAMS));

        assertThat(estate.totals().storedSize()).isEqualTo(10 * GIB);
        assertThat(estate.totals().liveSize()).isEqualTo(10 * GIB);
        assertThat(page(estate)).contains("The shortcut ws_south/A/trout", "\"ws_north/A/apple\"");
        assertThat(page(estate.ofTeam("Orchard"))).contains("of other teams").doesNotContain("trout", "ws_south");
        assertThat(page(estate.ofTeam("Fishery")))
                .contains("a table of another team")
                .doesNotContain("apple", "ws_north");
    }

    @Test
    void costsInTwoCurrenciesAreNotAdded() {
        AdviceSettings euros = AdviceSettings.parse("{\"prices\": {\"currency\": \"EUR\", \"hot\": 0.02}}");
        NightSummary one = TestNight.of("ws_north", 1).with("A", "t", GIB, 0).after(null);
        NightSummary other = TestNight.of("ws_south", 1).with("A", "t", GIB, 0).after(null, euros);

        assertThatThrownBy(() -> of(one, other))
                .isInstanceOf(PqaxException.class)
                .hasMessageContaining("EUR and USD");
    }

    @Test
    void teamsWhoseNamesDifferOnlyInCaseOrMarksGetSafeFilesOfTheirOwn() {
        assertThat(Stream.of("R&D", "r d", "../R/D", "研究", "開発", "con", "x".repeat(500))
                        .map(EstatePage::fileNameOf))
                .doesNotHaveDuplicates()
                .allMatch(name -> name.matches("([a-z0-9-]{1,40}-)?[0-9a-f]{8}\\.html"));
    }

    @Property(seed = "1", tries = 20)
    void teamsAddUpToTheWholeAndHoldNothingOfEachOther(@ForAll long seed) {
        Random random = new Random(seed);
        List<EstateSource> sources = new ArrayList<>();
        long stored = 0;
        for (String workspace : List.of("ws_north", "ws_south")) {
            NightSummary summary = null;
            for (int day = 1; day <= 3; day++) {
                TestNight night = TestNight.of(workspace, day);
                for (String name : List.of("apple", "trout", "stone")) {
                    long live = GIB + random.nextInt(1000);
                    long dead = random.nextInt(2) * 3 * GIB;
                    night.with(random.nextBoolean() ? "Shared" : "Of_" + name, name + random.nextInt(2), live, dead);
                    night.folder("Shared", "Files/" + name, day);
                    stored += day == 3 ? live + dead + day : 0;
                }
                summary = night.after(summary, TEAMS);
            }
            String failure = random.nextInt(3) == 0 ? "The item Of_trout and Of_apple were denied." : null;
            sources.add(new EstateSource(workspace, workspace, "", summary, failure, "apple-and-trout.html"));
        }
        Estate estate = Estate.of(sources);

        assertThat(estate.totals().storedSize()).isEqualTo(stored);
        assertThat(estate.teams()).containsExactly("Fishery", "Orchard", "unassigned");
        assertThat(estate.teams().stream()
                        .mapToLong(team ->
                                requireNonNull(estate.ofTeam(team).totals().storedSize()))
                        .sum())
                .isEqualTo(stored);
        assertThat(estate.teams().stream().flatMap(team -> estate.ofTeam(team).findings().stream()))
                .hasSameSizeAs(estate.findings());
        Estate orchard = estate.ofTeam("Orchard");
        assertThat(page(orchard) + orchard.json() + orchard.findingsJson().toText())
                .contains("apple")
                .doesNotContain("trout", "Fishery", "stone");
    }

    private static Estate of(NightSummary... summaries) {
        return Estate.of(Arrays.stream(summaries)
                .map(summary -> EstateSource.of(summary.workspace() + summary.collectedAt(), summary))
                .toList());
    }

    private static String page(Estate estate) {
        StringWriter out = new StringWriter();
        EstatePage.of(estate).write(out);
        return out.toString();
    }
}
