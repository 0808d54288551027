package io.pqax.measure.internal;

import io.pqax.format.Row;
import io.pqax.format.Rows;
import io.pqax.format.fields.SourceFields;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The name of the workspace that a footprint is of. A folder or a share is a workspace of its own. */
public final class WorkspaceName {
    private static final Pattern CONTAINER = Pattern.compile("abfss?://([^@/]+)@[^/]+/[^/]+/?");

    private WorkspaceName() {}

    public static String of(Rows sources) {
        if (sources.isEmpty()) {
            return "";
        }
        String recorded = sources.get(0, SourceFields.WORKSPACE);
        return recorded != null ? recorded : fromLocation(sources.row(0));
    }

    /** For a footprint that does not record the name: an item lies directly in its workspace. */
    private static String fromLocation(Row source) {
        String location = source.getOr(SourceFields.LOCATION, "");
        String[] segments = location.split("[/\\\\]", 0);
        if (!source.getOr(SourceFields.KIND, "").startsWith("OneLake") || segments.length < 2) {
            return source.getOr(SourceFields.NAME, "");
        }
        Matcher container = CONTAINER.matcher(location);
        return container.matches() ? container.group(1) : segments[segments.length - 2];
    }
}
