package io.pqax.storage.internal.http;

import com.azure.core.http.HttpClient;
import com.azure.core.http.HttpHeaderName;
import com.azure.core.http.HttpHeaders;
import com.azure.core.http.HttpMethod;
import com.azure.core.http.HttpRequest;
import com.azure.core.http.HttpResponse;
import com.azure.core.http.ProxyOptions;
import com.azure.core.http.netty.NettyAsyncHttpClientBuilder;
import com.azure.core.util.Configuration;
import com.azure.core.util.ConfigurationBuilder;
import io.netty.resolver.DefaultAddressResolverGroup;
import io.netty.resolver.NoopAddressResolverGroup;
import io.pqax.storage.StorageException;
import io.pqax.storage.StorageException.Reason;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URL;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import reactor.core.publisher.Mono;
import reactor.netty.resources.ConnectionProvider;
import reactor.netty.resources.LoopResources;
import reactor.netty.transport.ProxyProvider;

/**
 * One exchange over the Azure SDK's Netty client, whose native TLS costs a fraction of the JDK's under the C1 compiler.
 * It is called with no pipeline policies: they would add a third to the cost of a request, and retry a second time.
 */
public final class Transport {
    /** {@link Limit} bounds the connections. Azure drops one that is idle for four minutes, without a word. */
    private static final ConnectionProvider CONNECTIONS = ConnectionProvider.builder("pqax")
            .maxConnections(Integer.MAX_VALUE)
            .pendingAcquireMaxCount(-1)
            .maxIdleTime(Duration.ofMinutes(1))
            .build();

    /** Netty's default of four or more costs a fifth more CPU on two cores, in waking them. */
    private static final LoopResources LOOPS =
            LoopResources.create("pqax-http", Math.max(1, Runtime.getRuntime().availableProcessors() / 2), true);

    private static final reactor.netty.http.client.HttpClient NETTY =
            reactor.netty.http.client.HttpClient.create(CONNECTIONS).runOn(LOOPS);

    /** A server that sends a byte now and then never stalls, so a whole exchange has a limit too. */
    private static final int STALLS_AN_EXCHANGE = 10;

    private static final int LONGEST_ERROR = 1 << 20;
    private static final int LARGEST_FIRST_BUFFER = 8 << 20;

    private final Duration stall;
    private final ProxySettings proxy = ProxySettings.of(System.getenv());
    private final HttpClient client;

    Transport(Duration stall) {
        this.stall = stall;
        this.client = routed(
                proxy,
                builder -> builder.disableBufferCopy(true)
                        .responseTimeout(stall)
                        .readTimeout(stall)
                        .writeTimeout(stall));
    }

    /** A client with the SDK's usual settings, but for the proxy. */
    public static HttpClient sdkClient() {
        return routed(ProxySettings.of(System.getenv()), UnaryOperator.identity());
    }

    boolean usesProxy(URL url) {
        return proxy.appliesTo(url.getHost());
    }

    /** Loads the native libraries and the trust store. Makes no connection. */
    public static void warmUp() {
        NETTY.secure().warmup().block();
    }

    static void stopThreads() {
        LOOPS.disposeLater(Duration.ZERO, Duration.ZERO).subscribe();
    }

    /** Whatever keeps a whole answer from arriving is the cause of the {@link IOException}. */
    Reply exchange(URL url, Request request) throws IOException, InterruptedException {
        HttpHeaders headers = new HttpHeaders();
        request.headers().forEach((name, value) -> headers.set(HttpHeaderName.fromString(name), value));
        HttpRequest outgoing = new HttpRequest(HttpMethod.valueOf(request.method()), url, headers);
        if (request.body() != null) {
            outgoing.setBody(request.body());
        }
        CompletableFuture<Reply> reply = client.send(outgoing)
                .flatMap(response -> receive(response, request))
                .toFuture();
        try {
            return reply.get(stall.toMillis() * STALLS_AN_EXCHANGE, TimeUnit.MILLISECONDS);
        } catch (ExecutionException failure) {
            if (failure.getCause() instanceof StorageException refusal) {
                throw refusal;
            }
            if (failure.getCause() instanceof Error error) {
                throw error;
            }
            throw new IOException(failure.getCause());
        } catch (TimeoutException trickling) {
            throw new IOException(trickling);
        } finally {
            if (!reply.isDone()) {
                reply.cancel(true);
            }
        }
    }

    private static HttpClient routed(ProxySettings proxy, UnaryOperator<NettyAsyncHttpClientBuilder> settings) {
        // Without any configuration, or the SDK would add a proxy by rules of its own.
        Configuration none = new ConfigurationBuilder(name -> Map.of(), name -> Map.of(), name -> Map.of()).build();
        Function<reactor.netty.http.client.HttpClient, HttpClient> build =
                netty -> settings.apply(new NettyAsyncHttpClientBuilder(netty).configuration(none))
                        .build();
        // Netty's own resolver ignores some private DNS set-ups, so this is the system's, as the SDK has it.
        HttpClient direct = build.apply(NETTY.resolver(DefaultAddressResolverGroup.INSTANCE));
        ProxyOptions options = proxy.proxy();
        if (options == null) {
            return direct;
        }
        HttpClient proxied = build.apply(through(options));
        return request -> (proxy.appliesTo(request.getUrl().getHost()) ? proxied : direct).send(request);
    }

    /** The proxy resolves the server's name, which a machine behind one often cannot. */
    private static reactor.netty.http.client.HttpClient through(ProxyOptions proxy) {
        InetSocketAddress address = proxy.getAddress();
        return NETTY.resolver(NoopAddressResolverGroup.INSTANCE)
                .proxy(settings -> settings.type(ProxyProvider.Proxy.HTTP)
                        .socketAddress(() -> new InetSocketAddress(address.getHostString(), address.getPort()))
                        .username(proxy.getUsername())
                        .password(user -> proxy.getPassword()));
    }

    private static Mono<Reply> receive(HttpResponse response, Request request) {
        HttpHeaders headers = response.getHeaders();
        String declared = request.method().equals("HEAD") ? null : headers.getValue(HttpHeaderName.CONTENT_LENGTH);
        long length = declared == null ? 0 : Long.parseLong(declared);
        Body body = new Body(response.getStatusCode() / 100 == 2 ? request.longestBody() : LONGEST_ERROR, length);
        return response.getBody()
                .collect(() -> body, Body::append)
                .map(whole -> new Reply(response.getStatusCode(), headers, whole.bytes()));
    }

    /** Copies each of Netty's buffers once, and believes a large declared length only once the first part of it has come. */
    private static final class Body {
        private final int longest;
        private final long declared;
        private byte[] bytes;
        private int size;

        Body(int longest, long declared) {
            this.longest = longest;
            this.declared = declared;
            this.bytes = new byte[(int) Math.min(declared, Math.min(longest, LARGEST_FIRST_BUFFER))];
        }

        void append(ByteBuffer part) {
            long needed = (long) size + part.remaining();
            if (Math.max(needed, declared) > longest) {
                throw new StorageException(
                        Reason.FAILED, "The server's answer is longer than the " + longest + " bytes allowed for it.");
            }
            if (needed > bytes.length) {
                bytes = Arrays.copyOf(bytes, (int) (declared >= needed ? declared : Math.min(longest, needed + size)));
            }
            part.get(bytes, size, part.remaining());
            size = (int) needed;
        }

        byte[] bytes() {
            return size == bytes.length ? bytes : Arrays.copyOf(bytes, size);
        }
    }
}
