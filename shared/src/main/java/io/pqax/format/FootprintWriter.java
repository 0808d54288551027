package io.pqax.format;

import io.pqax.format.internal.container.ZipSpool;
import io.pqax.format.internal.json.Document;
import io.pqax.format.internal.json.PartEncoder;
import io.pqax.format.internal.validate.PartRules;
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
import org.jspecify.annotations.Nullable;

/**
 * Writes a footprint, holding only a few parts in memory. Equal rows give equal bytes, however they were appended. The
 * file appears whole when {@link #finish} returns, or not at all. For one thread; throws {@link UncheckedIOException}.
 */
public final class FootprintWriter implements AutoCloseable {
    /** A fifth of what the format allows, so that writers and readers get by with small heaps. */
    static final int ROWS_PER_PART = 50_000;

    private static final int PARTS_IN_FLIGHT = 2;

    private record WrittenPart(Manifest.Part listed, ZipSpool.Spooled content, PartRules rules) {}

    private record Writing(Rows rows, CompletableFuture<WrittenPart> result) {}

    private final Path out;
    private final ZipSpool spool;
    private final RowSet filling = new RowSet();
    private final Map<TableSchema, List<CompletableFuture<WrittenPart>>> written = new HashMap<>();
    private final Deque<Writing> inFlight = new ArrayDeque<>();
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
            if (filling.rows(table).size() == ROWS_PER_PART) {
                Rows free = cut(filling.rows(table), false);
                filling.put(free != null && free.schema().equals(table) ? free : new Rows(table, ROWS_PER_PART));
            }
            Rows part = filling.rows(table);
            int count = Math.min(detail.size() - from, ROWS_PER_PART - part.size());
            part.append(detail, from, count);
            from += count;
        }
    }

    /**
     * Completes the file, replacing any of that name, and returns what {@link Validator#check} would say of it. Rows of
     * detail tables in {@code summary} are appended.
     */
    public Validation finish(CollectionInfo collection, RowSet summary) {
        return finish(collection, summary, Map.of());
    }

    Validation finish(CollectionInfo collection, RowSet summary, Map<String, String> manifestMembers) {
        PqaxTables.DETAIL_TABLES.forEach(table -> append(summary.rows(table)));
        filling.tables().forEach(rest -> cut(rest, true));
        List<WrittenPart> parts = new ArrayList<>();
        parts.add(write(
                Manifest.SUMMARY,
                PqaxTables.SUMMARY_TABLES.stream()
                        .map(summary::rows)
                        .filter(rows -> !rows.isEmpty())
                        .toList()));
        for (TableSchema table : PqaxTables.DETAIL_TABLES) {
            written.getOrDefault(table, List.of()).forEach(part -> parts.add(await(part)));
        }
        Map<String, ZipSpool.Spooled> contents = new LinkedHashMap<>();
        Map<String, PartRules> checked = new HashMap<>();
        for (WrittenPart part : parts) {
            contents.put(part.listed.name(), part.content);
            checked.put(part.listed.name(), part.rules);
        }
        List<Manifest.Part> listed = parts.stream().map(WrittenPart::listed).toList();
        try {
            spool.finish(Manifest.of(collection, manifestMembers, listed), contents);
        } catch (IOException failure) {
            throw FileFailures.cannotWrite(out, failure);
        }
        return Validator.check(out, null, checked);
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

    /** Starts to write a part. Gives the emptied rows of an earlier one if it had to wait for that, to be filled again. */
    private @Nullable Rows cut(Rows part, boolean isLast) {
        List<CompletableFuture<WrittenPart>> ofTable =
                written.computeIfAbsent(part.schema(), table -> new ArrayList<>());
        String number = isLast && ofTable.isEmpty() ? "" : "." + (ofTable.size() + 1);
        Rows free = null;
        if (inFlight.size() == PARTS_IN_FLIGHT) {
            Writing oldest = inFlight.remove();
            await(oldest.result);
            free = oldest.rows;
            free.reset();
        }
        CompletableFuture<WrittenPart> content = CompletableFuture.supplyAsync(
                () -> write(part.schema().name() + number + ".json", List.of(part)), compressors);
        inFlight.add(new Writing(part, content));
        ofTable.add(content);
        return free;
    }

    /** Encodes a part and checks its compressed bytes, while the caller gathers the next rows. */
    private WrittenPart write(String name, List<Rows> tables) {
        Map<String, Long> rowCounts = new LinkedHashMap<>();
        tables.forEach(rows -> rowCounts.put(rows.schema().name(), (long) rows.size()));
        try {
            ZipSpool.Spooled content = spool.add(stream -> {
                PartEncoder encoder = new PartEncoder(stream);
                for (Rows rows : tables) {
                    encoder.table(rows, Map.of());
                }
                encoder.finish();
            });
            PartRules rules = PartRules.check(new Document(name, () -> spool.open(content)), rowCounts);
            return new WrittenPart(new Manifest.Part(name, rowCounts), content, rules);
        } catch (IOException failure) {
            throw FileFailures.cannotWrite(out, failure);
        }
    }

    private static WrittenPart await(CompletableFuture<WrittenPart> content) {
        try {
            return content.join();
        } catch (CompletionException failure) {
            throw failure.getCause() instanceof RuntimeException cause ? cause : failure;
        }
    }
}
