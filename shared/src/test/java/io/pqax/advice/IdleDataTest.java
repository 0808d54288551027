package io.pqax.advice;

import static io.pqax.advice.TestLake.DAY;
import static io.pqax.advice.TestLake.GIB;
import static io.pqax.advice.TestLake.NOW;
import static io.pqax.advice.TestLake.files;
import static io.pqax.advice.TestLake.named;
import static io.pqax.advice.TestLake.only;
import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.format.Row;
import io.pqax.format.fields.SourceFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.format.fields.own.FolderFields;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IdleDataTest {
    private final Path folder;
    private final TestLake lake;

    IdleDataTest(@TempDir Path folder) {
        this.folder = folder;
        lake = new TestLake(folder);
    }

    private static Row stored(TestLake lake, String name, long size, int idleDays) {
        return lake.delta(name, files(1, size))
                .set(TableFields.STORED_SIZE, size)
                .set(TableFields.LAST_WRITE_AT, NOW - idleDays * DAY);
    }

    @Test
    void aGibibyteThatWasNotWrittenForHalfAYearIsAbandoned() {
        stored(lake, "fires", GIB, 180);
        stored(lake, "recent", GIB, 179);
        stored(lake, "small", GIB - 1, 400);
        stored(lake, "shortcut", GIB, 400).set(TableFields.IS_SHORTCUT, true);
        Finding finding = only(Rule.ABANDONED_TABLE, lake.advise());
        assertThat(finding.evidence()).contains("180 days", "Reads are not seen");
        assertThat(finding.gain()).isEqualTo(new Gain(GIB, Gain.Unit.BYTES, false));
        assertThat(finding.sql()).isEmpty();
    }

    @Test
    void aCopyIsOneFindingThoughItIsAbandonedTooAndAShortcutIsNoCopy() {
        stored(lake, "the original", GIB, 1).set(TableFields.TABLE_ID, "a");
        stored(lake, "fires", GIB, 300).set(TableFields.TABLE_ID, "a");
        stored(lake, "link", GIB, 0).set(TableFields.TABLE_ID, "a").set(TableFields.IS_SHORTCUT, true);
        assertThat(lake.advise().findings()).hasSize(1);
        Finding finding = only(Rule.COPIED_TABLE, lake.advise());
        assertThat(finding.evidence()).contains("Sales/the original");
        assertThat(finding.covers()).containsExactly(Rule.ABANDONED_TABLE);
        assertThat(finding.sql()).isEmpty();
    }

    @Test
    void aCopyInAnotherSourceIsReportedOnceAndATableThatTwoSourcesSeeIsNone() {
        TestLake other = new TestLake(folder);
        other.source.set(SourceFields.NAME, "Backup").set(SourceFields.LOCATION, "/backup");
        stored(lake, "orders", GIB, 1).set(TableFields.TABLE_ID, "a");
        stored(other, "fires", GIB, 2).set(TableFields.TABLE_ID, "a");
        only(Rule.COPIED_TABLE, other.advise("{}", AdviceMemory.NONE, 0, lake.links()));
        assertThat(lake.advise("{}", AdviceMemory.NONE, 0, other.links(), lake.links())
                        .findings())
                .isEmpty();
    }

    @Test
    void aCopyIsNotResolvedBecauseItsOriginalCannotBeRead() {
        Row original = stored(lake, "the original", GIB, 1).set(TableFields.TABLE_ID, "a");
        stored(lake, "fires", GIB, 2).set(TableFields.TABLE_ID, "a");
        AdviceMemory memory = lake.advise().memory();
        lake.issue(original.set(TableFields.TABLE_ID, null), IssueCode.ACCESS_DENIED);
        assertThat(lake.advise("{}", memory, 1).resolved()).isEmpty();
    }

    @Test
    void dataWithoutALogUnderTablesIsLeftOverAndNamedByItsTopFolder() {
        for (String path : List.of(
                "", "Tables", "Tables/dbo", "Files", "Files/landing", "Tables/dbo/dropped", "Tables/dbo/dropped/#")) {
            lake.folder(path, GIB);
        }
        lake.folder("Tables/dbo/small", GIB - 1);
        stored(lake, "Tables/dbo/orders", GIB, 1);
        stored(lake, "Tables/dbo/parquet", GIB, 1).set(TableFields.FORMAT, "Parquet");
        stored(lake, "Files/parquet", GIB, 1).set(TableFields.FORMAT, "Parquet");
        lake.issue(stored(lake, "Tables/dbo/logless", GIB, 1), IssueCode.DELTA_LOG_MISSING);
        List<Finding> findings = lake.advise().findings();
        assertThat(named(findings))
                .containsExactly(
                        "Tables/dbo/dropped leftover-folder",
                        "Tables/dbo/logless leftover-folder",
                        "Tables/dbo/parquet leftover-folder");
        assertThat(findings.get(0).gain()).isEqualTo(new Gain(2 * GIB, Gain.Unit.BYTES, false));
        assertThat(findings).allMatch(finding -> finding.sql().isEmpty());
    }

    @Test
    void growthIsFastOnlyAgainstItsOwnHistoryAndIsNamedWhereItHappened() {
        Row steady = stored(lake, "steady", GIB, 0);
        Row sudden = stored(lake, "sudden", GIB, 0);
        lake.folder("", 0);
        lake.folder("Files", 0);
        Row landing = lake.folder("Files/landing", 0);
        Advice advice = lake.advise();
        for (int day = 1; day <= 3; day++) {
            assertThat(advice.findings()).isEmpty();
            steady.set(TableFields.STORED_SIZE, day * 50 * GIB);
            sudden.set(TableFields.STORED_SIZE, day < 3 ? GIB : 3 * GIB);
            landing.set(FolderFields.STORED_SIZE, day < 3 ? day * GIB : 200 * GIB);
            advice = lake.advise("{}", advice.memory(), day);
        }
        assertThat(named(advice.findings())).containsExactly("Files/landing fast-growth", "sudden fast-growth");
        assertThat(advice.findings().get(0).evidence()).contains("by 198 GB", "1.00 GB a day");
        assertThat(advice.findings()).allMatch(finding -> finding.sql().isEmpty() && finding.monthlySaving() == null);
    }
}
