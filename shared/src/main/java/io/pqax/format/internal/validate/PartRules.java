package io.pqax.format.internal.validate;

import static io.pqax.format.Unknown.UNKNOWN;

import io.pqax.format.Field;
import io.pqax.format.Field.Trait;
import io.pqax.format.FieldType;
import io.pqax.format.Manifest;
import io.pqax.format.PqaxTables;
import io.pqax.format.TableSchema;
import io.pqax.format.internal.json.Document;
import io.pqax.format.internal.json.ParsedTable;
import io.pqax.format.internal.json.PartParser;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rules that one part can be checked against alone. */
public final class PartRules {
    private static final int MAX_ROWS = 250_000;

    private static final PartParser.Keep KEEP = new PartParser.Keep() {
        @Override
        public boolean field(TableSchema table, Field<?> field) {
            return field.type() == FieldType.ID || field.target() != null || TotalRules.reads(table, field);
        }

        @Override
        public boolean faulty() {
            return true;
        }
    };

    private final String name;
    private final Violations found = new Violations();
    private final List<Evidence.Slice> slices = new ArrayList<>();
    private final Set<String> unreadTables = new HashSet<>();

    private PartRules(String name) {
        this.name = name;
    }

    /**
     * Applies the rules to one part.
     *
     * @param document null if the part has no entry that can be read
     * @param stated the rows that the manifest claims for each table; null if it does not say which tables it holds
     */
    public static PartRules check(@Nullable Document document, @Nullable Map<String, Long> stated) {
        PartRules rules = new PartRules(document == null ? "" : document.name());
        rules.checkPart(
                DocumentRules.check(document, rules.found, json -> PartParser.parse(rules.name, json, KEEP)), stated);
        return rules;
    }

    private void checkPart(PartParser.@Nullable Part part, @Nullable Map<String, Long> stated) {
        if (part != null && !part.isObject()) {
            found.add("json.topLevel", "The document is not a JSON object.", name);
        }
        if (part == null || !part.isObject()) {
            unreadTables.addAll(
                    stated == null
                            ? PqaxTables.TABLES.stream().map(TableSchema::name).toList()
                            : stated.keySet());
            return;
        }
        Set<String> members = new LinkedHashSet<>(part.tables().keySet());
        members.addAll(part.others().keySet());
        if (stated != null && !stated.keySet().equals(members)) {
            found.add("part.tables", "The part's tables are not those that the manifest states.", name);
            unreadTables.addAll(stated.keySet());
            unreadTables.removeAll(members);
        }
        if (!isSummary() && members.size() > 1) {
            found.add("part.singleTable", "A detail part holds " + members.size() + " tables.", name);
        }
        for (String member : members) {
            TableSchema known = PqaxTables.findTable(member);
            ParsedTable table = part.tables()
                    .getOrDefault(member, new ParsedTable(known == null ? new TableSchema(member) : known));
            checkTable(
                    table,
                    stated == null ? UNKNOWN : stated.getOrDefault(member, UNKNOWN),
                    PqaxTables.isStandard(member));
        }
    }

    public void report(Violations all, Evidence evidence) {
        all.addAll(found);
        slices.forEach(evidence::add);
        unreadTables.forEach(evidence::markUnread);
    }

    private boolean isSummary() {
        return name.equals(Manifest.SUMMARY);
    }

    private void checkTable(ParsedTable table, long statedRows, boolean isKnown) {
        TableSchema schema = table.rows().schema();
        if (isKnown && PqaxTables.SUMMARY_TABLES.contains(schema) != isSummary()) {
            String message =
                    isSummary() ? "A detail table is in the summary." : "A summary table is outside the summary.";
            found.add("part.kind", message, name, schema.name(), null);
        }
        if (!isSummary() && statedRows > MAX_ROWS) {
            found.add("part.tooLarge", "The part states over 250,000 rows.", name, schema.name(), null);
        }
        for (Map.Entry<String, ParsedTable.Shape> member : table.shapes().entrySet()) {
            int length = member.getValue().length();
            if (length != ParsedTable.NO_ARRAY && statedRows != UNKNOWN && length != statedRows) {
                found.add(
                        "part.rowCount",
                        "The array has " + length + " value(s), which is not what the manifest states.",
                        name,
                        schema.name(),
                        member.getKey());
                break;
            }
        }
        for (Field<?> field : schema.fields()) {
            if (isKnown && !field.isExtension()) {
                checkField(table, field, statedRows);
            }
        }
        if (isKnown) {
            slices.add(Evidence.Slice.of(name, table));
        }
    }

    private void checkField(ParsedTable table, Field<?> field, long statedRows) {
        found.countCheck();
        String tableName = table.rows().schema().name();
        ParsedTable.Shape shape = table.shape(field);
        found.addFaults(shape.faults(), name, tableName, field.name());
        boolean lacksValue = shape.length() == ParsedTable.NO_ARRAY
                ? statedRows > 0 || !table.rows().isEmpty()
                : shape.hasNull() || shape.length() < table.rows().size();
        if (lacksValue && field.is(Trait.REQUIRED)) {
            found.add("table.required", "A required field is absent or null in a row.", name, tableName, field.name());
        }
    }
}
