package io.pqax.advice;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The table, folder or semantic model that a finding is about.
 *
 * @param tableId the id of its row in this footprint's {@code tables}, if it has one
 * @param label a table's label, a folder's path within its item, or a model's name
 * @param source the item or folder that holds it
 * @param tableUuid the id that Delta or Iceberg gives the table
 */
public record FindingSubject(
        Kind kind,
        @Nullable Long tableId,
        String label,
        @Nullable String source,
        String workspace,
        String team,
        @Nullable String location,
        @Nullable String tableUuid) {

    public enum Kind {
        TABLE,
        FOLDER,
        MODEL;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** As a pattern of the settings can name it: {@code workspace/source/label}. */
    public String fullName() {
        return (source == null ? workspace : workspace + "/" + source) + "/" + label;
    }

    /** For a later footprint, in which the id of its row would mean another table. */
    public FindingSubject withoutRow() {
        return new FindingSubject(kind, null, label, source, workspace, team, location, tableUuid);
    }
}
