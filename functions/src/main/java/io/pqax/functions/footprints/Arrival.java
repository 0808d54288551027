package io.pqax.functions.footprints;

import io.pqax.functions.App;
import io.pqax.functions.LogLine;
import io.pqax.functions.runs.RunRecords;
import io.pqax.functions.runs.RunRequest;
import io.pqax.job.StoredNight;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A blob {@code <folder>/<id>.pqax} that has appeared in the footprints container.
 *
 * @param folder names the target; empty for a file at the top of the container
 */
public record Arrival(String folder, String id) {
    private static final Pattern NAME = Pattern.compile("(?:(.+)/)?([^/]+)" + Pattern.quote(StoredNight.SUFFIX));

    /** Only the blob's name is taken from the trigger. Its host and container are always the configured ones. */
    static Optional<Arrival> of(String blobName) {
        return Optional.of(NAME.matcher(blobName))
                .filter(blob -> blob.matches() && !blobName.startsWith(ExportFunctions.PROBE_PREFIX))
                .map(blob -> new Arrival(blob.group(1) == null ? "" : blob.group(1), blob.group(2)));
    }

    String target() {
        return folder.isEmpty() ? "unassigned" : folder;
    }

    /** The run that made the blob; null for a dropped file. */
    @Nullable
    RunRequest run(App app) {
        return new RunRecords(app)
                .find(id)
                .filter(run -> !run.narrowed() && run.target().equals(folder))
                .orElse(null);
    }

    LogLine log(String event) {
        return new LogLine(event).with("run", id).with("target", target());
    }
}
