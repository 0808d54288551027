package io.pqax.storage;

import com.azure.core.http.HttpClient;
import io.pqax.storage.internal.http.ProxySettings;
import io.pqax.storage.internal.http.SdkClient;

/** The proxy that {@code HTTPS_PROXY} and {@code NO_PROXY}, or Java's properties, give this process. */
public final class Proxies {
    private Proxies() {}

    /**
     * Whether requests to a host go through it.
     *
     * @throws StorageException if {@code HTTPS_PROXY} is malformed
     */
    public static boolean applyTo(String host) {
        return ProxySettings.of(System.getenv()).appliesTo(host);
    }

    /** For the Azure SDK's own clients and credentials, which would not use it otherwise. */
    public static HttpClient sdkClient() {
        return SdkClient.create();
    }
}
