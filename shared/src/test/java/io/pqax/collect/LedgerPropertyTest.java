package io.pqax.collect;

import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.collect.TestRun.Result;
import io.pqax.format.Field;
import io.pqax.format.TableSchema;
import io.pqax.format.fields.IssueFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.own.FolderFields;
import io.pqax.storage.DfsServer;
import io.pqax.storage.LoopbackServer;
import io.pqax.storage.ReorderedListings;
import io.pqax.storage.ReorderedListings.Order;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every listed byte has one owner, whatever the tree and however its listing is paged, split and resumed. */
class LedgerPropertyTest {
    private static final int TREES = 200;

    @TempDir
    Path lake;

    @TempDir
    Path scratch;

    @Test
    void tablesAndFoldersAddUpToTheFilesOnDisk() throws IOException {
        try (DfsServer server = new DfsServer(lake)) {
            for (int seed = 0; seed < TREES; seed++) {
                Path tree = lake.resolve("tree" + seed);
                RandomTree.write(seed, tree);
                Random random = new Random(seed * 7919L);
                server.set("page", 1 + random.nextInt(12)).set("empty_pages", random.nextInt(8) == 0);
                boolean isWorkspace = seed % 2 == 0;
                Source served = isWorkspace
                        ? new Source.Workspace(server.endpoint(), "tree" + seed, List.of())
                        : new Source.Adls(server.endpoint() + "/tree" + seed);

                Result onDisk =
                        collect(isWorkspace ? new Source.Local(tree, List.of()) : new Source.Folder(tree), 1_000);
                Result listed = collect(served, seed % 3 == 0 ? 1 : 1_000);

                assertAddsUp(onDisk, tree, file -> true, seed);
                assertAddsUp(listed, tree, file -> true, seed);
                assertThat(listed.labels()).as("seed %d", seed).isEqualTo(onDisk.labels());
                assertThat(listed.values(FolderFields.SCHEMA, FolderFields.PATH))
                        .as("seed %d", seed)
                        .isEqualTo(onDisk.values(FolderFields.SCHEMA, FolderFields.PATH));
                // A test table's id is the name of its folder.
                assertThat(listed.text(List.of(FolderFields.SCHEMA, TableFields.SCHEMA)))
                        .as("seed %d", seed)
                        .noneMatch(line -> line.contains("SECRET") && !line.startsWith("tables.tableId"));
            }
        }
    }

    @Test
    void whatIsBehindAShortcutIsInNoTotal() throws IOException {
        try (DfsServer server = new DfsServer(lake).set("shortcuts", "/(far|a)$")) {
            for (int seed = 0; seed < TREES / 4; seed++) {
                Path tree = lake.resolve("tree" + seed);
                RandomTree.write(seed, tree);
                server.set("page", 1 + seed % 7).set("enters_shortcuts", seed % 4 > 0);

                Result result = collect(
                        new Source.Workspace(server.endpoint(), "tree" + seed, List.of()), 1 + seed % 2 * 1_000);

                assertAddsUp(result, tree, file -> !file.matches(".*/(far|a)/.*"), seed);
            }
        }
    }

    @Test
    void theOrderOfPagesAndEntriesChangesNothing() throws IOException {
        try (DfsServer server = new DfsServer(lake)) {
            ReorderedListings listings = new ReorderedListings(server);
            try (LoopbackServer reordering = new LoopbackServer(listings)) {
                for (int seed = 0; seed < TREES / 12; seed++) {
                    Path tree = lake.resolve("tree" + seed);
                    RandomTree.write(seed, tree);
                    boolean hasShortcuts = seed % 2 == 0;
                    server.set("shortcuts", hasShortcuts ? "/(far|a)$" : "");
                    Result inOnePage =
                            collect(new Source.Workspace(server.endpoint(), "tree" + seed, List.of()), 1_000);
                    assertAddsUp(inOnePage, tree, file -> !hasShortcuts || !file.matches(".*/(far|a)/.*"), seed);

                    for (Order order : Order.values()) {
                        listings.set(order, 3 + (seed * 7 + order.name().length()) % 30, seed);
                        Result reordered = collect(
                                new Source.Workspace(reordering.endpoint(), "tree" + seed, List.of()),
                                seed % 3 == 0 ? 1 : 1_000);

                        assertThat(ledgerOf(reordered))
                                .as("seed %d, %s", seed, order)
                                .isEqualTo(ledgerOf(inOnePage));
                    }
                }
            }
        }
    }

    private static List<List<?>> ledgerOf(Result result) {
        return List.of(
                result.labels(),
                result.values(TableFields.SCHEMA, TableFields.STORED_SIZE),
                result.values(TableFields.SCHEMA, TableFields.STORED_FILE_COUNT),
                result.values(IssueFields.SCHEMA, IssueFields.CODE),
                result.text(List.of(FolderFields.SCHEMA)));
    }

    private Result collect(Source source, int filesPerSlice) {
        TestRun run = new TestRun(scratch, source);
        CollectOptions usual = run.options;
        run.options = new CollectOptions(usual.depth(), usual.read(), false, 0, usual.selection(), filesPerSlice);
        return run.collect();
    }

    private static void assertAddsUp(Result result, Path tree, Predicate<String> counts, int seed) throws IOException {
        try (Stream<Path> all = Files.walk(tree)) {
            LongSummaryStatistics files = all.filter(Files::isRegularFile)
                    .filter(file -> counts.test(tree.relativize(file).toString().replace('\\', '/')))
                    .mapToLong(file -> file.toFile().length())
                    .summaryStatistics();
            assertThat(sum(result, TableFields.SCHEMA, TableFields.STORED_SIZE)
                            + sum(result, FolderFields.SCHEMA, FolderFields.STORED_SIZE))
                    .as("bytes of seed %d", seed)
                    .isEqualTo(files.getSum());
            assertThat(sum(result, TableFields.SCHEMA, TableFields.STORED_FILE_COUNT)
                            + sum(result, FolderFields.SCHEMA, FolderFields.FILE_COUNT))
                    .as("files of seed %d", seed)
                    .isEqualTo(files.getCount());
        }
    }

    private static long sum(Result result, TableSchema table, Field<Long> field) {
        return result.rows().rows(table).stream()
                .filter(row -> !table.equals(TableFields.SCHEMA) || row.get(TableFields.IS_SHORTCUT) == null)
                .mapToLong(row -> row.getLong(field))
                .sum();
    }
}
