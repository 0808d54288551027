package io.pqax.table.internal.folder;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import io.pqax.internal.Json;
import io.pqax.storage.Entry;
import io.pqax.storage.internal.Uris;
import io.pqax.table.internal.Listing;
import io.pqax.table.internal.MetadataFolders;
import io.pqax.table.internal.TableScan;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The log in {@code _spark_metadata}, where Spark's file sink lists the files of each batch. A file named
 * {@code 9.compact} stands for all batches up to its own. Spark reads only the files that the log names.
 *
 * @param committed the listed files that it names
 * @param missingCount the files that it names and the listing lacks
 */
record SparkSinkLog(Set<Entry> committed, int missingCount) {
    private static final Pattern BATCH = Pattern.compile(MetadataFolders.SPARK_SINK + "/(\\d{1,18})(\\.compact)?");
    private static final String COMPACT = ".compact";

    /** Null if the folder has no batch. Throws {@link CommitFiles.UnreadException}. */
    static @Nullable SparkSinkLog read(TableScan scan) {
        List<Entry> batches = neededBatches(scan.listing());
        if (batches.isEmpty()) {
            return null;
        }
        Set<String> paths = new HashSet<>();
        for (List<String> actions : scan.workers()
                .map(batches, file -> CommitFiles.read(scan, "spark-sink-1", file, SparkSinkLog::parse))) {
            for (String action : actions) {
                if (action.startsWith("+")) {
                    paths.add(action.substring(1));
                } else {
                    paths.remove(action.substring(1));
                }
            }
        }
        Set<Entry> committed = new HashSet<>();
        int missingCount = 0;
        for (String path : paths) {
            Entry file = find(scan.listing(), path);
            if (file == null) {
                missingCount++;
            } else {
                committed.add(file);
            }
        }
        return new SparkSinkLog(committed, missingCount);
    }

    /** The newest compacted batch and all after it, oldest first. */
    private static List<Entry> neededBatches(Listing listing) {
        NavigableMap<Long, Entry> batches = new TreeMap<>();
        long first = 0;
        for (Entry file : listing.below(MetadataFolders.SPARK_SINK)) {
            Matcher batch = BATCH.matcher(file.path());
            if (batch.matches()) {
                // In the listing's order, a compacted batch replaces a plain one of its number.
                batches.put(Long.parseLong(batch.group(1)), file);
                first = file.path().endsWith(COMPACT) ? Math.max(first, Long.parseLong(batch.group(1))) : first;
            }
        }
        List<Entry> needed = List.copyOf(batches.tailMap(first).values());
        if (!needed.isEmpty() && needed.size() != batches.lastKey() - first + 1) {
            throw CommitFiles.unread(MetadataFolders.SPARK_SINK + "/", "The file of a batch is gone. Restore it.");
        }
        return needed;
    }

    /** A line {@code v1}, then an object for each file. Gives each path after a {@code +} or a {@code -}. */
    private static List<String> parse(InputStream content) throws IOException {
        if (!Arrays.equals(content.readNBytes(2), new byte[] {'v', '1'})) {
            throw new IOException("The version is not v1.");
        }
        List<String> actions = new ArrayList<>();
        try (JsonParser parser = Json.MAPPER.createParser(content)) {
            while (parser.nextToken() != null) {
                JsonNode file = parser.readValueAsTree();
                String path = file.path("path").textValue();
                if (path == null) {
                    throw new IOException("An entry has no path.");
                }
                String sign = "delete".equals(file.path("action").textValue()) ? "-" : "+";
                actions.add(sign + Uris.decode(Uris.withoutSecrets(path)));
            }
        }
        return actions;
    }

    /** The log has the address that the writer used, often a mount. So the longest ending that is listed counts. */
    private static @Nullable Entry find(Listing listing, String address) {
        int start = 0;
        do {
            Entry file = listing.find(address.substring(start));
            if (file != null) {
                return file;
            }
            start = address.indexOf('/', start) + 1;
        } while (start > 0);
        return null;
    }
}
