package io.pqax.collect.internal.cache;

import io.pqax.collect.CollectOptions;
import io.pqax.collect.internal.discover.ListedFiles;
import io.pqax.collect.internal.discover.TableRef;
import io.pqax.collect.internal.work.Fragment;
import io.pqax.collect.internal.work.Place;
import io.pqax.collect.internal.work.WorkPacker;
import io.pqax.format.Field;
import io.pqax.format.PqaxTables;
import io.pqax.internal.Json;
import io.pqax.internal.Product;
import io.pqax.table.internal.ParseCache;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** What the cache has of one table: its parsed log, its parsed footers, and its last result. For one thread. */
public final class TableCache {
    private static final String LOG = "log";
    private static final String RESULT = "result";
    private static final Pattern RESULT_PART = Pattern.compile(RESULT + "(\\d{1,9})");
    private static final Pattern FOOTERS = Pattern.compile("\\d+of(\\d{1,9})");

    /** A result is worked out afresh after this long, from the parsed files, so that no upgrade misses a table. */
    private static final Duration MAX_RESULT_AGE = Duration.ofDays(7);

    /** Changes with the release, and with any field that a result can hold. */
    private static final String RESULT_LAYOUT = Product.VERSION + " "
            + PqaxTables.TABLES.stream()
                    .flatMap(table -> table.fields().stream().map(Field::name))
                    .toList()
                    .hashCode();

    private final @Nullable CachedParts parts;
    private final TableRef table;
    private final CollectOptions options;
    private final List<Long> checksums = new ArrayList<>();

    /**
     * @param inputs all that the result depends on but the clock
     * @param checksums of its parts, which a later attempt may have replaced
     */
    record KeptResult(String inputs, long listedAt, long validUntil, Fragment.Facts facts, List<Long> checksums) {}

    TableCache(@Nullable CachedParts parts, TableRef table, CollectOptions options) {
        this.parts = parts;
        this.table = table;
        this.options = options;
    }

    public static TableCache off(TableRef table, CollectOptions options) {
        return new TableCache(null, table, options);
    }

    public <T extends @Nullable Object> T withLog(Function<ParseCache, T> reading) {
        return with(LOG, reading);
    }

    public <T> T withFooters(int slice, int slices, Function<ParseCache, T> reading) {
        return with(slice + "of" + slices, reading);
    }

    /** The last result, copied into tonight's work files; null unless tonight's listing would give the same. */
    public @Nullable Fragment reuse(WorkPacker work) {
        ListedFiles listed = table.listed();
        byte[] stored = parts == null || !keepsResults() ? null : parts.find(RESULT);
        if (parts == null || listed == null || stored == null) {
            return null;
        }
        KeptResult kept = Json.read(stored, KeptResult.class);
        long now = listed.listedAt();
        if (!kept.inputs.equals(inputs(listed)) || now < kept.listedAt || now >= kept.validUntil) {
            return null;
        }
        List<Place> places = new ArrayList<>();
        for (long checksum : kept.checksums) {
            byte[] part = parts.find(RESULT + places.size());
            if (part == null || checksum(part) != checksum) {
                return null;
            }
            places.add(work.add(part));
        }
        return new Fragment(kept.facts, places, now - kept.listedAt);
    }

    /** Call with each part of a new result, in order, and then {@link #keepResult}. */
    public void keepResultPart(byte[] part) {
        if (parts != null && keepsResults()) {
            parts.keep(RESULT + checksums.size(), part);
            checksums.add(checksum(part));
        }
    }

    /** A result with an issue is not kept, since its cause may be gone by the next night. */
    public void keepResult(Fragment.Facts facts, long validUntil) {
        ListedFiles listed = table.listed();
        if (parts != null && listed != null && keepsResults() && facts.issues() == 0) {
            long until = Math.min(validUntil, listed.listedAt() + MAX_RESULT_AGE.toMillis());
            parts.keep(RESULT, Json.bytes(new KeptResult(inputs(listed), listed.listedAt(), until, facts, checksums)));
        }
    }

    static boolean isOfResult(String part) {
        return part.startsWith(RESULT);
    }

    /** Whether a part is left over from a time when the table had another size. */
    static boolean isStale(String part, @Nullable Fragment tonight) {
        if (tonight == null || tonight.facts().slices() == 0) {
            return false;
        }
        Matcher footers = FOOTERS.matcher(part);
        Matcher result = RESULT_PART.matcher(part);
        return (footers.matches()
                        && Integer.parseInt(footers.group(1)) != tonight.facts().slices())
                || (result.matches()
                        && Integer.parseInt(result.group(1)) >= tonight.parts().size());
    }

    private <T extends @Nullable Object> T with(String part, Function<ParseCache, T> reading) {
        if (parts == null) {
            return reading.apply(ParseCache.OFF);
        }
        ParsedFiles parsed = new ParsedFiles(parts, part);
        T result = reading.apply(parsed);
        parsed.save();
        return result;
    }

    /** Data values never enter the cache. */
    private boolean keepsResults() {
        return table.listed() != null && !options.read().dataValues();
    }

    private String inputs(ListedFiles listed) {
        return String.join(
                " ",
                RESULT_LAYOUT,
                listed.digest() + " " + listed.fileCount() + " " + listed.size(),
                table.unmarked() + " " + table.footerSample(),
                options.read() + " " + options.depth() + " " + options.partitionValues(),
                options.chunkBudget() + " " + options.filesPerSlice() + " " + options.coolFooters());
    }

    private static long checksum(byte[] part) {
        CRC32 checksum = new CRC32();
        checksum.update(part);
        return checksum.getValue();
    }
}
