package io.pqax.format;

import io.pqax.format.internal.container.ZipSpool;
import io.pqax.format.internal.json.PartEncoder;
import io.pqax.internal.FileFailures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Writes a footprint, holding only a few parts in memory. Equal rows give equal bytes, however they were appended. The
 * file appears whole when {@link #finish} returns, or not at all. For one thread; throws {@link UncheckedIOException}.
 */
public final class FootprintWriter implements AutoCloseable {
    /** A fifth of what the format allows, so that writers and readers get by with small heaps. */
    static final int ROWS_PER_PART = 50_000;

    private static final int PARTS_IN_FLIGHT = 2;

    private record Written(int rowCount, CompletableFuture<ZipSpool.Spooled> content) {}

    private final Path out;
    private final ZipSpool spool;
    private final RowSet filling = new RowSet();
    private final Map<TableSchema, List<Written>> written = new HashMap<>();
    private final Deque<CompletableFuture<ZipSpool.Spooled>> inFlight = new ArrayDeque<>();
    private final ExecutorService compressors = Executors.newFixedThreadPool(PARTS_IN_FLIGHT, work -> {
        Thread thread = new Thread(work, "pqax-compress");
        thread.setDaemon(true);
        return thread;
    });

    public FootprintWriter(Path out) {
        this.out = out;
        try {
            spool = new ZipSpool(out);
        } catch (IOException failure) {
            throw FileFailures.cannotWrite(out, failure);
        }
    }

    /** Adds rows of a detail table, with their ids as they are. They are copied, so the caller may reuse them. */
    public void append(Rows detail) {
        TableSchema table = detail.schema();
        if (!PqaxTables.DETAIL_TABLES.contains(table)) {
            throw new IllegalArgumentException(table + " is not a detail table");
        }
        for (int from = 0; from < detail.size(); ) {
            Rows part = filling.rows(table);
            int count = Math.min(detail.size() - from, ROWS_PER_PART - part.size());
            part.append(detail, from, count);
            from += count;
            if (part.size() == ROWS_PER_PART) {
                cut(part);
            }
        }
    }

    /** Completes the file, replacing any of that name. Rows of detail tables in {@code summary} are appended. */
    public void finish(CollectionInfo collection, RowSet summary) {
        finish(collection, summary, Map.of());
    }

    void finish(CollectionInfo collection, RowSet summary, Map<String, String> manifestMembers) {
        PqaxTables.DETAIL_TABLES.forEach(table -> append(summary.rows(table)));
        filling.tables().forEach(this::cut);
        List<Rows> tables = PqaxTables.SUMMARY_TABLES.stream()
                .map(summary::rows)
                .filter(rows -> !rows.isEmpty())
                .toList();
        Map<String, Long> rowCounts = new LinkedHashMap<>();
        tables.forEach(rows -> rowCounts.put(rows.schema().name(), (long) rows.size()));

        List<Manifest.Part> parts = new ArrayList<>(List.of(new Manifest.Part(Manifest.SUMMARY, rowCounts)));
        Map<String, ZipSpool.Spooled> contents = new LinkedHashMap<>(Map.of(Manifest.SUMMARY, compress(tables)));
        for (TableSchema table : PqaxTables.DETAIL_TABLES) {
            List<Written> ofTable = written.getOrDefault(table, List.of());
            for (int i = 0; i < ofTable.size(); i++) {
                String name = table.name() + (ofTable.size() == 1 ? "" : "." + (i + 1)) + ".json";
                parts.add(new Manifest.Part(
                        name, Map.of(table.name(), (long) ofTable.get(i).rowCount())));
                contents.put(name, await(ofTable.get(i).content()));
            }
        }
        try {
            spool.finish(Manifest.of(collection, manifestMembers, parts), contents);
        } catch (IOException failure) {
            throw FileFailures.cannotWrite(out, failure);
        }
    }

    /** Removes the temporary files. Without {@link #finish}, nothing is left. */
    @Override
    public void close() {
        compressors.shutdownNow();
        try {
            spool.close();
        } catch (IOException failure) {
            throw FileFailures.cannotWrite(out, failure);
        }
    }

    private void cut(Rows part) {
        filling.put(new Rows(part.schema(), ROWS_PER_PART));
        if (inFlight.size() == PARTS_IN_FLIGHT) {
            await(inFlight.remove());
        }
        CompletableFuture<ZipSpool.Spooled> content =
                CompletableFuture.supplyAsync(() -> compress(List.of(part)), compressors);
        inFlight.add(content);
        written.computeIfAbsent(part.schema(), table -> new ArrayList<>()).add(new Written(part.size(), content));
    }

    private ZipSpool.Spooled compress(List<Rows> tables) {
        try {
            return spool.add(stream -> {
                PartEncoder encoder = new PartEncoder(stream);
                for (Rows rows : tables) {
                    encoder.table(rows, Map.of());
                }
                encoder.finish();
            });
        } catch (IOException failure) {
            throw FileFailures.cannotWrite(out, failure);
        }
    }

    private static ZipSpool.Spooled await(CompletableFuture<ZipSpool.Spooled> content) {
        try {
            return content.join();
        } catch (CompletionException failure) {
            throw failure.getCause() instanceof RuntimeException cause ? cause : failure;
        }
    }
}
