package io.pqax.estate;

import io.pqax.advice.AdviceSettings;
import io.pqax.format.CollectionInfo;
import io.pqax.format.Depth;
import io.pqax.format.FootprintReader;
import io.pqax.format.FootprintWriter;
import io.pqax.format.Row;
import io.pqax.format.RowSet;
import io.pqax.format.fields.IssueFields;
import io.pqax.format.fields.SourceFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.format.fields.own.FolderFields;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The footprint of one workspace on one night, written row by row. */
public final class TestNight {
    public static final long GIB = 1L << 30;
    public static final long DAY = 86_400_000;

    private final String workspace;
    private final long time;
    private final boolean hasLedger;
    private final RowSet summary = new RowSet();
    private final Map<String, Row> items = new HashMap<>();
    private final Map<String, Row> roots = new HashMap<>();

    private TestNight(String workspace, long time, boolean hasLedger) {
        this.workspace = workspace;
        this.time = time;
        this.hasLedger = hasLedger;
    }

    public static TestNight of(String workspace, double day) {
        return new TestNight(workspace, (long) (day * DAY), true);
    }

    /** As the first release wrote it. */
    static TestNight withoutLedger(String workspace, double day) {
        return new TestNight(workspace, (long) (day * DAY), false);
    }

    static String location(String workspace, String item, String table) {
        return "abfss://" + workspace + "@onelake.dfs.fabric.microsoft.com/" + item + ".Lakehouse"
                + (table.isEmpty() ? "" : "/Tables/" + table);
    }

    public TestNight with(String item, String name, long live, long dead) {
        table(item, name, live, dead);
        return this;
    }

    /** A Delta table whose id follows from its workspace and name, with all the proof that a VACUUM needs. */
    Row table(String item, String name, long live, long dead) {
        Row table = unread(item, name)
                .set(TableFields.TABLE_ID, workspace + "-" + name)
                .set(TableFields.FILE_COUNT, 1)
                .set(TableFields.FILE_SIZE, live)
                .set(TableFields.RETENTION_CUTOFF, 0)
                .set(TableFields.UNREFERENCED_FILE_SIZE, dead)
                .set(TableFields.RECLAIMABLE_SIZE, dead)
                .set(TableFields.IS_GENERATED_VIEW, false)
                .set(TableFields.FOREIGN_FILE_COUNT, 0)
                .set(TableFields.NEEDED_FILE_COUNT, 0);
        return hasLedger
                ? table.set(TableFields.STORED_SIZE, live + dead).set(TableFields.STORED_LIVE_SIZE, live)
                : table;
    }

    TestNight withDeniedTable(String item, String name) {
        long table = unread(item, name).id();
        denial().set(IssueFields.TABLE, table);
        return this;
    }

    TestNight withDeniedItem(String item) {
        root(item).set(FolderFields.IS_NOT_LISTED, true);
        denial().set(IssueFields.PATH, item + "/");
        return this;
    }

    public TestNight withFolder(String item, String path, long size) {
        folder(item, path, size);
        return this;
    }

    Row folder(String item, String path, long size) {
        long source = item(item).id();
        return summary.add(FolderFields.SCHEMA)
                .set(FolderFields.SOURCE, source)
                .set(FolderFields.PATH, path)
                .set(FolderFields.STORED_SIZE, size);
    }

    Row root(String item) {
        item(item);
        return Objects.requireNonNull(roots.get(item));
    }

    public Path write(Path file) {
        try (FootprintWriter writer = new FootprintWriter(file)) {
            writer.finish(
                    new CollectionInfo(null, null, null, null, time, time, 2L, false, false, null, null), summary);
        }
        return file;
    }

    public NightSummary after(@Nullable NightSummary before) {
        return after(before, AdviceSettings.DEFAULT);
    }

    public NightSummary after(@Nullable NightSummary before, AdviceSettings settings) {
        try {
            Path file = Files.createTempFile("night", ".pqax");
            try (FootprintReader footprint = FootprintReader.open(write(file))) {
                return NightSummary.after(before, footprint, settings);
            } finally {
                Files.delete(file);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private Row unread(String item, String name) {
        long source = item(item).id();
        return summary.add(TableFields.SCHEMA)
                .set(TableFields.SOURCE, source)
                .set(TableFields.NAME, name)
                .set(TableFields.LOCATION, location(workspace, item, name))
                .set(TableFields.FORMAT, "Delta")
                .set(TableFields.DETAIL_DEPTH, Depth.SUMMARY.label());
    }

    private Row denial() {
        return summary.add(IssueFields.SCHEMA)
                .set(IssueFields.CODE, IssueCode.ACCESS_DENIED.label())
                .set(IssueFields.MESSAGE, "Access was denied.");
    }

    private Row item(String name) {
        Row item = items.get(name);
        if (item == null) {
            item = summary.add(SourceFields.SCHEMA)
                    .set(SourceFields.KIND, "OneLake lakehouse")
                    .set(SourceFields.NAME, name)
                    .set(SourceFields.LOCATION, location(workspace, name, ""));
            items.put(name, item);
            if (hasLedger) {
                roots.put(name, folder(name, "", 0));
            }
        }
        return item;
    }
}
