package io.pqax.table.internal.sharing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pqax.storage.internal.Uris;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** The files of a query's answer, each split into its signed URL and an {@code add} action that is safe to keep. */
final class SharedFiles {
    private static final Pattern END_OF_PATH = Pattern.compile("[?#]");

    private final Map<String, File> byId = new LinkedHashMap<>();

    /** @param members of its action, all but the path, as JSON without the braces */
    private record File(String url, String pathInUrl, String members) {
        @Override
        public String toString() {
            return "a shared file";
        }
    }

    void add(JsonNode file, int partitionLevels) throws IOException {
        boolean isWrapped = file.has("deltaSingleAction");
        JsonNode action = isWrapped ? file.path("deltaSingleAction").path("add") : file;
        String url = action.path(isWrapped ? "path" : "url").textValue();
        String id = file.path("id").textValue();
        if (!(action instanceof ObjectNode add) || url == null || id == null) {
            throw new IOException("A file lacks its id or its URL.");
        }
        add.retain(
                "size", "modificationTime", "partitionValues", "stats", "deletionVector", "tags", "clusteringProvider");
        add.put("stats", counts(add.path("stats").asText("")));
        if (add.path("deletionVector") instanceof ObjectNode vector) {
            vector.remove("pathOrInlineDv");
        }
        if (add.path("tags") instanceof ObjectNode tags) {
            tags.properties().removeIf(tag -> !tag.getKey().equalsIgnoreCase("VORDER"));
        }
        String json = add.toString();
        byId.put(id, new File(url, pathIn(url, partitionLevels), json.substring(1, json.length() - 1)));
    }

    void addAll(SharedFiles more) {
        byId.putAll(more.byId);
    }

    /** The signed URL of each file, by its path. */
    Map<String, String> urls() {
        Map<String, String> urls = new HashMap<>();
        byPath().forEach((path, file) -> urls.put(path, file.url()));
        return urls;
    }

    /** As in a commit, with no URL and no bounds. */
    byte[] actions() {
        ByteArrayOutputStream actions = new ByteArrayOutputStream();
        byPath().forEach((path, file) -> actions.writeBytes(
                ("{\"add\":{\"path\":\"" + Uris.escape(path) + "\"," + file.members() + "}}\n").getBytes(UTF_8)));
        return actions.toByteArray();
    }

    /** Where a URL does not name its file, the server's id stands for the path. */
    private Map<String, File> byPath() {
        Map<String, Integer> uses = new HashMap<>();
        byId.values().forEach(file -> uses.merge(file.pathInUrl(), 1, Integer::sum));
        Map<String, File> files = new LinkedHashMap<>();
        byId.forEach((id, file) -> {
            boolean isNamed = file.pathInUrl().endsWith(".parquet") && uses.getOrDefault(file.pathInUrl(), 0) == 1;
            files.put(isNamed ? file.pathInUrl() : id, file);
        });
        return files;
    }

    /** A URL does not say where the table begins, so only the file's name and its partition folders are taken. */
    private static String pathIn(String url, int partitionLevels) {
        String[] names = Uris.decode(END_OF_PATH.split(url, 2)[0]).split("/", -1);
        int first = names.length - 1;
        while (first > 0 && names.length - first <= partitionLevels && names[first - 1].contains("=")) {
            first--;
        }
        return String.join("/", Arrays.asList(names).subList(first, names.length));
    }

    /** Statistics without their bounds, which are data values. Damaged ones stay damaged, to be reported. */
    private static String counts(String stats) {
        if (stats.isEmpty()) {
            return "";
        }
        StringWriter kept = new StringWriter();
        try (JsonParser all = SharingApi.JSON.createParser(stats);
                JsonGenerator counts = SharingApi.JSON.createGenerator(kept)) {
            if (all.nextToken() != JsonToken.START_OBJECT) {
                return "[]";
            }
            counts.writeStartObject();
            for (String name; (name = all.nextFieldName()) != null; ) {
                if (name.equals("numRecords") || name.equals("nullCount")) {
                    counts.copyCurrentStructure(all);
                } else {
                    all.nextToken();
                    all.skipChildren();
                }
            }
            counts.writeEndObject();
        } catch (IOException damaged) {
            return "[]";
        }
        return kept.toString();
    }
}
