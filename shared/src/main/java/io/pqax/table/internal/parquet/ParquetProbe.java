package io.pqax.table.internal.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.pqax.format.fields.labels.IssueCode;
import io.pqax.format.fields.own.FileKind;
import io.pqax.storage.Entry;
import io.pqax.storage.RangeReader;
import io.pqax.storage.StorageException;
import io.pqax.table.ReadOptions;
import io.pqax.table.internal.Issue;
import io.pqax.table.internal.Snapshot;
import io.pqax.table.internal.TableScan;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Recognises Parquet files by name or, as Hive and Trino give them no suffix, by their last bytes. */
public final class ParquetProbe {
    private static final byte[] MAGIC = "PAR1".getBytes(US_ASCII);

    /** The magic at both ends, and the footer's length. */
    private static final int SMALLEST_FILE = 12;

    private static final int SAMPLE_SIZE = 8;
    private static final String CACHED = "parquet-magic-1";

    private final TableScan scan;
    private final Snapshot snapshot;

    /** Looks into the files of one table. A file that cannot be read becomes an issue of the snapshot. */
    public ParquetProbe(TableScan scan, Snapshot snapshot) {
        this.scan = scan;
        this.snapshot = snapshot;
    }

    /** The Parquet files among some that {@link #mayBeParquet}. A sample that agrees speaks for them all. */
    public Set<Entry> likelyAmong(List<Entry> files) {
        List<Entry> sample = ReadOptions.evenlySpaced(files, SAMPLE_SIZE);
        Set<Entry> found = probe(sample);
        return found.size() == sample.size() ? Set.copyOf(files) : withRest(found, sample, files);
    }

    /** Like {@link #likelyAmong}, but each file that it returns was looked into, as a deletion needs. */
    public Set<Entry> provenAmong(List<Entry> files) {
        List<Entry> sample = ReadOptions.evenlySpaced(files, SAMPLE_SIZE);
        return withRest(probe(sample), sample, files);
    }

    private Set<Entry> withRest(Set<Entry> found, List<Entry> sample, List<Entry> files) {
        if (!found.isEmpty()) {
            found.addAll(
                    probe(files.stream().filter(file -> !sample.contains(file)).toList()));
        }
        return found;
    }

    private Set<Entry> probe(List<Entry> files) {
        Set<Entry> found = ConcurrentHashMap.newKeySet();
        Issue[] failures = new Issue[files.size()];
        scan.workers().forEach(files.size(), index -> {
            Entry file = files.get(index);
            try {
                if (scan.mayOpen(file) && isParquet(file)) {
                    found.add(file);
                }
            } catch (StorageException failure) {
                if (!failure.isMissing()) {
                    failures[index] = Issue.of(
                            IssueCode.FOOTER_NOT_READ, null, "A file without a known suffix was not read.", failure);
                }
            }
        });
        Arrays.stream(failures).filter(Objects::nonNull).distinct().forEach(snapshot.issues()::add);
        return found;
    }

    private boolean isParquet(Entry file) {
        byte[] answer = scan.cache().find(CACHED, file);
        if (answer == null) {
            answer = new byte[] {(byte) (endsLikeParquet(scan.store(), file) ? 1 : 0)};
            scan.cache().keep(CACHED, file, answer);
        }
        return answer[0] == 1;
    }

    public static boolean hasParquetSuffix(String name) {
        return FileKind.of(name) == FileKind.PARQUET;
    }

    /** Whether only its content can tell: the file is not hidden, has no known suffix, and is long enough. */
    public static boolean mayBeParquet(Entry file) {
        String name = file.name();

        return file.size() >= SMALLEST_FILE
                && !name.startsWith(".")
                && !name.startsWith("_")
                && FileKind.of(name) == FileKind.UNKNOWN;
    }

    /** Reads the file's last four bytes, in one request. A failure of storage is thrown. */
    public static boolean endsLikeParquet(RangeReader store, Entry file) {
        return Arrays.equals(MAGIC, store.read(file.path(), file.size() - MAGIC.length, MAGIC.length));
    }
}
