package io.pqax.table.internal.delta.checkpoint;

import io.pqax.internal.Workers;
import io.pqax.storage.RangeReader;
import io.pqax.table.internal.RangeStream;
import io.pqax.table.internal.delta.actions.Actions;
import io.pqax.table.internal.delta.actions.FileStats;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** One row group of a checkpoint. Small chunks are fetched at once, neighbours together; large ones are streamed. */
final class CheckpointRows {
    /** Fetching this much that we do not need costs less than another request. */
    private static final int LARGEST_GAP = 256 << 10;

    private static final int STATS_AT_A_TIME = 512;

    private final RangeReader reader;
    private final String path;
    private final RowGroup group;
    private final @Nullable ColumnCursor[] cursors;
    private final NavigableMap<Long, byte[]> fetched = new TreeMap<>();
    private long row;

    private record Span(long start, long end) {
        long length() {
            return end - start;
        }
    }

    CheckpointRows(RangeReader reader, String path, RowGroup group) {
        this.reader = reader;
        this.path = path;
        this.group = group;
        this.cursors = new ColumnCursor[group.columns.size()];
    }

    /** Provides the bytes of a file that was read whole. */
    void use(byte[] wholeFile) {
        fetched.put(0L, wholeFile);
    }

    void fetch(List<CheckpointField> leaves, Workers workers) {
        List<Span> spans = new ArrayList<>();
        for (CheckpointField leaf : leaves) {
            Span span = spanOf(leaf);
            Span last = spans.isEmpty() ? null : spans.get(spans.size() - 1);
            if (last != null
                    && span.start >= last.end
                    && span.start - last.end <= LARGEST_GAP
                    && span.end - last.start <= RangeStream.LARGEST_WINDOW) {
                spans.set(spans.size() - 1, new Span(last.start, span.end));
            } else if (span.length() <= RangeStream.LARGEST_WINDOW) {
                spans.add(span);
            }
        }
        List<byte[]> contents = workers.map(spans, span -> reader.read(path, span.start, (int) span.length()));
        for (int span = 0; span < spans.size(); span++) {
            fetched.put(spans.get(span).start, contents.get(span));
        }
    }

    /** Each kind of action has columns of its own, so each is a pass of its own over the rows. */
    void addActions(String kind, CheckpointField field, Actions actions, boolean dataValues) {
        CheckpointStruct action = new CheckpointStruct(field, this);
        for (row = 0; row < group.num_rows; row++) {
            if (action.isPresent()) {
                actions.add(kind, action, dataValues);
            }
        }
    }

    /** The pass for add actions. Their statistics are half of the work, so a second pass parses those ahead. */
    void addFiles(CheckpointField field, Actions actions, Workers workers) {
        CheckpointRows ahead = new CheckpointRows(reader, path, group);
        ahead.fetched.putAll(fetched);
        CheckpointStruct addAhead = new CheckpointStruct(field, ahead);
        CheckpointStruct add = new CheckpointStruct(field, this);
        row = 0;
        workers.pipeline(() -> ahead.row < group.num_rows, () -> ahead.nextStats(addAhead), parsed -> {
            for (FileStats stats : parsed) {
                if (add.isPresent()) {
                    actions.addFile(add, stats);
                }
                row++;
            }
        });
    }

    private List<FileStats> nextStats(CheckpointStruct add) {
        List<FileStats> parsed = new ArrayList<>();
        for (; row < group.num_rows && parsed.size() < STATS_AT_A_TIME; row++) {
            parsed.add(FileStats.of(add));
        }
        return parsed;
    }

    /** The leaf's column at the current row. */
    ColumnCursor cursor(CheckpointField leaf) {
        ColumnCursor cursor = cursors[leaf.ordinal()];
        if (cursor == null) {
            cursor = new ColumnCursor(leaf, new ChunkPages(chunkOf(leaf), open(spanOf(leaf))));
            cursors[leaf.ordinal()] = cursor;
        }
        return cursor.at(row);
    }

    private InputStream open(Span span) {
        Map.Entry<Long, byte[]> held = fetched.floorEntry(span.start);
        return held != null && span.end <= held.getKey() + held.getValue().length
                ? new ByteArrayInputStream(held.getValue(), (int) (span.start - held.getKey()), (int) span.length())
                : new RangeStream(reader, path, span.start, span.end, RangeStream.LARGEST_WINDOW);
    }

    private Span spanOf(CheckpointField leaf) {
        ColumnMetaData chunk = chunkOf(leaf);
        boolean dictionaryIsFirst = chunk.dictionary_page_offset > 0
                && (chunk.dictionary_page_offset < chunk.data_page_offset || chunk.data_page_offset == 0);
        long start = dictionaryIsFirst ? chunk.dictionary_page_offset : chunk.data_page_offset;
        return new Span(start, start + chunk.total_compressed_size);
    }

    private ColumnMetaData chunkOf(CheckpointField leaf) {
        return Objects.requireNonNull(group.columns.get(leaf.ordinal()).meta_data);
    }
}
