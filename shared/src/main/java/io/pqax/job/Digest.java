package io.pqax.job;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pqax.advice.Finding;
import io.pqax.internal.Json;
import io.pqax.measure.internal.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One chat message about new findings. Names go only into elements that read no markup, so they stay text. */
record Digest(String title, List<String> lines) {
    /** Teams takes about 28 KB, which these stay below at three bytes a character. Slack takes 50 blocks. */
    private static final int MOST_FINDINGS = 15;

    private static final int LONGEST_LINE = 400;

    static Digest of(@Nullable String team, List<Finding> ranked) {
        List<String> lines = new ArrayList<>();
        ranked.stream().limit(MOST_FINDINGS).forEach(finding -> lines.add(shortened(line(finding))));
        if (ranked.size() > MOST_FINDINGS) {
            lines.add("The estate's page has " + (ranked.size() - MOST_FINDINGS) + " more.");
        }
        String count = Figures.count(ranked.size(), "new serious finding");
        return new Digest(shortened("pqax: " + count + (team == null ? "" : " for " + team)), lines);
    }

    /** An Adaptive Card, in the envelope that a Workflows webhook takes. A text run, unlike a text block, is no Markdown. */
    ObjectNode forTeams() {
        ObjectNode message = Json.object().put("type", "message");
        ArrayNode body = message.putArray("attachments")
                .addObject()
                .put("contentType", "application/vnd.microsoft.card.adaptive")
                .putObject("content")
                .put("$schema", "http://adaptivecards.io/schemas/adaptive-card.json")
                .put("type", "AdaptiveCard")
                .put("version", "1.2")
                .putArray("body");
        addTextRun(body, title).put("weight", "Bolder");
        lines.forEach(line -> addTextRun(body, line));
        return message;
    }

    ObjectNode forSlack() {
        // The notification's own text is read as markup, so it holds no name.
        ObjectNode message = Json.object().put("text", "pqax has new serious findings");
        ArrayNode blocks = message.putArray("blocks");
        Stream.concat(Stream.of(title), lines.stream())
                .forEach(line -> blocks.addObject()
                        .put("type", "section")
                        .putObject("text")
                        .put("type", "plain_text")
                        .put("emoji", false)
                        .put(
                                "text",
                                line.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")));
        return message;
    }

    private static ObjectNode addTextRun(ArrayNode body, String text) {
        // Double braces would start one of the card's date functions.
        return body.addObject()
                .put("type", "RichTextBlock")
                .putArray("inlines")
                .addObject()
                .put("type", "TextRun")
                .put("text", text.replace("{{", "{ {"));
    }

    private static String line(Finding finding) {
        return finding.rule().title() + " (" + finding.severity().label() + ") in "
                + finding.subject().fullName() + ". " + finding.evidence();
    }

    private static String shortened(String text) {
        String plain = text.replaceAll("\\p{Cntrl}", " ");
        return plain.length() <= LONGEST_LINE
                ? plain
                : plain.substring(0, plain.offsetByCodePoints(LONGEST_LINE, -1)) + "…";
    }
}
