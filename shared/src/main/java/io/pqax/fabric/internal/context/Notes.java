package io.pqax.fabric.internal.context;

import io.pqax.format.RowSet;
import io.pqax.format.fields.own.NoteFields;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** What could not be learned, as one note for each cause. Safe for many threads. */
public final class Notes {
    private static final int MOST_NAMES = 5;

    public enum Missing {
        IDS("IdsUnknown", "the workspace's names and ids, its capacity, its shortcuts and its models"),
        CONTEXT("ContextUnknown", "the workspace's capacity, its shortcuts and its models"),
        CAPACITY("CapacityUnknown", "the capacity of "),
        DOMAIN("DomainUnknown", "the name of the workspace's domain"),
        SHORTCUTS("ShortcutsUnknown", "the shortcuts in "),
        SQL_ENDPOINTS("ModelsUnknown", "the SQL endpoints in "),
        DEPENDENTS("ModelsUnknown", "the models and shortcuts in other workspaces that read "),
        DEFINITION("ModelNotRead", "the tables and columns that are read by "),
        MODEL_FILES("ModelNotRead", "the models given as files"),
        MODEL_ITEM("ModelItemUnknown", "the item that is read by ");

        private final String code;
        private final String words;

        Missing(String code, String words) {
            this.code = code;
            this.words = words;
        }
    }

    private final Map<String, Map<Missing, SortedSet<String>>> gapsByCause = new TreeMap<>();

    /** Adds a gap, with the name of the workspace, item or model if the gap's words call for one. */
    public synchronized void add(Missing gap, String name, String cause) {
        gapsByCause
                .computeIfAbsent(cause, first -> new EnumMap<>(Missing.class))
                .computeIfAbsent(gap, first -> new TreeSet<>())
                .add(name);
    }

    public synchronized boolean has(Missing gap) {
        return gapsByCause.values().stream().anyMatch(gaps -> gaps.containsKey(gap));
    }

    public synchronized void addTo(RowSet summary) {
        gapsByCause.forEach((cause, gaps) -> {
            String unknown = gaps.entrySet().stream()
                    .map(gap -> gap.getKey().words + listed(List.copyOf(gap.getValue())))
                    .collect(Collectors.joining("; "));
            summary.add(NoteFields.SCHEMA)
                    .set(NoteFields.CODE, gaps.keySet().iterator().next().code)
                    .set(NoteFields.MESSAGE, "Not known: " + unknown + ". " + cause);
        });
    }

    private static String listed(List<String> names) {
        return names.size() <= MOST_NAMES
                ? String.join(", ", names)
                : String.join(", ", names.subList(0, MOST_NAMES)) + " and " + (names.size() - MOST_NAMES) + " more";
    }
}
