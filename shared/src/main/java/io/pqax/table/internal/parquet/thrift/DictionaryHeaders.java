package io.pqax.table.internal.parquet.thrift;

import static io.pqax.format.Unknown.UNKNOWN;
import static io.pqax.format.Unknown.isKnown;
import static io.pqax.table.internal.parquet.thrift.ThriftReader.STOP;

import io.pqax.format.fields.labels.IssueCode;
import io.pqax.internal.BinaryReader;
import io.pqax.internal.BinaryWriter;
import io.pqax.storage.Entry;
import io.pqax.storage.RangeReader;
import io.pqax.storage.StorageException;
import io.pqax.table.internal.Issue;
import io.pqax.table.internal.parquet.FooterException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Level 3: the number of entries in each dictionary of one file, from the headers of those pages. */
public final class DictionaryHeaders {
    /** A dictionary page's header has six numbers and a flag, some 30 bytes at most. */
    private static final int HEADER_SIZE = 64;

    /** A request costs more than this many unwanted bytes between two headers. */
    private static final int MAX_GAP = 64 << 10;

    private static final int MAX_READ = 1 << 20;
    private static final int DICTIONARY_PAGE = 2;

    /** The entry counts are one for each chunk of each row group in turn, or none at all below level 3. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Result(long[] entryCounts, @Nullable String problem) {
        public static final Result NOT_READ = new Result(new long[0], null);

        public static Result decode(BinaryReader in) {
            long[] entryCounts = new long[in.readInt()];
            for (int chunk = 0; chunk < entryCounts.length; chunk++) {
                entryCounts[chunk] = in.readLong();
            }
            return new Result(entryCounts, in.readNullableText());
        }

        void encode(BinaryWriter out) {
            out.writeLong(entryCounts.length);
            for (long count : entryCounts) {
                out.writeLong(count);
            }
            out.writeText(problem);
        }

        public long entryCount(int chunk) {
            return chunk < entryCounts.length ? entryCounts[chunk] : UNKNOWN;
        }

        public List<Issue> issues() {
            return problem == null ? List.of() : List.of(new Issue(IssueCode.DICTIONARY_PAGE_NOT_READ, null, problem));
        }
    }

    private final RangeReader reader;
    private final Entry file;
    private final byte[] tail;
    private @Nullable String problem;

    /** @param tail the end of the file, which was read already */
    public DictionaryHeaders(RangeReader reader, Entry file, byte[] tail) {
        this.reader = reader;
        this.file = file;
        this.tail = tail;
    }

    /** An offset is where a chunk's header is, or {@code UNKNOWN}. */
    public Result read(long[] offsets) {
        long[] sorted = Arrays.stream(offsets).filter(this::isInFile).sorted().toArray();
        long[] sortedCounts = new long[sorted.length];
        Arrays.fill(sortedCounts, UNKNOWN);
        try {
            for (int first = 0; first < sorted.length; ) {
                first = readRun(sorted, first, sortedCounts);
            }
        } catch (StorageException failure) {
            problem = "A dictionary page's header was not read. " + failure.getMessage();
        }
        long[] counts = new long[offsets.length];
        for (int chunk = 0; chunk < offsets.length; chunk++) {
            int found = Arrays.binarySearch(sorted, offsets[chunk]);
            counts[chunk] = found < 0 ? UNKNOWN : sortedCounts[found];
            if (found < 0 && isKnown(offsets[chunk])) {
                reportDamage();
            }
        }
        return new Result(counts, problem);
    }

    private boolean isInFile(long offset) {
        return offset > 0 && offset < file.size();
    }

    /** Reads the headers from {@code first} on that one request can serve, and returns the index of the next. */
    private int readRun(long[] offsets, int first, long[] counts) {
        long tailStart = file.size() - tail.length;
        long start = offsets[first];
        int end = offsets.length;
        byte[] bytes = tail;
        if (start >= tailStart) {
            start = tailStart;
        } else {
            end = first + 1;
            while (end < offsets.length
                    && offsets[end] < tailStart
                    && offsets[end] - offsets[end - 1] <= MAX_GAP
                    && offsets[end] - start <= MAX_READ) {
                end++;
            }
            long stop = Math.min(offsets[end - 1] + HEADER_SIZE, file.size());
            bytes = reader.read(file.path(), start, (int) (stop - start));
        }
        for (int index = first; index < end; index++) {
            int from = (int) (offsets[index] - start);
            counts[index] = entryCount(new ThriftReader(bytes, from, Math.min(from + HEADER_SIZE, bytes.length)));
        }
        return end;
    }

    private long entryCount(ThriftReader header) {
        try {
            for (int id = header.nextField(0); id != STOP; id = header.nextField(id)) {
                if (id == 1) {
                    if (header.integerOr(UNKNOWN) != DICTIONARY_PAGE) {
                        // Some writers list a dictionary encoding for a chunk of nulls, and write no dictionary.
                        return UNKNOWN;
                    }
                } else if (id != 7) {
                    header.skip();
                } else if (header.enterStruct()) {
                    long count = header.integerField(1);
                    return ChunkParser.isCount(count) ? count : reportDamage();
                }
            }
            return reportDamage();
        } catch (FooterException damaged) {
            return reportDamage();
        }
    }

    private long reportDamage() {
        problem = "A dictionary page's header is damaged or not where the footer says. Restore or rewrite the file.";
        return UNKNOWN;
    }
}
