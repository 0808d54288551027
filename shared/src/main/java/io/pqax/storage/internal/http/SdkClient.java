package io.pqax.storage.internal.http;

import com.azure.core.http.HttpClient;
import com.azure.core.http.ProxyOptions;
import com.azure.core.http.netty.NettyAsyncHttpClientBuilder;
import com.azure.core.util.Configuration;
import com.azure.core.util.ConfigurationBuilder;
import io.netty.resolver.DefaultAddressResolverGroup;
import io.netty.resolver.NoopAddressResolverGroup;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Map;
import reactor.netty.resources.ConnectionProvider;
import reactor.netty.resources.LoopResources;
import reactor.netty.transport.ProxyProvider;

/** The Azure SDK's own HTTP client, for sign-ins and events, under our rules for proxies. */
public final class SdkClient {
    /** Azure drops a connection that is idle for four minutes, without a word. */
    private static final ConnectionProvider CONNECTIONS = ConnectionProvider.builder("pqax")
            .pendingAcquireMaxCount(-1)
            .maxIdleTime(Duration.ofMinutes(1))
            .build();

    private static final LoopResources LOOPS = LoopResources.create("pqax-sdk", 1, true);

    private static final reactor.netty.http.client.HttpClient NETTY =
            reactor.netty.http.client.HttpClient.create(CONNECTIONS).runOn(LOOPS);

    static {
        Http.beforeExit(() -> LOOPS.disposeLater(Duration.ZERO, Duration.ZERO).subscribe());
    }

    private SdkClient() {}

    public static HttpClient create() {
        ProxySettings proxy = ProxySettings.of(System.getenv());
        // Netty's own resolver ignores some private DNS set-ups, so this is the system's, as the SDK has it.
        HttpClient direct = on(NETTY.resolver(DefaultAddressResolverGroup.INSTANCE));
        ProxyOptions options = proxy.proxy();
        if (options == null) {
            return direct;
        }
        HttpClient proxied = on(through(options));
        return request -> (proxy.appliesTo(request.getUrl().getHost()) ? proxied : direct).send(request);
    }

    private static HttpClient on(reactor.netty.http.client.HttpClient netty) {
        // Without any configuration, or the SDK would add a proxy by rules of its own.
        Configuration none = new ConfigurationBuilder(name -> Map.of(), name -> Map.of(), name -> Map.of()).build();
        return new NettyAsyncHttpClientBuilder(netty).configuration(none).build();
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
}
