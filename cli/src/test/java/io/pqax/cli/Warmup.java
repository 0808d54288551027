package io.pqax.cli;

import io.pqax.storage.DfsServer;
import io.pqax.storage.LocalStore;
import io.pqax.storage.LoopbackServer;
import io.pqax.storage.LoopbackServer.Answer;
import io.pqax.storage.Storage;
import io.pqax.storage.Traffic;
import io.pqax.table.internal.iceberg.WrittenTable;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;

/**
 * Runs every command once, on disk and on loopback. The build has the JVM list the classes that this loads, and the
 * launcher archives them, which halves the start of every command. A command that fails here fails the build.
 */
public final class Warmup {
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

    private final Path workspace;
    private final Path scratch;

    private Warmup(Path workspace, Path scratch) {
        this.workspace = workspace;
        this.scratch = scratch;
    }

    /** Takes the folder of the samples. The variable {@code PQAX_TOKEN} must hold {@link DfsServer#TOKEN}. */
    public static void main(String[] arguments) throws IOException {
        Path scratch = Files.createTempDirectory("pqax-warmup");
        System.setProperty("user.home", scratch.toString());
        System.setProperty(
                SampleEstate.PROPERTY, Path.of(arguments[0], "estate").toString());
        try {
            Warmup warmup = new Warmup(Path.of(arguments[0], "workspace").toRealPath(), scratch);
            warmup.readOverTls();
            warmup.useFootprints();
            warmup.readOtherFormats();
        } finally {
            new LocalStore(scratch).deleteFolder("");
            Traffic.stopThreads();
        }
    }

    private void readOverTls() throws IOException {
        try (DfsServer lake = new DfsServer(workspace.getParent());
                LoopbackServer blobs =
                        new LoopbackServer(call -> new Answer(200, BLOBS).with("Content-Type", "application/xml"));
                LoopbackServer share = new LoopbackServer(call -> new Answer(200, SHARE))) {
            Traffic.warmUp();
            for (int night = 0; night < 2; night++) {
                pqax(
                        "run",
                        "--endpoint=" + lake.endpoint(),
                        "--workspace=" + workspace.getFileName(),
                        "--access-token-env=PQAX_TOKEN",
                        "--details",
                        "--to=" + scratch);
            }
            new Storage(() -> DfsServer.credential(DfsServer.TOKEN), new Traffic(1))
                    .open(blobs.endpoint() + "/devstoreaccount1/container")
                    .children("");
            Path profile = Files.writeString(
                    scratch.resolve("profile.share"),
                    "{\"shareCredentialsVersion\":1,\"bearerToken\":\"none\",\"endpoint\":\"%s\"}"
                            .formatted(share.endpoint()));
            pqax("collect", "--share", profile, "--level=1", "--output", scratch.resolve("share.pqax"));
        }
    }

    private void useFootprints() {
        Path file = scratch.resolve("local.pqax");
        pqax("collect", "--local", workspace, "--output", file);
        Stream.of("check", "info", "tables", "usage", "advise").forEach(command -> pqax(command, file));
        pqax("tables", file, "--json");
        pqax("show", file, "orders");
        pqax("diff", file, file);
        pqax("diff", file, file, "--json");
        pqax("run", "--to", scratch);
        pqax("report", file, "--output", scratch.resolve("report.html"));
        pqax("export", file, "--to", scratch.resolve("csv"));
        pqax("export", file, "--to", scratch.resolve("parquet"), "--format=parquet");
    }

    private void readOtherFormats() throws IOException {
        Path lake = scratch.resolve("lake");
        new WrittenTable(lake.resolve("iceberg"), 2, WrittenTable.BY_REGION).append("region=north/a.parquet", 20);
        try (Stream<Path> files = Files.walk(workspace)) {
            Files.copy(
                    files.filter(file -> file.toString().endsWith(".parquet"))
                            .findFirst()
                            .orElseThrow(),
                    Files.createDirectories(lake.resolve("hive/day=1")).resolve("a.parquet"));
        }
        pqax("collect", "--folder", lake, "--level=3", "--output", scratch.resolve("lake.pqax"));
    }

    private static void pqax(Object... words) {
        StringWriter printed = new StringWriter();
        PrintWriter out = new PrintWriter(printed);
        if (Main.run(out, out, Stream.of(words).map(String::valueOf).toArray(String[]::new)) != 0) {
            throw new IllegalStateException(Arrays.toString(words) + " failed:\n" + printed);
        }
    }
}
