package io.pqax.estate.internal;

import io.pqax.format.Field;
import io.pqax.format.Row;
import io.pqax.format.Rows;
import io.pqax.format.fields.SourceFields;
import io.pqax.format.fields.own.NoteFields;
import io.pqax.format.fields.own.WorkspaceFields;
import io.pqax.measure.Measures;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The workspace or folder that a footprint is of.
 *
 * @param itemKeys the ids and locations of its items, which tell it from another of the same name
 * @param notes the context that the collection had to go without
 */
public record Origin(
        String workspace,
        @Nullable String capacity,
        @Nullable String domain,
        List<String> itemKeys,
        List<String> notes) {

    public static Origin named(String workspace) {
        return new Origin(workspace, null, null, List.of(), List.of());
    }

    public static Origin of(Measures measures) {
        Rows fabric = measures.summary().rows(WorkspaceFields.SCHEMA);
        String capacity = nameOrId(fabric, WorkspaceFields.CAPACITY_NAME, WorkspaceFields.CAPACITY_ID);
        String sku = fabric.isEmpty() ? null : fabric.get(0, WorkspaceFields.SKU);
        return new Origin(
                measures.workspace(),
                capacity == null || sku == null ? capacity : capacity + " (" + sku + ")",
                nameOrId(fabric, WorkspaceFields.DOMAIN_NAME, WorkspaceFields.DOMAIN_ID),
                itemKeysOf(measures.summary().rows(SourceFields.SCHEMA)),
                measures.summary().rows(NoteFields.SCHEMA).stream()
                        .map(note -> note.get(NoteFields.MESSAGE))
                        .filter(Objects::nonNull)
                        .toList());
    }

    public static List<String> itemKeysOf(Rows sources) {
        List<String> keys = new ArrayList<>();
        for (Row source : sources) {
            keys.add(source.getOr(SourceFields.LOCATION, source.getOr(SourceFields.NAME, "")));
            String id = source.get(SourceFields.ITEM_ID);
            if (id != null) {
                keys.add(id);
            }
            // Items come and go, but the folder that holds them stays.
            String location = source.getOr(SourceFields.LOCATION, "");
            if (source.getOr(SourceFields.KIND, "").startsWith("OneLake") && location.contains("/")) {
                keys.add(location.substring(0, location.lastIndexOf('/') + 1));
            }
        }
        return keys.isEmpty() ? List.of("") : keys.stream().distinct().toList();
    }

    Origin withoutNotes() {
        return new Origin(workspace, capacity, domain, List.of(), List.of());
    }

    private static @Nullable String nameOrId(Rows fabric, Field<String> name, Field<String> id) {
        if (fabric.isEmpty()) {
            return null;
        }
        return fabric.get(0, name) != null ? fabric.get(0, name) : fabric.get(0, id);
    }
}
