package io.pqax.table.internal.delta;

import static io.pqax.format.Unknown.UNKNOWN;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.pqax.internal.BinaryReader;
import io.pqax.internal.BinaryWriter;
import io.pqax.internal.Memory;
import io.pqax.storage.Entry;
import io.pqax.storage.StorageException;
import io.pqax.table.internal.Listing;
import io.pqax.table.internal.ParseCache;
import io.pqax.table.internal.RangeStream;
import io.pqax.table.internal.TableScan;
import io.pqax.table.internal.delta.actions.Actions;
import io.pqax.table.internal.delta.actions.JsonLogFile;
import io.pqax.table.internal.delta.actions.JsonStruct;
import io.pqax.table.internal.delta.actions.LogException;
import io.pqax.table.internal.delta.actions.LogJson;
import io.pqax.table.internal.delta.checkpoint.ParquetLogFile;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads the files of one log, through the cache. Safe for many threads. */
final class LogReader {
    // The numbers change with the compact form, or with what goes into it.
    private static final String ALL_ACTIONS = "delta-actions-2/";
    private static final String ONLY_INFO = "delta-info-2/";
    private static final String HINT = "delta-hint-1";

    /** Most writers put {@code commitInfo} first, so the history seldom needs more of a commit. */
    private static final int INFO_WINDOW = 256 << 10;

    private final TableScan scan;
    private final ParseCache cache;

    LogReader(TableScan scan) {
        this.scan = scan;
        this.cache = scan.options().dataValues() ? ParseCache.OFF : scan.cache();
    }

    /** Throws {@link LogException} or {@link StorageException}. */
    Actions readAll(Entry file) {
        Actions cached = find(ALL_ACTIONS, file);
        if (cached != null) {
            return cached;
        }
        int window = RangeStream.LARGEST_WINDOW;
        return file.path().endsWith(".parquet")
                ? parseAndKeep(ALL_ACTIONS, file, window, () -> ParquetLogFile.parse(scan, file))
                : parseAndKeep(ALL_ACTIONS, file, window, () -> parseJson(file, window, false));
    }

    /** Like {@link #readAll}, for a commit of which only {@link Actions#info()} is wanted. */
    Actions readInfo(Entry file) {
        Actions cached = find(ONLY_INFO, file);
        if (cached == null) {
            // The state may have needed this commit until a checkpoint passed it.
            cached = find(ALL_ACTIONS, file);
        }
        return cached != null
                ? cached
                : parseAndKeep(ONLY_INFO, file, INFO_WINDOW, () -> parseJson(file, INFO_WINDOW, true));
    }

    /** The version that {@code _last_checkpoint} names; unknown if it cannot be read, since it is only a hint. */
    long readHint(Entry file) {
        byte[] cached = cache.find(HINT, file);
        if (cached != null) {
            return new BinaryReader(cached).readLong();
        }
        long version;
        try {
            version = file.size() == 0 || file.size() > LogJson.MAX_ACTION_BYTES
                    ? UNKNOWN
                    : JsonStruct.parse(new String(scan.store().read(file.path()), UTF_8))
                            .count("version");
        } catch (StorageException unread) {
            return UNKNOWN;
        } catch (LogException damaged) {
            version = UNKNOWN;
        }
        cache.keep(HINT, file, new BinaryWriter().writeLong(version).toBytes());
        return version;
    }

    /** The log as it is now; null if it can no longer be listed. */
    @Nullable
    LogListing listAgain() {
        try {
            return new LogListing(Listing.ofDeltaLog(scan.store()).files());
        } catch (StorageException unlisted) {
            return null;
        }
    }

    private @Nullable Actions find(String parser, Entry file) {
        return cache.isOn() ? Actions.decode(piece -> cache.find(parser + piece, file)) : null;
    }

    /** Every result passes through its compact form, so a cached one cannot differ. */
    private Actions parseAndKeep(String parser, Entry file, int window, Supplier<Actions> parse) {
        // Storage is faster than the parsers, so the bytes that wait to be parsed need a bound.
        List<byte[]> pieces = Memory.forBuffer(
                Math.min(file.size(), window), () -> parse.get().encode());
        for (int piece = 0; cache.isOn() && piece < pieces.size(); piece++) {
            cache.keep(parser + piece, file, pieces.get(piece));
        }
        return Actions.decodeWhole(pieces);
    }

    private Actions parseJson(Entry file, int window, boolean onlyInfo) {
        InputStream content = file.size() <= window
                ? new ByteArrayInputStream(scan.store().read(file.path()))
                : new RangeStream(scan.store(), file.path(), 0, file.size(), window);
        return JsonLogFile.parse(content, onlyInfo, scan.options().dataValues());
    }
}
