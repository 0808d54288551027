package io.pqax.measure;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.pqax.format.CollectionInfo;
import io.pqax.format.Row;
import io.pqax.format.RowSet;
import io.pqax.format.fields.SourceFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.own.FolderFields;
import io.pqax.internal.Input;
import io.pqax.internal.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class UsageTest {
    private static final long GB = 1L << 30;
    private static final CollectionInfo COLLECTION =
            new CollectionInfo(null, null, null, null, 0L, 0L, 2L, null, null, null, null);

    private final RowSet summary = new RowSet();

    private long item(String name, String kind) {
        return summary.add(SourceFields.SCHEMA)
                .set(SourceFields.WORKSPACE, "Shop")
                .set(SourceFields.KIND, kind)
                .set(SourceFields.NAME, name)
                .set(SourceFields.LOCATION, "abfss://Shop@onelake/" + name)
                .id();
    }

    private long lakehouse(String name) {
        long item = item(name, "OneLake lakehouse");
        folder(item, "", 0);
        return item;
    }

    private Row folder(long item, String path, long size) {
        return summary.add(FolderFields.SCHEMA)
                .set(FolderFields.SOURCE, item)
                .set(FolderFields.PATH, path)
                .set(FolderFields.STORED_SIZE, size);
    }

    private Row unlistedTable(long item, String name) {
        return summary.add(TableFields.SCHEMA)
                .set(TableFields.SOURCE, item)
                .set(TableFields.NAME, name)
                .set(TableFields.FORMAT, "Delta");
    }

    private Row table(long item, String name, long live, long dead) {
        return unlistedTable(item, name)
                .set(TableFields.FILE_COUNT, 1)
                .set(TableFields.FILE_SIZE, live)
                .set(TableFields.STORED_SIZE, live + dead)
                .set(TableFields.STORED_LIVE_SIZE, live)
                .set(TableFields.RECLAIMABLE_SIZE, dead);
    }

    private Measures measures() {
        return Measures.ofSummary(summary, COLLECTION);
    }

    private UsageTotal total() {
        return Usage.of(measures()).total();
    }

    @Test
    void onlyWhatTheUserCanDeleteIsReclaimableAndAShortcutStoresNothing() {
        long sales = lakehouse("Sales");
        table(sales, "own", 1, 2 * GB);
        table(sales, "link", 10, 3 * GB).set(TableFields.IS_SHORTCUT, true);
        table(item("Finance", "OneLake warehouse"), "managed", 100, 5 * GB);

        assertThat(total().reclaimableSize()).isEqualTo(2 * GB);
        assertThat(total().withheld()).isEqualTo(5 * GB);
        assertThat(total().storedSize()).isEqualTo(7 * GB + 101);
        assertThat(total().isAtLeast()).isFalse();
    }

    @Test
    void whatWasNotListedIsNamedAndMakesOnlyTheTotalsAboveItLowerBounds() {
        long sales = lakehouse("Sales");
        folder(sales, "Files", 5);
        folder(sales, "Files/secret", 0).set(FolderFields.IS_NOT_LISTED, true);
        folder(sales, "Files/open", 7);
        folder(sales, "Files/skipped", 0).set(FolderFields.IS_EXCLUDED, true);
        unlistedTable(sales, "denied");
        table(lakehouse("Whole"), "t", 1, 0);

        assertThat(Usage.of(measures()).nodes())
                .filteredOn(node -> node.total().isAtLeast())
                .extracting(Usage::name)
                .containsExactlyInAnyOrder("Shop", "Sales", "Files", "Files/secret", "denied");
        JsonNode json = json(
                new UsageListing(UsageListing.Grouping.FOLDER).add("a", measures(), Prices.DEFAULT, Teams.NONE), 99);
        assertThat(json.get("notListed"))
                .extracting(JsonNode::asText)
                .containsExactlyInAnyOrder("Shop/Sales/Files/secret", "Shop/Sales/denied");
        assertThat(json.get("excluded")).extracting(JsonNode::asText).containsExactly("Shop/Sales/Files/skipped");
        assertThat(json.at("/children/0/children/0/children/1/name").asText()).isEqualTo("denied");
        assertThat(json.at("/children/0/children/0/children/1/storedSize").isNull())
                .isTrue();
    }

    @Test
    void aFootprintWithoutALedgerGivesItsTablesAsALowerBound() {
        unlistedTable(item("Sales", "OneLake lakehouse"), "t")
                .set(TableFields.FILE_SIZE, 100)
                .set(TableFields.METADATA_SIZE, 20)
                .set(TableFields.UNREFERENCED_FILE_SIZE, 3);

        assertThat(total().classes()).contains(entry("live", 100L), entry("log", 20L), entry("unclassified", 3L));
        assertThat(total().isAtLeast()).isTrue();
        assertThat(total().reclaimableSize()).isNull();
    }

    @Test
    void theCostGoesByTierAndIncludesSoftDeletedBytes() {
        long sales = lakehouse("Sales");
        folder(sales, "Files", 100 * GB).set(FolderFields.COOL_SIZE, 40 * GB).set(FolderFields.ARCHIVE_SIZE, 10 * GB);
        table(sales, "t", 10 * GB, 0).set(TableFields.SOFT_DELETED_SIZE, 5 * GB);

        UsageTotal total = Usage.of(measures(), new Prices("EUR", "", 1000, 100, 10, 1), Teams.NONE)
                .total();

        assertThat(total.monthlyCost()).isCloseTo(50_000 + 4000 + 10 + 15_000, within(1e-6));
        assertThat(total.storedSize()).isEqualTo(110 * GB);
        assertThat(total.softDeletedSize()).isEqualTo(5 * GB);
    }

    @Test
    void twoFootprintsOfOneSourceCountOnce() {
        table(lakehouse("Sales"), "t", 9, 0);

        JsonNode json = json(
                new UsageListing(UsageListing.Grouping.ITEM)
                        .add("new", measures(), Prices.DEFAULT, Teams.NONE)
                        .add("old", measures(), Prices.DEFAULT, Teams.NONE),
                9);

        assertThat(json.get("storedSize").asLong()).isEqualTo(9);
        assertThat(json.at("/notes/0").asText()).startsWith("old is left out");
    }

    @Property(seed = "1", tries = 60)
    void classesChildrenAndTeamsAddUpHoweverTheTreeIsCut(@ForAll long seed, @ForAll UsageListing.Grouping grouping) {
        UsageTest lake = new UsageTest();
        Random random = new Random(seed);
        long stored = 0;
        for (String name : List.of("a", "b", "c")) {
            long item = lake.lakehouse(name);
            List<String> paths = new ArrayList<>(List.of("Files"));
            for (int index = 0; index < 12; index++) {
                int[] sizes = random.ints(3, 0, 1000).toArray();
                paths.add(paths.get(random.nextInt(paths.size())) + "/f" + index);
                lake.folder(item, paths.get(index + 1), sizes[0]);
                lake.table(item, "t" + index, sizes[1], sizes[2]);
                stored += IntStream.of(sizes).sum();
            }
        }
        Teams teams = Teams.parse(Input.parse("teams", "{\"a\": \"A\", \"t1*\": \"T\", \"b/Files/f0\": \"F\"}"));

        JsonNode json = json(
                new UsageListing(grouping).add("x", lake.measures(), Prices.DEFAULT, teams), 1 + random.nextInt(9));

        assertThat(json.get("storedSize").asLong()).isEqualTo(stored);
        assertAddsUp(json);
    }

    private static void assertAddsUp(JsonNode node) {
        long stored = node.get("storedSize").asLong();
        assertThat(node.get("classes").valueStream().mapToLong(JsonNode::asLong).sum())
                .isEqualTo(stored);
        if (!node.get("children").isEmpty()) {
            long below = node.get("children")
                    .valueStream()
                    .mapToLong(child -> child.get("storedSize").asLong())
                    .sum();
            assertThat(node.path("ownSize").asLong() + below).isEqualTo(stored);
            node.get("children").forEach(UsageTest::assertAddsUp);
        }
    }

    private static JsonNode json(UsageListing listing, int top) {
        return Json.read(listing.json(top).toText(), JsonNode.class);
    }
}
