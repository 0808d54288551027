package io.pqax.advice;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pqax.format.internal.json.JsonValues;
import io.pqax.measure.JsonObject;
import io.pqax.measure.MeasuredTable;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One thing to do about one table.
 *
 * @param id the same in every footprint in which this rule fires for the table of this source and name
 * @param tableId the id of the table's row in this footprint
 * @param table the table's label
 * @param evidence the facts that made the rule fire, in words
 * @param action what to do, in words
 * @param gain null where metadata cannot predict it
 * @param cost the bytes that the remedy rewrites; null if that is unknown
 * @param sql Spark SQL statements, without semicolons; empty where none is safe or none exists
 * @param cautions what to check first, and why statements were withheld
 */
public record Finding(
        String id,
        Rule rule,
        Severity severity,
        long tableId,
        String table,
        @Nullable String source,
        String evidence,
        String action,
        @Nullable Gain gain,
        @Nullable Long cost,
        List<String> sql,
        List<String> cautions) {

    public JsonObject json() {
        return new JsonObject()
                .put("rule", rule.id())
                .put("table", table)
                .put("severity", severity.label())
                .put("id", id)
                .put("source", source)
                .put("title", rule.title())
                .put("evidence", evidence)
                .put("action", action)
                .put(
                        "gain",
                        gain == null
                                ? null
                                : new JsonObject()
                                        .put("amount", gain.amount())
                                        .put("unit", gain.unit().label())
                                        .put("isEstimate", gain.isEstimate()))
                .put("cost", cost)
                .put("sql", sql)
                .put("cautions", cautions);
    }

    /** The statements, each ended by a semicolon, on lines of their own. */
    public String script() {
        return sql.stream().map(statement -> statement + ";").collect(Collectors.joining("\n"));
    }

    public static String id(Rule rule, MeasuredTable.Place place) {
        String key = JsonValues.toJson(
                Arrays.asList(rule.id(), place.sourceKind(), place.sourceName(), place.namespace(), place.name()));
        return UUID.nameUUIDFromBytes(key.getBytes(UTF_8)).toString();
    }
}
