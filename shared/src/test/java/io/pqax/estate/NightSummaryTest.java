package io.pqax.estate;

import static io.pqax.estate.TestNight.DAY;
import static io.pqax.estate.TestNight.GIB;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.estate.internal.Holding;
import io.pqax.estate.internal.PastNight;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.own.FolderFields;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class NightSummaryTest {
    private final NightSummary first = TestNight.of("W", 1)
            .with("A", "orders", 10 * GIB, 4 * GIB)
            .with("B", "events", 50 * GIB, 0)
            .after(null);

    @Test
    void deniedItemIsNamedAndIsNoRemovalNorAnAdditionWhenItReturns() {
        NightSummary denied = TestNight.of("W", 2)
                .with("A", "orders", 11 * GIB, 4 * GIB)
                .withDeniedItem("B")
                .after(first);
        NightSummary back = TestNight.of("W", 3)
                .with("A", "orders", 11 * GIB, 4 * GIB)
                .with("B", "events", 60 * GIB, 0)
                .after(denied);

        assertThat(denied.totals().isAtLeast()).isTrue();
        assertThat(denied.totals().tables()).isEqualTo(1);
        assertThat(change(denied).totals().storedSize()).isEqualTo(GIB);
        assertThat(change(denied).tablesRemoved()).isZero();
        assertThat(change(denied).notCompared()).containsExactly("B", "B/events");
        assertThat(change(back).totals().storedSize()).isZero();
        assertThat(change(back).tablesAdded()).isZero();
        assertThat(holding(back, "events").movement().history()).containsExactly(50 * GIB, null, 60 * GIB);
    }

    @Test
    void oneItemDeniedYesterdayAndAnotherTodayHideNoRealRemoval() {
        NightSummary before = TestNight.of("W", 1)
                .withDeniedItem("A")
                .with("B", "events", 50 * GIB, 0)
                .with("C", "dropped", 7 * GIB, 0)
                .after(null);
        TestNight tonight = TestNight.of("W", 2).with("A", "orders", GIB, 0).withDeniedItem("B");
        tonight.root("C");

        Change change = change(tonight.after(before));

        assertThat(change.totals().storedSize()).isEqualTo(-7 * GIB);
        assertThat(change.tablesAdded()).isZero();
        assertThat(change.tablesRemoved()).isEqualTo(1);
    }

    @Test
    void deniedTableIsNoChangeEvenUnderAMaskThatItsIdWouldGive() {
        NightSummary before =
                TestNight.of("W", 1).with("A", "tenant=#1a2b.orders", GIB, 0).after(null);

        Change change = change(
                TestNight.of("W", 2).withDeniedTable("A", "tenant=#0.orders").after(before));

        assertThat(change.tablesRemoved() + change.tablesAdded() + change.tablesChanged())
                .isZero();
        assertThat(change.notCompared()).containsExactly("A/tenant=#0.orders");
    }

    @Test
    void renamedTableAndItemKeepTheirHistory() {
        TestNight tonight = TestNight.of("W", 2).with("A", "orders", 10 * GIB, 4 * GIB);
        tonight.table("Renamed", "clicks", 51 * GIB, 0).set(TableFields.TABLE_ID, "W-events");

        NightSummary summary = tonight.after(first);

        assertThat(change(summary).totals().storedSize()).isEqualTo(GIB);
        assertThat(change(summary).tablesChanged()).isEqualTo(1);
        assertThat(holding(summary, "clicks").movement().history()).containsExactly(50 * GIB, 51 * GIB);
        assertThat(summary.nights().get(0).points())
                .extracting(PastNight.Point::item)
                .containsExactlyInAnyOrder("A", "Renamed");
    }

    @Test
    void folderThatOnlyGainsARowOfItsOwnIsNoGrowthButOneTooLargeForTheRemainderIs() {
        TestNight before = TestNight.of("W", 1);
        before.folder("A", "Files", 10 * GIB).set(FolderFields.SMALL_FOLDER_COUNT, 5);
        TestNight tonight = TestNight.of("W", 2);
        tonight.folder("A", "Files", 6 * GIB).set(FolderFields.SMALL_FOLDER_COUNT, 4);
        tonight.folder("A", "Files/surfaced", 4 * GIB);
        tonight.folder("A", "Files/new", 90 * GIB);

        NightSummary summary = tonight.after(before.after(null));

        assertThat(holding(summary, "Files").movement().change()).isZero();
        assertThat(holding(summary, "Files/surfaced").movement().change()).isNull();
        assertThat(holding(summary, "Files/new").movement().change()).isEqualTo(90 * GIB);
        assertThat(change(summary).totals().storedSize()).isEqualTo(90 * GIB);
    }

    @Test
    void excludedFolderIsNeitherASavingNorUnknown() {
        TestNight tonight = TestNight.of("W", 2).with("A", "orders", 10 * GIB, 4 * GIB);
        tonight.root("B").set(FolderFields.IS_EXCLUDED, true);

        NightSummary summary = tonight.after(first);

        assertThat(change(summary).totals().storedSize()).isZero();
        assertThat(summary.totals().isAtLeast()).isFalse();
    }

    @Test
    void firstLedgerAfterAnUpgradeIsNoGrowth() {
        NightSummary old =
                TestNight.withoutLedger("W", 1).with("A", "orders", 10 * GIB, 0).after(null);
        TestNight tonight = TestNight.of("W", 2).with("A", "orders", 11 * GIB, 0);
        tonight.folder("A", "Files", 500 * GIB);

        NightSummary summary = tonight.after(old);

        assertThat(old.totals().isAtLeast()).isTrue();
        assertThat(summary.nights())
                .extracting(night -> night.points().get(0).isPartial())
                .containsExactly(true, false);
        assertThat(summary.totals().storedSize()).isEqualTo(511 * GIB);
        assertThat(change(summary).totals().storedSize()).isEqualTo(GIB);
    }

    @Test
    void historyIsBounded() {
        NightSummary summary = first;
        for (int day = 2; day <= 95; day++) {
            summary = TestNight.of("W", day).with("A", "orders", day, 0).after(summary);
        }

        assertThat(summary.nights())
                .hasSize(90)
                .first()
                .extracting(PastNight::at)
                .isEqualTo(6 * DAY);
        assertThat(holding(summary, "orders").movement().history())
                .hasSize(30)
                .startsWith(66L)
                .endsWith(95L);
    }

    @Test
    void everyCutOrFlippedByteReadsAsAbsentOrUnharmed() {
        byte[] bytes = bytesOf(first);

        assertThat(NightSummary.read(new ByteArrayInputStream(bytes))).contains(first);
        for (int index = 0; index < bytes.length; index++) {
            byte[] flipped = bytes.clone();
            flipped[index] ^= 0x10;
            assertThat(NightSummary.read(new ByteArrayInputStream(flipped)).orElse(first))
                    .isEqualTo(first);
            assertThat(NightSummary.read(new ByteArrayInputStream(Arrays.copyOf(bytes, index))))
                    .isEmpty();
        }
    }

    @Property(seed = "1", tries = 40)
    void changesOfTablesAndFoldersAddUpToTheChangeOfTheTotal(@ForAll long seed) {
        Random random = new Random(seed);
        NightSummary before = null;
        long storedBefore = 0;
        for (int day = 1; day <= 4; day++) {
            TestNight night = TestNight.of("W", day);
            long stored = 0;
            for (String item : new String[] {"A", "B"}) {
                night.root(item).set(FolderFields.SMALL_FOLDER_COUNT, random.nextInt(2));
                for (String name : new String[] {"x", "x/y", "x/y/z", "w"}) {
                    long folder = random.nextInt(3) * (long) random.nextInt(1000);
                    long table = random.nextInt(3) * (long) random.nextInt(1000);
                    if (folder > 0) {
                        night.folder(item, name, folder).set(FolderFields.SMALL_FOLDER_COUNT, random.nextInt(2));
                    }
                    if (table > 0) {
                        night.table(item, name, table, 0).set(TableFields.TABLE_ID, "id" + random.nextInt(6));
                    }
                    stored += folder + table;
                }
            }
            NightSummary summary = NightSummary.read(new ByteArrayInputStream(bytesOf(night.after(before))))
                    .orElseThrow();

            assertThat(summary.totals().storedSize()).isEqualTo(stored);
            if (before != null) {
                assertThat(change(summary).totals().storedSize()).isEqualTo(stored - storedBefore);
                assertThat(Stream.concat(summary.inventory().holdings().stream(), summary.inventory().gone().stream())
                                .mapToLong(each -> Objects.requireNonNullElse(
                                        each.movement().change(), 0L))
                                .sum())
                        .isEqualTo(stored - storedBefore);
            }
            before = summary;
            storedBefore = stored;
        }
    }

    private static byte[] bytesOf(NightSummary summary) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        summary.write(out);
        return out.toByteArray();
    }

    private static Change change(NightSummary summary) {
        return requireNonNull(summary.change());
    }

    private static Holding holding(NightSummary summary, String name) {
        return summary.inventory().holdings().stream()
                .filter(holding -> holding.name().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
