package io.pqax.functions.footprints;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pqax.advice.Advice;
import io.pqax.advice.AdviceSettings;
import io.pqax.advice.Advisor;
import io.pqax.advice.Trend;
import io.pqax.format.FootprintException;
import io.pqax.format.FootprintReader;
import io.pqax.format.Row;
import io.pqax.format.fields.IssueFields;
import io.pqax.format.internal.Timestamps;
import io.pqax.functions.OwnFiles;
import io.pqax.internal.Json;
import io.pqax.measure.Measures;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** A footprint seen beside the earlier ones of its target. */
record Review(Landed landed, FootprintReader footprint) {
    private static final int NIGHTS_OF_TREND = 7;
    private static final int TOP_FINDINGS = 5;

    Advice advice() {
        AdviceSettings settings = landed.catalog().adviceSettings();
        Trend trend = new Trend();
        // Only the guardrails of a capacity are forecast.
        if (settings.sku() != null) {
            landed.earlier().stream().limit(NIGHTS_OF_TREND).forEach(earlier -> readIfThere(earlier, trend::add));
        }
        return Advisor.advise(footprint, settings, trend);
    }

    /** What the API answers for the footprint, and what the landed event carries. */
    ObjectNode summary() {
        Measures measures = Measures.of(footprint);
        ObjectNode summary = Json.object()
                .put("id", landed.id())
                .put("target", landed.catalog().target())
                .put("footprintId", footprint.footprintId())
                .put("collectedAt", Timestamps.format(landed.collectedAt()))
                .put("url", landed.url())
                .putPOJO("totals", Totals.of(measures));
        landed.earlier().stream()
                .findFirst()
                .flatMap(last -> readIfThere(last, older -> Totals.change(last.id(), Measures.of(older), measures)))
                .ifPresent(change -> summary.set("change", change));
        Map<String, Integer> issues = new TreeMap<>();
        for (Row issue : footprint.summary().rows(IssueFields.SCHEMA)) {
            issues.merge(issue.getOr(IssueFields.CODE, ""), 1, Integer::sum);
        }
        return summary.putPOJO("issues", issues)
                .putPOJO(
                        "topFindings",
                        advice().findings().stream()
                                .limit(TOP_FINDINGS)
                                .map(finding -> Json.read(finding.json().toText(), ObjectNode.class))
                                .toList());
    }

    /** An earlier file that somebody has deleted or damaged must not keep tonight's from landing. */
    private static <T> Optional<T> readIfThere(Landed earlier, Function<FootprintReader, T> use) {
        try {
            return OwnFiles.ifThere(() -> earlier.read(use));
        } catch (FootprintException damaged) {
            return Optional.empty();
        }
    }
}
