package io.pqax.table.internal.iceberg;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pqax.storage.Entry;
import io.pqax.table.internal.GeneratedMetadata;
import io.pqax.table.internal.TableProperties;
import io.pqax.table.internal.TableScan;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.util.JsonUtil;

/** Reads a metadata file, less all that may be a data value, a secret or a person: nothing later can leak those. */
final class MetadataJson {
    static final String NDV = "ndv";
    static final String ENGINE_NAME = "engine-name";
    static final String ENGINE_VERSION = "engine-version";
    static final String COMMENT = "comment";

    /** In a snapshot's summary, this stands for XTable's signature. */
    static final String GENERATED = "generated";

    private static final int NEWEST_FORMAT_VERSION = 3;
    private static final String VIEW_ID = "view-uuid";
    private static final Set<String> SUMMARY_TEXTS = Set.of("operation", ENGINE_NAME, ENGINE_VERSION);

    /** By name too, because the id of a job or a user can be a number, and {@code partitions.*} names hold values. */
    private static final Pattern METRIC =
            Pattern.compile("(added|deleted|removed|total|changed|manifests|entries)(-[a-z]+)+");

    private static final Pattern NUMBER = Pattern.compile("\\d{1,19}");

    private MetadataJson() {}

    static TableMetadata read(TableScan scan, Entry file) {
        boolean dataValues = scan.options().dataValues();
        MetadataParsing.Parser<byte[]> parser = () -> {
            ObjectNode root = (ObjectNode) JsonUtil.mapper().readTree(text(scan, file));
            check(root);
            scrub(root, dataValues);
            return JsonUtil.mapper().writeValueAsBytes(root);
        };
        // With data values the properties are whole, which the cache must not hold.
        byte[] json = dataValues
                ? MetadataParsing.safely(parser)
                : MetadataParsing.bytes(scan, "iceberg-metadata-2", file, parser);
        return MetadataParsing.safely(() ->
                TableMetadataParser.fromJson(file.path(), JsonUtil.mapper().readTree(json)));
    }

    private static boolean isMetric(String name, String value) {
        return METRIC.matcher(name).matches() && NUMBER.matcher(value).matches();
    }

    private static byte[] text(TableScan scan, Entry file) throws IOException {
        byte[] stored = ReadOnlyFileIO.read(scan.store(), file);
        if (!file.name().endsWith(".gz") && !file.name().endsWith(".gz.metadata.json")) {
            return stored;
        }
        try (InputStream inflated = new GZIPInputStream(new ByteArrayInputStream(stored))) {
            byte[] text = inflated.readNBytes(ReadOnlyFileIO.LARGEST_FILE + 1);
            ReadOnlyFileIO.checkSize(text.length);
            return text;
        }
    }

    /** Whether the file describes a view. Nothing else is kept of it, since a view's SQL can hold data values. */
    static boolean isView(TableScan scan, Entry file) {
        MetadataParsing.Parser<byte[]> parser =
                () -> new byte[JsonUtil.mapper().readTree(text(scan, file)).has(VIEW_ID) ? 1 : 0];
        return MetadataParsing.bytes(scan, "iceberg-view-1", file, parser).length > 0;
    }

    private static void check(ObjectNode root) {
        if (root.has(VIEW_ID)) {
            throw new NotReadException("It describes a view, not a table.");
        }
        int version = root.path("format-version").asInt();
        if (version > NEWEST_FORMAT_VERSION) {
            throw new NotReadException("Its format version is " + version + ", and only 1 to 3 are supported.");
        }
        JsonNode snapshotId = root.path("current-snapshot-id");
        if (snapshotId.isNumber() && !snapshotId.canConvertToLong()) {
            throw new NotReadException("Its current-snapshot-id does not fit the 64 bits that Iceberg allows."
                    + " Report this to the makers of the table's writer.");
        }
    }

    private static void scrub(ObjectNode root, boolean dataValues) {
        root.remove("encryption-keys");
        removeDefaults(root.path("schema"));
        removeDefaults(root.path("schemas"));
        if (root.path("properties") instanceof ObjectNode properties) {
            Map<String, String> all = JsonUtil.getStringMap("properties", root);
            properties.removeAll();
            TableProperties.recorded(all, dataValues).forEach(properties::put);
            // The comment is the table's description.
            if (all.containsKey(COMMENT)) {
                properties.put(COMMENT, all.get(COMMENT));
            }
        }
        for (JsonNode snapshot : root.path("snapshots")) {
            if (snapshot.path("summary") instanceof ObjectNode summary) {
                boolean isSigned = GeneratedMetadata.XTABLE_KEYS.stream().anyMatch(summary::has);
                summary.properties()
                        .removeIf(entry -> !SUMMARY_TEXTS.contains(entry.getKey())
                                && !isMetric(entry.getKey(), entry.getValue().asText()));
                if (isSigned) {
                    summary.put(GENERATED, "");
                }
            }
        }
        for (JsonNode statistics : root.path("statistics")) {
            for (JsonNode blob : statistics.path("blob-metadata")) {
                if (blob.path("properties") instanceof ObjectNode properties) {
                    properties.retain(NDV);
                }
            }
        }
    }

    private static void removeDefaults(JsonNode schema) {
        if (schema instanceof ObjectNode field) {
            field.remove(List.of("initial-default", "write-default"));
        }
        schema.forEach(MetadataJson::removeDefaults);
    }
}
