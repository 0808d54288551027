package io.pqax.job;

import io.pqax.collect.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;

/** Small workspaces for the job's tests, in both hosts. */
public final class Lakes {
    /** Under these settings, the dead file of {@link #withDeadFile} gets a VACUUM, and {@link #overGuardrail} is critical. */
    public static final String SETTINGS = """
            {"sku": "F2", "directLake": ["wide*"], "thresholds": {"reclaimableSize": 1},
             "teams": {"North": "Ops <!channel>", "South": "Finance"}}""";

    private Lakes() {}

    public static Path table(Path workspace, String name) {
        return workspace.resolve("Gold.Lakehouse/Tables").resolve(name);
    }

    public static TestTable withDeadFile(Path workspace, String name) throws IOException {
        TestTable table =
                TestTable.create(table(workspace, name)).add("old.parquet", 300).commit();
        table.remove("old.parquet").add("new.parquet", 3).commit();
        Path first = table.store().path("_delta_log/00000000000000000000.json");
        Files.writeString(first, Files.readString(first).replace("interval 1 hours", "interval 7 days"));
        Files.setLastModifiedTime(table.store().path("old.parquet"), FileTime.fromMillis(TestTable.START));
        return table;
    }

    /** A shallow clone that still reads the dead file of {@link #withDeadFile}. */
    public static void cloneOf(TestTable source, Path workspace, String name) throws IOException {
        Path needed = source.store().path("old.parquet");
        TestTable.create(table(workspace, name))
                .log(needed.toUri().toString(), Files.size(needed))
                .commit();
    }

    /** One file more than Direct Lake takes on the smallest capacity. */
    public static void overGuardrail(Path workspace, String name) {
        TestTable table = TestTable.create(table(workspace, name));
        for (int file = 0; file <= 1000; file++) {
            table.add(file + ".parquet", 1);
        }
        table.commit();
    }
}
