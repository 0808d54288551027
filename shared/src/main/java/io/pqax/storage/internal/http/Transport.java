package io.pqax.storage.internal.http;

import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpVersion;
import io.pqax.internal.Product;
import io.pqax.internal.Workers;
import io.pqax.storage.StorageException;
import io.pqax.storage.StorageException.Reason;
import java.io.IOException;
import java.net.URL;
import java.time.Duration;
import java.util.Deque;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * One exchange, on a connection that is kept for the next. It is on Netty itself, because the layers that the Azure
 * SDK's client puts on top make a collection over HTTPS take a fifth more CPU.
 */
public final class Transport {
    /** A server that sends a byte now and then never stalls, so a whole exchange has a limit too. */
    private static final int STALLS_AN_EXCHANGE = 10;

    private static final int OPENED_AT_A_TIME = 8;

    /** Shared by the process. {@link Limit} bounds their number. */
    private static final Map<Connector, Deque<Connection>> IDLE = new ConcurrentHashMap<>();

    private static final Set<Connector> CONNECTING_AHEAD = ConcurrentHashMap.newKeySet();

    private final Duration stall;
    private final ProxySettings proxy = ProxySettings.of(System.getenv());

    Transport(Duration stall) {
        this.stall = stall;
    }

    /** Makes no connection. */
    public static void warmUp() {
        Connector.tls();
    }

    boolean usesProxy(URL url) {
        return proxy.appliesTo(url.getHost());
    }

    /** Whatever keeps a whole answer from arriving is the {@link IOException}, or its cause. */
    Reply exchange(URL url, Request request) throws IOException, InterruptedException {
        FullHttpRequest outgoing = encode(url, request);
        Connector server = serverOf(url);
        Deque<Connection> idle = idleTo(server);
        try {
            Connection connection;
            do {
                connection = idle.poll();
            } while (connection != null && !connection.isOpen());
            connection = connection == null ? server.open() : connection;
            Reply reply = await(connection, outgoing, request);
            idle.push(connection);
            return reply;
        } catch (ExecutionException failure) {
            if (failure.getCause() instanceof StorageException refusal) {
                throw refusal;
            }
            if (failure.getCause() instanceof Error error) {
                throw error;
            }
            throw new IOException(failure.getCause());
        }
    }

    /** Stops at the first failure, which a request will meet too, and explain. */
    void connectAhead(URL url, int wanted) {
        Connector server = serverOf(url);
        if (!CONNECTING_AHEAD.add(server)) {
            return;
        }
        Workers.beside(() -> {
            try {
                Deque<Connection> idle = idleTo(server);
                int missing =
                        wanted - (int) idle.stream().filter(Connection::isOpen).count();
                new Workers(OPENED_AT_A_TIME).forEach(missing, index -> idle.addLast(openOrStop(server)));
            } finally {
                CONNECTING_AHEAD.remove(server);
            }
        });
    }

    private static Connection openOrStop(Connector server) {
        try {
            return server.open();
        } catch (IOException | ExecutionException | InterruptedException failure) {
            throw new IllegalStateException(failure);
        }
    }

    private Connector serverOf(URL url) {
        int port = url.getPort() < 0 ? url.getDefaultPort() : url.getPort();
        return new Connector(url.getHost(), port, usesProxy(url) ? proxy.proxy() : null, stall);
    }

    private static Deque<Connection> idleTo(Connector server) {
        return IDLE.computeIfAbsent(server, unused -> new ConcurrentLinkedDeque<>());
    }

    private Reply await(Connection connection, FullHttpRequest outgoing, Request request)
            throws IOException, ExecutionException, InterruptedException {
        try {
            return connection.send(outgoing, request).get(stall.toMillis() * STALLS_AN_EXCHANGE, TimeUnit.MILLISECONDS);
        } catch (TimeoutException trickling) {
            connection.close(trickling);
            throw new IOException(trickling);
        } catch (InterruptedException interrupted) {
            connection.close(interrupted);
            throw interrupted;
        }
    }

    private static FullHttpRequest encode(URL url, Request request) {
        byte[] body = request.body();
        try {
            FullHttpRequest outgoing = new DefaultFullHttpRequest(
                    HttpVersion.HTTP_1_1,
                    HttpMethod.valueOf(request.method()),
                    url.getPath().isEmpty() ? "/" + url.getFile() : url.getFile(),
                    body == null ? Unpooled.EMPTY_BUFFER : Unpooled.wrappedBuffer(body));
            outgoing.headers()
                    .add(HttpHeaderNames.HOST, url.getAuthority())
                    .add(HttpHeaderNames.USER_AGENT, Product.NAME + "/" + Product.VERSION);
            request.headers().forEach(outgoing.headers()::set);
            if (!outgoing.method().equals(HttpMethod.GET) && !outgoing.method().equals(HttpMethod.HEAD)) {
                outgoing.headers()
                        .setInt(
                                HttpHeaderNames.CONTENT_LENGTH,
                                outgoing.content().readableBytes());
            }
            return outgoing;
        } catch (IllegalArgumentException refused) {
            throw new StorageException(
                    Reason.FAILED,
                    "The address or the token has a space or a line break in it, so no request was made.");
        }
    }
}
