package io.pqax.storage.internal.http;

import com.azure.core.http.HttpClient;
import com.azure.core.http.HttpHeaderName;
import com.azure.core.http.HttpHeaders;
import com.azure.core.http.HttpMethod;
import com.azure.core.http.HttpRequest;
import com.azure.core.http.HttpResponse;
import com.azure.core.http.netty.NettyAsyncHttpClientBuilder;
import io.netty.resolver.DefaultAddressResolverGroup;
import io.pqax.storage.StorageException;
import io.pqax.storage.StorageException.Reason;
import java.io.IOException;
import java.net.URL;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import reactor.core.publisher.Mono;
import reactor.netty.resources.ConnectionProvider;
import reactor.netty.resources.LoopResources;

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

    /** With the system's resolver, as the SDK has it: Netty's own ignores some private DNS set-ups. */
    private static final reactor.netty.http.client.HttpClient NETTY = reactor.netty.http.client.HttpClient.create(
                    CONNECTIONS)
            .runOn(LOOPS)
            .resolver(DefaultAddressResolverGroup.INSTANCE);

    /** A server that sends a byte now and then never stalls, so a whole exchange has a limit too. */
    private static final int STALLS_AN_EXCHANGE = 10;

    private static final int LONGEST_ERROR = 1 << 20;
    private static final int LARGEST_FIRST_BUFFER = 8 << 20;

    private final HttpClient client;
    private final Duration stall;

    Transport(Duration stall) {
        this.stall = stall;
        this.client = new NettyAsyncHttpClientBuilder(NETTY)
                .disableBufferCopy(true)
                .responseTimeout(stall)
                .readTimeout(stall)
                .writeTimeout(stall)
                .build();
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
