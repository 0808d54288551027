package io.pqax.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.handler.ssl.JdkSslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import io.pqax.internal.Workers;
import io.pqax.storage.internal.http.Request;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Against a server on the JDK's own sockets, which sends exactly the bytes that RFC 9112 allows or forbids. */
class WireTest {
    private static final String OK = "HTTP/1.1 200 OK\r\n";
    private static final String CLOSE = "Connection: close\r\n";
    private static final Duration LONG = Duration.ofSeconds(30);

    private final Traffic traffic = new Traffic(8, null, new RetryPolicy(2, Duration.ofMillis(1), LONG, LONG));
    private final List<String> heard = new CopyOnWriteArrayList<>();
    private final AtomicInteger connections = new AtomicInteger();
    private volatile String answer = "";
    private ServerSocket server;

    @BeforeEach
    void listen() throws IOException {
        TestCertificate identity = TestCertificate.trustedHere();
        JdkSslContext tls = (JdkSslContext) SslContextBuilder.forServer(identity.key(), identity.certificate())
                .sslProvider(SslProvider.JDK)
                .build();
        server = tls.context().getServerSocketFactory().createServerSocket(0, 50, InetAddress.getLoopbackAddress());
        Workers.beside(this::serve);
    }

    @AfterEach
    void stop() throws IOException {
        server.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                OK + "Transfer-Encoding: chunked\r\n\r\n2\r\nfi\r\n2;x=y\r\nne\r\n0\r\nTrailer: 1\r\n\r\n",
                "HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 103 Early Hints\r\n\r\n" + OK + "Content-Length: 4\r\n\r\nfine"
            })
    void anAnswerInChunksOrAfterInterimOnesIsReadAndItsConnectionKept(String spelling) {
        answer = spelling;

        assertThat(List.of(send("GET"), send("GET"))).containsOnly("fine");
        assertThat(connections).hasValue(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {OK + CLOSE + "\r\nfine", OK + CLOSE + "Content-Length: 4\r\n\r\nfine"})
    void aConnectionThatTheServerEndsCostsNoTry(String spelling) {
        answer = spelling;

        assertThat(List.of(send("GET"), send("GET"))).containsOnly("fine");
        assertThat(traffic.requests()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                OK + CLOSE + "Content-Length: 9\r\n\r\nfine",
                OK + CLOSE + "Transfer-Encoding: chunked\r\n\r\n4\r\nfine\r\n",
                OK + "Transfer-Encoding: chunked\r\n\r\nfine\r\n",
                OK + "Content-Length: -4\r\n\r\nfine",
                "fine\r\n\r\n"
            })
    void anAnswerThatIsCutOrGarbledIsNeverTakenForWhole(String spelling) {
        answer = spelling;

        assertThatThrownBy(() -> send("GET")).hasMessageContaining("given up at try 2");
    }

    @Test
    void theLengthOfAHeadIsNoBodyAndAWriteWithoutOneSaysSo() {
        answer = OK + "Content-Length: 99999999999\r\n\r\n";
        assertThat(send("HEAD")).isEmpty();
        answer = OK + "Content-Length: 0\r\n\r\n";
        assertThat(send("PUT")).isEmpty();

        assertThat(heard).containsSubsequence("HEAD /?a=b HTTP/1.1", "PUT /?a=b HTTP/1.1", "content-length: 0");
        assertThat(heard).contains("host: 127.0.0.1:" + server.getLocalPort());
    }

    @Test
    void aLineBreakInAHeaderIsRefusedWithoutQuotingIt() {
        Request request = Request.of("GET", url(), "file").with("Authorization", "Bearer secret\r\nHost: other");

        assertThatThrownBy(() -> traffic.send(request, reply -> true))
                .hasMessageContaining("line break")
                .hasMessageNotContaining("secret")
                .hasNoCause();
        assertThat(connections).hasValue(0);
    }

    private String url() {
        return "https://127.0.0.1:" + server.getLocalPort() + "?a=b";
    }

    private String send(String method) {
        return traffic.send(Request.of(method, url(), "file"), reply -> new String(reply.body(), ISO_8859_1));
    }

    private void serve() {
        while (!server.isClosed()) {
            try (Socket client = server.accept()) {
                connections.incrementAndGet();
                converse(client);
            } catch (IOException ended) {
                heard.add("(ended)");
            }
        }
    }

    private void converse(Socket client) throws IOException {
        BufferedReader lines = new BufferedReader(new InputStreamReader(client.getInputStream(), ISO_8859_1));
        for (String line; (line = lines.readLine()) != null; ) {
            heard.add(line);
            if (line.isEmpty()) {
                String reply = answer;
                client.getOutputStream().write(reply.getBytes(ISO_8859_1));
                if (reply.contains(CLOSE)) {
                    return;
                }
            }
        }
    }
}
