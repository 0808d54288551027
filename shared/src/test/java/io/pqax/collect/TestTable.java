package io.pqax.collect;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pqax.storage.LocalStore;
import io.pqax.table.internal.parquet.LongColumns;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Writes a Delta table with the columns {@code a} and {@code b}, and the partition column {@code day} if asked. */
public final class TestTable {
    public static final long START = 1_700_000_000_000L;

    private static final Map<Integer, byte[]> FILES = new ConcurrentHashMap<>();

    private final LocalStore store;
    private final List<String> pending = new ArrayList<>();
    private int version;
    private int files;

    private TestTable(Path folder, String id, boolean isPartitioned) {
        this.store = new LocalStore(folder);
        String fields = Arrays.stream(isPartitioned ? new String[] {"a", "b", "day"} : new String[] {"a", "b"})
                .map(name -> "{\\'name\\':\\'" + name + "\\',\\'type\\':\\'long\\',\\'nullable\\':true}")
                .collect(Collectors.joining(","));
        action("{'protocol':{'minReaderVersion':1,'minWriterVersion':2}}");
        action("{'metaData':{'id':'" + id + "','schemaString':'{\\'type\\':\\'struct\\',\\'fields\\':[" + fields
                + "]}','partitionColumns':[" + (isPartitioned ? "'day'" : "") + "],"
                + "'configuration':{'delta.deletedFileRetentionDuration':'interval 1 hours'}}}");
    }

    public static TestTable create(Path folder) {
        return new TestTable(folder, folder.getFileName().toString(), false);
    }

    public static TestTable partitioned(Path folder) {
        return new TestTable(folder, folder.getFileName().toString(), true);
    }

    /** A committed table of one file with 3 rows. */
    public static TestTable simple(Path folder) {
        return create(folder).add("one.parquet", 3).commit();
    }

    public static byte[] parquet(int rows) {
        return FILES.computeIfAbsent(rows, unused -> LongColumns.file(rows, "a", "b"));
    }

    public TestTable add(String path, int rows) {
        return add(path, parquet(rows));
    }

    public TestTable add(String path, byte[] content) {
        store.put(path, content);
        return log(path, content.length);
    }

    /** Adds a file to the log alone. A folder {@code day=N} gives its partition. Each file is newer than the last. */
    public TestTable log(String path, long size) {
        String values = path.contains("day=") ? "'day':'" + path.replaceAll(".*day=([^/]*)/.*", "$1") + "'" : "";
        return action("{'add':{'path':'" + path + "','size':" + size + ",'modificationTime':" + (START + files++)
                + ",'partitionValues':{" + values + "}}}");
    }

    public TestTable remove(String path) {
        return action("{'remove':{'path':'" + path + "','deletionTimestamp':" + START + "}}");
    }

    public TestTable commit() {
        action("{'commitInfo':{'timestamp':" + (START + version) + ",'operation':'WRITE'}}");
        store.put(
                "_delta_log/%020d.json".formatted(version++),
                String.join("\n", pending).getBytes(UTF_8));
        pending.clear();
        return this;
    }

    public LocalStore store() {
        return store;
    }

    private TestTable action(String json) {
        pending.add(json.replace('\'', '"'));
        return this;
    }
}
