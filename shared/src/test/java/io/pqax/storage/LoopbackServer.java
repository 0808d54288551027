package io.pqax.storage;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** An HTTPS server on 127.0.0.1 whose answers can be late or broken. A delay is a timer, so it ties up no thread. */
public final class LoopbackServer implements AutoCloseable {
    public interface Handler {
        Answer answer(Call call) throws IOException;
    }

    /** A request as it arrived. */
    public record Call(String method, String uri, HttpHeaders headers, byte[] body) {
        public String path() {
            return new QueryStringDecoder(uri).path();
        }

        /** Empty if absent. */
        public String query(String name) {
            return queries().getOrDefault(name, List.of("")).get(0);
        }

        Map<String, List<String>> queries() {
            return new QueryStringDecoder(uri).parameters();
        }
    }

    /** What becomes of an answer on its way. */
    public enum Delivery {
        WHOLE,
        RESET,
        HALF_THEN_CLOSE,
        HALF_THEN_SILENCE,
        SILENCE
    }

    /** A response, to be changed freely until the handler returns it. */
    public static final class Answer {
        public final int status;
        public final byte[] body;
        private final Map<String, String> headers = new HashMap<>();
        private long delayMicros;
        private Delivery delivery = Delivery.WHOLE;

        public Answer(int status, byte[] body) {
            this.status = status;
            this.body = body;
            with("Content-Length", body.length);
        }

        public Answer(int status, String body) {
            this(status, body.getBytes(StandardCharsets.UTF_8));
        }

        public Answer with(String header, Object value) {
            headers.put(header, value.toString());
            return this;
        }

        /** The same status and headers with another body. */
        public Answer withBody(byte[] other) {
            Answer changed = new Answer(status, other).laterBy(delayMicros).delivered(delivery);
            headers.forEach(changed.headers::putIfAbsent);
            return changed;
        }

        public Answer laterBy(long micros) {
            delayMicros += micros;
            return this;
        }

        public Answer delivered(Delivery how) {
            delivery = how;
            return this;
        }
    }

    private final EventLoopGroup threads = new NioEventLoopGroup(2);
    private final AtomicInteger inFlight = new AtomicInteger();
    private final AtomicInteger peakInFlight = new AtomicInteger();
    private final AtomicInteger connections = new AtomicInteger();
    private final Handler handler;
    private final int port;

    /** A server that this JVM's clients trust. */
    public LoopbackServer(Handler handler) throws IOException {
        this(TestCertificate.trustedHere(), handler);
    }

    public LoopbackServer(TestCertificate identity, Handler handler) throws IOException {
        this.handler = handler;
        SslContext tls = SslContextBuilder.forServer(identity.key(), identity.certificate())
                .build();
        ServerBootstrap server = new ServerBootstrap()
                .group(threads)
                .channel(NioServerSocketChannel.class)
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childHandler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    protected void initChannel(SocketChannel channel) {
                        connections.incrementAndGet();
                        channel.pipeline()
                                .addLast(
                                        tls.newHandler(channel.alloc()), new HttpServerCodec(1 << 16, 1 << 16, 1 << 16))
                                .addLast(new HttpObjectAggregator(64 << 20), new Connection());
                    }
                });
        this.port = ((InetSocketAddress) server.bind("127.0.0.1", 0)
                        .syncUninterruptibly()
                        .channel()
                        .localAddress())
                .getPort();
    }

    public String endpoint() {
        return "https://127.0.0.1:" + port;
    }

    /** The most requests that were waiting for their answers at one time, since this was last asked. */
    public int takePeakInFlight() {
        return peakInFlight.getAndSet(0);
    }

    public int connections() {
        return connections.get();
    }

    @Override
    public void close() {
        threads.shutdownGracefully(0, 1, TimeUnit.SECONDS).syncUninterruptibly();
    }

    private final class Connection extends SimpleChannelInboundHandler<FullHttpRequest> {
        @Override
        protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
            peakInFlight.accumulateAndGet(inFlight.incrementAndGet(), Math::max);
            byte[] body = ByteBufUtil.getBytes(request.content());
            Answer answer = answer(new Call(request.method().name(), request.uri(), request.headers(), body));
            context.executor().schedule(() -> deliver(context, answer), answer.delayMicros, TimeUnit.MICROSECONDS);
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable clientWentAway) {
            context.close();
        }

        private Answer answer(Call call) {
            try {
                return handler.answer(call);
            } catch (IOException | RuntimeException failure) {
                failure.printStackTrace();
                return new Answer(501, failure.toString());
            }
        }

        private void deliver(ChannelHandlerContext context, Answer answer) {
            inFlight.decrementAndGet();
            int sent = answer.delivery == Delivery.WHOLE ? answer.body.length : answer.body.length / 2;
            FullHttpResponse response = new DefaultFullHttpResponse(
                    HttpVersion.HTTP_1_1,
                    HttpResponseStatus.valueOf(answer.status),
                    Unpooled.wrappedBuffer(answer.body, 0, sent));
            answer.headers.forEach(response.headers()::set);
            switch (answer.delivery) {
                case WHOLE, HALF_THEN_SILENCE -> context.writeAndFlush(response);
                case HALF_THEN_CLOSE -> context.writeAndFlush(response).addListener(ChannelFutureListener.CLOSE);
                case RESET -> {
                    context.channel().config().setOption(ChannelOption.SO_LINGER, 0);
                    // From the head of the pipeline, so that TLS says no goodbye.
                    context.pipeline().firstContext().close();
                }
                case SILENCE -> response.release();
            }
        }
    }
}
