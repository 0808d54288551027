package io.pqax.table.internal.sharing;

import static io.pqax.format.Unknown.UNKNOWN;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.pqax.storage.StorageException;
import io.pqax.storage.StorageException.Reason;
import java.io.IOException;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A server's answer about a table, in either response format. The {@code delta} format wraps the log's own actions,
 * and the {@code parquet} format has some of their fields.
 */
final class TableAnswer {
    private final SharedFiles files = new SharedFiles();
    private final long version;
    private JsonNode protocol = MissingNode.getInstance();
    private JsonNode metadata = MissingNode.getInstance();
    private JsonNode end = MissingNode.getInstance();

    /** An {@link IOException} means that the answer is not whole. */
    TableAnswer(byte[] body, Function<String, @Nullable String> headers) throws IOException {
        String versionText = String.valueOf(headers.apply("Delta-Table-Version"));
        this.version = versionText.matches("\\d{1,15}") ? Long.parseLong(versionText) : UNKNOWN;
        try (MappingIterator<JsonNode> lines =
                SharingApi.JSON.readerFor(JsonNode.class).readValues(body)) {
            while (lines.hasNextValue()) {
                add(lines.nextValue());
            }
        }
        String capabilities =
                String.valueOf(headers.apply(SharingApi.CAPABILITIES)).toLowerCase(Locale.ROOT);
        boolean lacksEnd = end.isMissingNode() && capabilities.contains("includeendstreamaction=true");
        if (!hasFailed() && (!protocol.isObject() || !metadata.isObject() || lacksEnd)) {
            throw new IOException("The answer lacks its start or its end.");
        }
    }

    /** Takes in the next page of the same query. */
    void append(TableAnswer page) {
        if (page.version != version) {
            throw new StorageException(
                    Reason.FAILED, "The sharing server's pages are of different versions of the table.");
        }
        files.addAll(page.files);
    }

    /** Whether the server failed after it had begun to answer. */
    boolean hasFailed() {
        return end.hasNonNull("errorMessage");
    }

    JsonNode errorMessage() {
        return end.path("errorMessage");
    }

    long version() {
        return version;
    }

    /** Changes when the table is created anew and, if the server gives totals, when other partitions are shared. */
    String identity() {
        return metadata().path("id") + " " + metadata.path("numFiles") + " " + metadata.path("size") + " "
                + isDeltaFormat();
    }

    boolean isDeltaFormat() {
        return protocol.has("deltaProtocol");
    }

    JsonNode protocol() {
        return isDeltaFormat() ? protocol.path("deltaProtocol") : protocol;
    }

    JsonNode metadata() {
        return isDeltaFormat() ? metadata.path("deltaMetadata") : metadata;
    }

    SharedFiles files() {
        return files;
    }

    /** {@code nextPageToken} or {@code refreshToken}; empty if there is none. */
    String token(String name) {
        return end.path(name).asText("");
    }

    private void add(JsonNode line) throws IOException {
        end = line.path("endStreamAction");
        if (line.hasNonNull("protocol")) {
            protocol = line.path("protocol");
        } else if (line.hasNonNull("metaData")) {
            metadata = line.path("metaData");
        } else if (line.hasNonNull("file")) {
            files.add(line.path("file"), metadata().path("partitionColumns").size());
        }
    }
}
