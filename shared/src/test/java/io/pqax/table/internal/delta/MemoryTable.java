package io.pqax.table.internal.delta;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pqax.format.fields.labels.IssueCode;
import io.pqax.internal.Workers;
import io.pqax.storage.Entry;
import io.pqax.storage.StorageException;
import io.pqax.storage.StorageException.Reason;
import io.pqax.storage.Store;
import io.pqax.table.ReadOptions;
import io.pqax.table.internal.DataFile;
import io.pqax.table.internal.Issue;
import io.pqax.table.internal.Listing;
import io.pqax.table.internal.ParseCache;
import io.pqax.table.internal.Snapshot;
import io.pqax.table.internal.TableFormats;
import io.pqax.table.internal.TableFormats.Unmarked;
import io.pqax.table.internal.TableScan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** A table's folder in memory, which notes every request. */
public final class MemoryTable implements Store {
    static final String LOCATION = "abfss://lake@account.dfs.core.windows.net/sales";

    private final String location;
    private final Map<String, byte[]> contents = new HashMap<>();
    private final Map<String, Entry> entries = new HashMap<>();
    private final Map<String, Reason> failures = new HashMap<>();
    private final List<String> requests = new ArrayList<>();
    private long bytesRead;
    private long writes;
    private long now = TestLog.NOW;

    public MemoryTable() {
        this(LOCATION);
    }

    MemoryTable(String location) {
        this.location = location;
    }

    static String logFile(long version, String suffix) {
        return "_delta_log/%020d.%s".formatted(version, suffix);
    }

    static List<String> livePaths(Snapshot snapshot) {
        return Objects.requireNonNull(snapshot.files()).stream()
                .map(DataFile::path)
                .toList();
    }

    static List<IssueCode> issues(Snapshot snapshot) {
        return snapshot.issues().stream().map(Issue::code).toList();
    }

    MemoryTable put(String path, byte[] content, long modifiedAt) {
        contents.put(path, content);
        entries.put(path, new Entry(path, Entry.Kind.FILE, content.length, modifiedAt, ++writes));
        return this;
    }

    public MemoryTable put(String path, byte[] content) {
        return put(path, content, TestLog.OLD);
    }

    MemoryTable text(String path, String... lines) {
        return put(path, TestLog.json(String.join("\n", lines)).getBytes(UTF_8));
    }

    /** Old files of 100 bytes. */
    public MemoryTable store(String... paths) {
        Arrays.stream(paths).forEach(path -> put(path, new byte[100]));
        return this;
    }

    /** The metadata of an empty Iceberg table, which names no converter. */
    MemoryTable icebergMetadata() {
        return put("metadata/v1.metadata.json", """
                {"format-version": 1, "location": "%s", "last-updated-ms": 1, "last-column-id": 0,
                 "schema": {"type": "struct", "fields": []}, "partition-spec": []}""".formatted(location).getBytes(UTF_8));
    }

    MemoryTable shortcut(String path) {
        entries.put(path, new Entry(path, Entry.Kind.SHORTCUT, 0, 0, 0));
        return this;
    }

    MemoryTable commit(long version, String... actions) {
        return text(logFile(version, "json"), actions);
    }

    /** Commit 0, with a protocol and a schema that the actions may override. */
    MemoryTable create(String... actions) {
        return commit(0, TestLog.PROTOCOL, TestLog.METADATA, String.join("\n", actions));
    }

    MemoryTable checkpoint(long version, String... actions) {
        return put(logFile(version, "checkpoint.parquet"), TestCheckpoint.of(actions));
    }

    MemoryTable delete(String path) {
        contents.remove(path);
        entries.remove(path);
        return this;
    }

    MemoryTable fail(String path, Reason reason) {
        failures.put(path, reason);
        return this;
    }

    MemoryTable collectedAt(long time) {
        now = time;
        return this;
    }

    MemoryTable heal() {
        failures.clear();
        return this;
    }

    public Listing listing() {
        return new Listing(List.copyOf(entries.values()), true);
    }

    public Snapshot snapshot() {
        return snapshot(listing(), ReadOptions.DEFAULT, ParseCache.OFF);
    }

    /** Its files are in the order that a footprint gives them. */
    Snapshot snapshot(Listing listing, ReadOptions options, ParseCache cache) {
        requests.clear();
        bytesRead = 0;
        Snapshot snapshot = TableFormats.read(
                new TableScan(this, listing, now, options, new Workers(4), cache), Unmarked.PARTITIONS_OR_MISSING_LOG);
        if (snapshot.files() != null) {
            snapshot.files().sort(Comparator.comparingLong(DataFile::modifiedAt).thenComparing(DataFile::loggedPath));
        }
        return snapshot;
    }

    /** Those of the last snapshot, such as {@code 3.json} and {@code list}. */
    List<String> requests() {
        return requests;
    }

    long bytesRead() {
        return bytesRead;
    }

    @Override
    public String location() {
        return location;
    }

    @Override
    public Store at(String folder) {
        MemoryTable inner = new MemoryTable(location + "/" + folder);
        for (Entry file : listing().below(folder)) {
            String path = file.path().substring(folder.length() + 1);
            inner.entries.put(path, file.at(path));
            inner.contents.put(path, contents.get(file.path()));
        }
        return inner;
    }

    @Override
    public List<Entry> children(String folder) {
        throw new UnsupportedOperationException();
    }

    @Override
    public synchronized void walk(String folder, Consumer<Entry> action) {
        requests.add("list");
        for (Entry file : listing().below(folder)) {
            String path = file.path().substring(folder.length() + 1);
            action.accept(new Entry(path, file.kind(), file.size(), file.modifiedAt(), file.version()));
        }
    }

    @Override
    public byte[] read(String path) {
        return read(path, 0, contents.getOrDefault(path, new byte[0]).length);
    }

    @Override
    public synchronized byte[] read(String path, long offset, int length) {
        requests.add(path.replaceFirst("^_delta_log/(0+(?=\\d))?", ""));
        byte[] content = contents.get(path);
        if (content == null || failures.containsKey(path)) {
            throw new StorageException(failures.getOrDefault(path, Reason.MISSING), "The request failed.");
        }
        if (offset < 0 || length < 0 || offset + length > content.length) {
            throw new StorageException(Reason.OUT_OF_RANGE, "The file is shorter.");
        }
        bytesRead += length;
        return Arrays.copyOfRange(content, (int) offset, (int) offset + length);
    }
}
