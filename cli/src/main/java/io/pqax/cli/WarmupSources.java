package io.pqax.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import io.pqax.storage.Storage;
import io.pqax.storage.Traffic;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The part of {@link Warmup} for the sources that the sample lacks: Iceberg, folders, a flat account and a share. */
final class WarmupSources {
    private static final String BLOBS = """
            <EnumerationResults><Blobs><Blob><Name>f</Name><Properties><Etag>0x1</Etag>
            <Last-Modified>Thu, 01 Jan 2026 00:00:00 GMT</Last-Modified><Content-Length>1</Content-Length>
            <BlobType>BlockBlob</BlobType><AccessTier>Hot</AccessTier><LeaseStatus>unlocked</LeaseStatus>
            </Properties></Blob></Blobs></EnumerationResults>""";

    /** The first line answers each request for names, and the others a query. */
    private static final String SHARE = """
            {"items":[{"name":"a"}]}
            {"protocol":{"minReaderVersion":1}}
            {"metaData":{"id":"a","schemaString":"{\\"type\\":\\"struct\\",\\"fields\\":[]}","partitionColumns":[]}}
            {"file":{"id":"a","url":"a.parquet","size":1,"partitionValues":{},"stats":"{\\"numRecords\\":1}"}}""";

    private WarmupSources() {}

    static void addTo(HttpServer server) {
        answer(server, "/devstoreaccount1", "application/xml", BLOBS);
        answer(server, "/shares", "application/json", SHARE);
    }

    static void collectFrom(HttpServer server, Path scratch) throws IOException {
        String endpoint = "https://localhost:" + server.getAddress().getPort();
        new Storage(() -> new FixedToken("none"), new Traffic(1))
                .open(endpoint + "/devstoreaccount1/container")
                .children("");
        String profile = "{\"shareCredentialsVersion\":1,\"bearerToken\":\"none\",\"endpoint\":\"" + endpoint + "\"}";
        collect("--share", Files.writeString(scratch.resolve("profile.share"), profile), 1);
    }

    static void collectFolders(Path scratch) throws IOException {
        Path lake = scratch.resolve("lake");
        WarmupIceberg.write(lake.resolve("iceberg"));
        try (Stream<Path> sample = Files.walk(Path.of(System.getProperty(RunCommand.SAMPLE)))) {
            Path parquet = sample.filter(file -> file.toString().endsWith(".parquet"))
                    .findFirst()
                    .orElseThrow();
            Files.copy(
                    parquet, Files.createDirectories(lake.resolve("hive/day=1")).resolve("a.parquet"));
        }
        collect("--folder", lake, 3);
    }

    private static void collect(String option, Path source, int level) {
        PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
        Main.run(
                nowhere,
                nowhere,
                "collect",
                option,
                source.toString(),
                "--level=" + level,
                "--output=" + source + ".pqax");
    }

    private static void answer(HttpServer server, String path, String type, String text) {
        server.createContext(path, exchange -> {
            byte[] body = text.getBytes(UTF_8);
            exchange.getResponseHeaders().add("Content-Type", type);
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
    }
}
