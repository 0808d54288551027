package io.pqax.storage.internal.http;

import com.azure.core.http.ProxyOptions;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.proxy.HttpProxyHandler;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.timeout.IdleStateHandler;
import io.netty.resolver.NoopAddressResolverGroup;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * Opens TLS connections to one server. Netty's native TLS costs a fraction of the JDK's under the C1 compiler.
 *
 * @param proxy null for direct connections
 * @param stall a connection that is silent for this long is closed, in use or not; Azure would drop it without a word
 */
record Connector(String host, int port, @Nullable ProxyOptions proxy, Duration stall) {
    private static final int CONNECT_MILLIS = 10_000;
    private static final HttpDecoderConfig DECODING =
            new HttpDecoderConfig().setMaxHeaderSize(256 << 10).setMaxChunkSize(Integer.MAX_VALUE);

    /** Netty's default of four or more costs a fifth more CPU on two cores, in waking them. */
    private static final EventLoopGroup LOOPS = new NioEventLoopGroup(
            Math.max(1, Runtime.getRuntime().availableProcessors() / 2), new DefaultThreadFactory("pqax-http", true));

    private static @Nullable SslContext tls;

    static {
        Http.beforeExit(Connector::stopThreads);
    }

    /** Loads the native library and the trust store at the first call. */
    static synchronized SslContext tls() {
        try {
            if (tls == null) {
                tls = SslContextBuilder.forClient()
                        .endpointIdentificationAlgorithm("HTTPS")
                        .build();
            }
            return tls;
        } catch (SSLException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    Connection open() throws UnknownHostException, ExecutionException, InterruptedException {
        // Netty's own resolver ignores some private DNS set-ups. Behind a proxy, often only the proxy knows the name.
        InetSocketAddress address =
                proxy == null ? resolve(host, port) : InetSocketAddress.createUnresolved(host, port);
        HttpProxyHandler tunnel = proxy == null ? null : tunnel(proxy);
        SslHandler encryption = tls().newHandler(ByteBufAllocator.DEFAULT, host, port);
        Connection connection = new Connection();
        ChannelFuture connecting = new Bootstrap()
                .group(LOOPS)
                .channelFactory(NioSocketChannel::new)
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, CONNECT_MILLIS)
                .resolver(NoopAddressResolverGroup.INSTANCE)
                .handler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        channel.pipeline()
                                .addLast(new IdleStateHandler(true, 0, 0, stall.toNanos(), TimeUnit.NANOSECONDS));
                        if (tunnel != null) {
                            channel.pipeline().addLast(tunnel);
                        }
                        channel.pipeline().addLast(encryption, new HttpClientCodec(DECODING, false, false), connection);
                    }
                })
                .connect(address);
        connecting.get();
        if (tunnel != null) {
            tunnel.connectFuture().get();
        }
        encryption.handshakeFuture().get();
        return connection;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The process is about to exit.
    private static void stopThreads() {
        LOOPS.shutdownGracefully(0, 0, TimeUnit.SECONDS);
    }

    private static HttpProxyHandler tunnel(ProxyOptions proxy) throws UnknownHostException {
        InetSocketAddress address =
                resolve(proxy.getAddress().getHostString(), proxy.getAddress().getPort());
        return proxy.getUsername() == null
                ? new HttpProxyHandler(address)
                : new HttpProxyHandler(
                        address, proxy.getUsername(), Objects.requireNonNullElse(proxy.getPassword(), ""));
    }

    @SuppressWarnings("AddressSelection") // The system's first choice, as in the SDK's own client.
    private static InetSocketAddress resolve(String host, int port) throws UnknownHostException {
        return new InetSocketAddress(InetAddress.getByName(host), port);
    }
}
