package io.pqax.functions.footprints;

import io.pqax.functions.Container;
import io.pqax.functions.LogLine;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A blob {@code <folder>/<id>.pqax} that has appeared in the footprints container.
 *
 * @param folder names the target; empty for a file at the top of the container
 */
record Arrival(String folder, String id) {
    private static final Pattern SUBJECT = Pattern.compile("/blobServices/default/containers/"
            + Container.FOOTPRINTS.label() + "/blobs/(?:(.+)/)?([^/]+)" + Pattern.quote(Landed.SUFFIX));

    /** Only the blob's name is taken from an event. Its host is always the configured one. */
    static Optional<Arrival> of(String subject) {
        return Optional.of(SUBJECT.matcher(subject))
                .filter(Matcher::matches)
                .map(blob -> new Arrival(blob.group(1) == null ? "" : blob.group(1), blob.group(2)));
    }

    String target() {
        return folder.isEmpty() ? "unassigned" : folder;
    }

    LogLine log(String event) {
        return new LogLine(event).with("run", id).with("target", target());
    }
}
