package io.pqax.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.pqax.storage.LocalStore;
import io.pqax.storage.Storage;
import io.pqax.storage.Store;
import io.pqax.storage.Traffic;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/**
 * Does a little of everything, on the sample and against a server of its own on loopback. The launcher runs it once
 * after a build and has the JVM archive the classes that it loaded, which halves the start of every later command.
 */
public final class Warmup {
    private static final String PASSWORD = "temporary";
    private static final String LISTING =
            "{\"paths\":[{\"name\":\"f\",\"contentLength\":\"1\",\"etag\":\"0x1\",\"lastModified\":\"Thu, 01 Jan 2026 00:00:00 GMT\"}]}";

    private Warmup() {}

    public static void main(String[] arguments) throws IOException, GeneralSecurityException, InterruptedException {
        Path scratch = Files.createTempDirectory("pqax-warmup");
        System.setProperty("user.home", scratch.toString());
        try {
            readOverTls(scratch);
            Traffic.warmUp();
            runCommands(scratch.toString());
            WarmupSources.collectFolders(scratch);
        } finally {
            new LocalStore(scratch).deleteFolder("");
        }
        Traffic.stopThreads();
        System.exit(0);
    }

    private static void runCommands(String scratch) {
        PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
        String file = Path.of(scratch, "footprint.pqax").toString();
        List<List<String>> commands = List.of(
                List.of("run", "--to", scratch),
                List.of("run", "--to", scratch, "--details"),
                List.of("collect", "--folder", System.getProperty(RunCommand.SAMPLE), "--output", file),
                List.of("check", file),
                List.of("info", file),
                List.of("tables", file, "--json"),
                List.of("diff", file, file),
                List.of("advise", file),
                List.of("report", file, "--output", scratch + "/report.html"),
                List.of("export", file, "--to", scratch + "/files"),
                List.of("export", file, "--to", scratch + "/files", "--format", "parquet"));
        commands.forEach(command -> Main.run(nowhere, nowhere, command.toArray(String[]::new)));
    }

    private static void readOverTls(Path scratch) throws IOException, GeneralSecurityException, InterruptedException {
        Path keys = scratch.resolve("keys.p12");
        HttpsServer server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(selfSigned(keys)));
        server.createContext("/", Warmup::answer);
        WarmupSources.addTo(server);
        server.start();
        try {
            System.setProperty("javax.net.ssl.trustStore", keys.toString());
            System.setProperty("javax.net.ssl.trustStorePassword", PASSWORD);
            Store store = new Storage(() -> new FixedToken("none"), new Traffic(1))
                    .open("https://localhost:" + server.getAddress().getPort() + "/container");
            store.children("").forEach(file -> store.read(file.path()));
            WarmupSources.collectFrom(server, scratch);
        } finally {
            server.stop(0);
        }
    }

    private static SSLContext selfSigned(Path keys) throws IOException, GeneralSecurityException, InterruptedException {
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        List<String> command = new ArrayList<>(List.of(keytool, "-genkeypair", "-keyalg", "RSA"));
        command.addAll(List.of("-dname", "CN=localhost", "-ext", "SAN=dns:localhost"));
        command.addAll(List.of("-keystore", keys.toString(), "-storepass", PASSWORD));
        new ProcessBuilder(command).start().waitFor();
        KeyManagerFactory managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        managers.init(KeyStore.getInstance(keys.toFile(), PASSWORD.toCharArray()), PASSWORD.toCharArray());
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(managers.getKeyManagers(), null, null);
        return context;
    }

    private static void answer(HttpExchange exchange) throws IOException {
        byte[] body = LISTING.getBytes(UTF_8);
        exchange.sendResponseHeaders(200, body.length);
        exchange.getResponseBody().write(body);
        exchange.close();
    }
}
