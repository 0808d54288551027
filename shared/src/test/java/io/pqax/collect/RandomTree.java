package io.pqax.collect;

import io.pqax.storage.LocalStore;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;

/** A workspace of random folders, tables, datasets and loose files. Every value and file name holds "SECRET". */
public final class RandomTree {
    /** Some differ only after a common start, by a character that sorts before the slash. */
    private static final List<String> FOLDERS = List.of(
            "a",
            "a-b",
            "a.b",
            "a b",
            "B",
            "dbo",
            "é+&%20",
            "_x",
            ".x",
            "_temporary",
            "metadata",
            "far",
            "Tables",
            "Files",
            "day=SECRET1",
            "day=SECRET2",
            "2031",
            "2031-05-30",
            "17");

    private static final List<String> SUFFIXES = List.of(".csv", ".json.gz", ".bin", ".dat", "");

    private final Random random;
    private final Path workspace;
    private final LocalStore store;

    private RandomTree(long seed, Path workspace) {
        this.random = new Random(seed * 0x9E3779B97F4A7C15L);
        this.workspace = workspace;
        this.store = new LocalStore(workspace);
    }

    /** {@code FOLDER COUNT} writes the trees of the first seeds, each into a folder {@code tree<seed>}. */
    public static void main(String[] arguments) {
        for (int seed = 0; seed < Integer.parseInt(arguments[1]); seed++) {
            write(seed, Path.of(arguments[0], "tree" + seed));
        }
    }

    static void write(long seed, Path workspace) {
        RandomTree tree = new RandomTree(seed, workspace);
        tree.store.put("A.Lakehouse/Files/SECRET.txt", new byte[1]);
        for (String top :
                List.of("A.Lakehouse/Tables", "A.Lakehouse/Files", "W.Warehouse/Tables", "N.Notebook", "misc")) {
            if (tree.random.nextInt(4) > 0) {
                tree.fill(top, 0);
            }
        }
    }

    private void fill(String folder, int depth) {
        int kind = depth == 0 ? 9 : random.nextInt(10);
        if (kind == 0) {
            TestTable.create(workspace.resolve(folder))
                    .add("old.parquet", 2)
                    .commit()
                    .remove("old.parquet")
                    .add("k=SECRET/new.parquet", 3)
                    .commit();
        } else if (kind < 3) {
            store.put(folder + "/" + (random.nextBoolean() ? "part-0.parquet" : "000000_0"), TestTable.parquet(3));
        }
        for (int file = kind < 3 ? random.nextInt(2) : random.nextInt(6); file > 0; file--) {
            // The footprint may name a table's own files, so only one that cannot be taken for data has a secret name.
            String suffix = pick(SUFFIXES);
            store.put(
                    folder + "/" + (suffix.equals(".bin") ? "SECRET" : "file") + file + suffix,
                    new byte[random.nextInt(50)]);
        }
        for (int subfolder = random.nextInt(Math.max(1, 5 - depth)); subfolder > 0; subfolder--) {
            fill(folder + "/" + pick(FOLDERS), depth + 1);
        }
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
