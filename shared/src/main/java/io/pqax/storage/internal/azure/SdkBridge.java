package io.pqax.storage.internal.azure;

import com.azure.core.http.HttpClient;
import com.azure.core.http.HttpHeaderName;
import com.azure.core.http.HttpHeaders;
import com.azure.core.http.HttpPipeline;
import com.azure.core.http.HttpPipelineBuilder;
import com.azure.core.http.HttpRequest;
import com.azure.core.http.HttpResponse;
import com.azure.core.util.BinaryData;
import com.azure.core.util.Context;
import io.pqax.storage.StorageException;
import io.pqax.storage.internal.http.Reply;
import io.pqax.storage.internal.http.Request;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Carries the requests of the SDK's clients, so that they share our token, limit, retries and counts. Use such a client
 * only inside {@link #call} or {@link #run}.
 */
record SdkBridge(AzureClient client, Address address) implements HttpClient {
    /** Gives back our own exception, which the SDK may have wrapped. The SDK's are not shown, as they quote paths. */
    static <T> T call(Supplier<T> sdk) {
        try {
            return sdk.get();
        } catch (RuntimeException thrown) {
            for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
                if (cause instanceof StorageException ours) {
                    throw ours;
                }
            }
            throw new StorageException(
                    StorageException.Reason.FAILED,
                    "The server's answer was not understood ("
                            + thrown.getClass().getSimpleName() + ").");
        }
    }

    static void run(Runnable sdk) {
        call(() -> {
            sdk.run();
            return true;
        });
    }

    HttpPipeline pipeline() {
        return new HttpPipelineBuilder().httpClient(this).build();
    }

    @Override
    public HttpResponse sendSync(HttpRequest original, Context context) {
        Request request =
                Request.of(original.getHttpMethod().name(), original.getUrl().toString(), address.label());
        for (var header : original.getHeaders()) {
            request = request.with(header.getName(), header.getValue());
        }
        BinaryData body = original.getBodyAsBinaryData();
        return client.send(
                address,
                body == null ? request : request.withBody(body.toBytes()),
                reply -> new Answer(original, reply));
    }

    /** Only the SDK's blocking clients call this, on their caller's thread. */
    @Override
    public Mono<HttpResponse> send(HttpRequest request) {
        return Mono.fromCallable(() -> sendSync(request, Context.NONE));
    }

    private static final class Answer extends HttpResponse {
        private final Reply reply;

        Answer(HttpRequest request, Reply reply) {
            super(request);
            this.reply = reply;
        }

        @Override
        public int getStatusCode() {
            return reply.status();
        }

        @Override
        @SuppressWarnings("deprecation") // It is abstract all the same.
        public @Nullable String getHeaderValue(String name) {
            return reply.header(name);
        }

        @Override
        public HttpHeaders getHeaders() {
            HttpHeaders headers = new HttpHeaders();
            reply.headers()
                    .forEach(header -> headers.add(HttpHeaderName.fromString(header.getKey()), header.getValue()));
            return headers;
        }

        @Override
        public BinaryData getBodyAsBinaryData() {
            return BinaryData.fromBytes(reply.body());
        }

        @Override
        public Flux<ByteBuffer> getBody() {
            return getBodyAsByteArray().map(ByteBuffer::wrap).flux();
        }

        @Override
        public Mono<byte[]> getBodyAsByteArray() {
            return Mono.just(reply.body());
        }

        @Override
        public Mono<String> getBodyAsString() {
            return getBodyAsString(StandardCharsets.UTF_8);
        }

        @Override
        public Mono<String> getBodyAsString(Charset charset) {
            return Mono.just(new String(reply.body(), charset));
        }
    }
}
