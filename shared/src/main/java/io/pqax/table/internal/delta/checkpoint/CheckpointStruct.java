package io.pqax.table.internal.delta.checkpoint;

import static io.pqax.format.Unknown.UNKNOWN;

import io.pqax.table.internal.delta.actions.Struct;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A field of a checkpoint in the current row. A column is decoded only once a row needs it. */
final class CheckpointStruct implements Struct {
    private final CheckpointField field;
    private final CheckpointRows rows;
    private final Map<String, CheckpointStruct> children = new HashMap<>();
    private final List<CheckpointField> leaves;

    /** The leaf whose definition level tells whether this field is present. */
    private final @Nullable CheckpointField witness;

    CheckpointStruct(CheckpointField field, CheckpointRows rows) {
        this.field = field;
        this.rows = rows;
        this.leaves = field.leaves();
        this.witness = firstOutsideLists(leaves);
        field.children().forEach((name, child) -> children.put(name, new CheckpointStruct(child, rows)));
    }

    private static @Nullable CheckpointField firstOutsideLists(List<CheckpointField> leaves) {
        for (CheckpointField leaf : leaves) {
            if (leaf.repetition() == 0) {
                return leaf;
            }
        }
        return null;
    }

    boolean isPresent() {
        return witness != null && rows.cursor(witness).definition() >= field.definition();
    }

    @Override
    public Collection<String> names() {
        return field.children().keySet();
    }

    @Override
    public @Nullable Struct child(String name) {
        CheckpointStruct child = children.get(name);
        return child != null && child.isPresent() ? child : null;
    }

    @Override
    public @Nullable String text(String name) {
        ColumnCursor cursor = cursor(name);
        return cursor == null ? null : cursor.text();
    }

    @Override
    public long number(String name) {
        ColumnCursor cursor = cursor(name);
        return cursor == null ? UNKNOWN : cursor.number();
    }

    @Override
    public @Nullable Boolean flag(String name) {
        ColumnCursor cursor = cursor(name);
        return cursor == null ? null : cursor.flag();
    }

    @Override
    public List<String> texts(String name) {
        List<String> texts = new ArrayList<>(entries(name, 0));
        texts.removeIf(Objects::isNull);
        return texts;
    }

    @Override
    public Map<String, String> map(String name) {
        List<@Nullable String> keys = entries(name, 0);
        if (keys.isEmpty()) {
            return Map.of();
        }
        List<@Nullable String> values = entries(name, 1);
        Map<String, String> map = new LinkedHashMap<>();
        for (int entry = 0; entry < Math.min(keys.size(), values.size()); entry++) {
            if (keys.get(entry) != null && values.get(entry) != null) {
                map.put(keys.get(entry), values.get(entry));
            }
        }
        return map;
    }

    private @Nullable ColumnCursor cursor(String name) {
        CheckpointField child = field.children().get(name);
        return child == null || child.type() == null ? null : rows.cursor(child);
    }

    /** Writers name the levels of lists and maps as they like, so the leaves go by position. */
    private List<@Nullable String> entries(String name, int leaf) {
        CheckpointStruct child = children.get(name);
        return child == null || leaf >= child.leaves.size()
                ? List.of()
                : rows.cursor(child.leaves.get(leaf)).texts();
    }
}
