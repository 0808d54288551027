package io.pqax.storage.internal.http;

import com.azure.core.http.ProxyOptions;
import com.azure.core.util.Configuration;
import io.pqax.storage.StorageException;
import io.pqax.storage.internal.Uris;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The HTTP proxy of {@code HTTPS_PROXY} and {@code NO_PROXY}, or else of Java's {@code https.proxyHost}. The Azure SDK
 * alone would ignore the variables.
 *
 * @param proxy null if there is none
 */
public record ProxySettings(@Nullable ProxyOptions proxy, Predicate<String> isExempt) {
    private static final Pattern URL = Pattern.compile("(?i)(?:http://)?(?:(?<user>[^:@/]*)(?::(?<password>.*))?@)?"
            + "(?<host>[\\w.-]+|\\[[\\p{XDigit}:]+])(?::(?<port>\\d{1,5}))?/?");

    private static final Pattern LOOPBACK = Pattern.compile("localhost|127\\.\\d+\\.\\d+\\.\\d+|\\[::1]");

    /** The message of a refusal does not quote the variable, which may hold a password. */
    public static ProxySettings of(Map<String, String> environment) {
        String url = variable(environment, "HTTPS_PROXY");
        if (url.isEmpty()) {
            ProxyOptions java = ProxyOptions.fromConfiguration(Configuration.getGlobalConfiguration(), true);
            String exempt = java == null ? null : java.getNonProxyHosts();
            return new ProxySettings(java, host -> exempt != null && host.matches("(?i)" + exempt));
        }
        Matcher parts = URL.matcher(url);
        int port = parts.matches() ? Integer.parseInt(Objects.requireNonNullElse(parts.group("port"), "80")) : 0;
        if (port < 1 || port > 65_535 || url.matches("(?i)(?!http:)\\w+://.*")) {
            throw new StorageException(
                    StorageException.Reason.FAILED,
                    "HTTPS_PROXY must be http://host:port or http://user:password@host:port. Requests stay encrypted"
                            + " on their way through it.");
        }
        ProxyOptions proxy =
                new ProxyOptions(ProxyOptions.Type.HTTP, InetSocketAddress.createUnresolved(parts.group("host"), port));
        if (parts.group("user") != null) {
            proxy.setCredentials(
                    Uris.decode(parts.group("user")),
                    Uris.decode(Objects.requireNonNullElse(parts.group("password"), "")));
        }
        String[] exempt =
                variable(environment, "NO_PROXY").toLowerCase(Locale.ROOT).split("[,\\s]+");
        return new ProxySettings(proxy, host -> Arrays.stream(exempt).anyMatch(entry -> covers(entry, host)));
    }

    public boolean appliesTo(String host) {
        String name = host.toLowerCase(Locale.ROOT);
        return proxy != null && !LOOPBACK.matcher(name).matches() && !isExempt.test(name);
    }

    /** An entry stands for a host and for all below it, with or without a leading dot or a port. */
    private static boolean covers(String entry, String host) {
        String domain = entry.replaceAll("^\\*?\\.|:\\d+$", "");
        return entry.equals("*") || (!domain.isEmpty() && (host.equals(domain) || host.endsWith("." + domain)));
    }

    private static String variable(Map<String, String> environment, String name) {
        String upper = environment.getOrDefault(name, "").strip();
        return upper.isEmpty()
                ? environment.getOrDefault(name.toLowerCase(Locale.ROOT), "").strip()
                : upper;
    }
}
