package io.pqax.table.internal.folder;

import com.fasterxml.jackson.databind.JsonNode;
import io.pqax.internal.Json;
import io.pqax.storage.Entry;
import io.pqax.table.internal.Listing;
import io.pqax.table.internal.TableScan;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The markers with which Databricks commits plain files, folder by folder. A job writes {@code _started_ID}, then files
 * with {@code -tid-ID-} in their names, and last {@code _committed_ID}, which lists the names added and removed.
 */
final class DatabricksCommits {
    private static final String STARTED = "_started_";
    private static final String COMMITTED = "_committed_";
    private static final Pattern JOB_OF_FILE = Pattern.compile("-tid-([^-]+)-");

    private final Listing listing;

    /** The path of each file that a job added after a {@code +}, and of each that it removed after a {@code -}. */
    private final Set<String> changes = new HashSet<>();

    /** Throws {@link CommitFiles.UnreadException}. */
    DatabricksCommits(TableScan scan) {
        this.listing = scan.listing();
        // An empty marker is still being written, so its job has not committed.
        List<Entry> markers = listing.files().stream()
                .filter(file -> file.name().startsWith(COMMITTED) && file.size() > 0)
                .toList();
        List<List<String>> parsed = scan.workers()
                .map(
                        markers,
                        marker -> CommitFiles.read(scan, "databricks-commit-1", marker, DatabricksCommits::parse));
        for (int index = 0; index < markers.size(); index++) {
            String folder = folderOf(markers.get(index));
            parsed.get(index).forEach(change -> changes.add(change.charAt(0) + folder + change.substring(1)));
        }
    }

    static boolean isMarker(String name) {
        return name.startsWith(STARTED) || name.startsWith(COMMITTED);
    }

    /** Databricks deletes the markers of old jobs, so a file whose job has none counts. */
    boolean isCommitted(Entry file) {
        if (changes.contains("-" + file.path())) {
            return false;
        }
        Matcher job = JOB_OF_FILE.matcher(file.name());
        return !job.find()
                || changes.contains("+" + file.path())
                || (listing.find(folderOf(file) + STARTED + job.group(1)) == null
                        && listing.find(folderOf(file) + COMMITTED + job.group(1)) == null);
    }

    private static List<String> parse(InputStream content) throws IOException {
        JsonNode commit = Json.MAPPER.readTree(content);
        if (!commit.path("added").isArray()) {
            throw new IOException("The marker has no list of added files.");
        }
        List<String> names = new ArrayList<>();
        commit.path("added").forEach(name -> names.add("+" + name.asText()));
        commit.path("removed").forEach(name -> names.add("-" + name.asText()));
        return names;
    }

    private static String folderOf(Entry file) {
        return file.path().substring(0, file.path().lastIndexOf('/') + 1);
    }
}
