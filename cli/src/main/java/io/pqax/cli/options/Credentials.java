package io.pqax.cli.options;

import com.azure.core.credential.TokenCredential;
import com.azure.identity.AzureCliCredentialBuilder;
import com.azure.identity.ClientCertificateCredentialBuilder;
import com.azure.identity.ClientSecretCredentialBuilder;
import com.azure.identity.DeviceCodeCredentialBuilder;
import com.azure.identity.EnvironmentCredentialBuilder;
import com.azure.identity.InteractiveBrowserCredentialBuilder;
import com.azure.identity.ManagedIdentityCredentialBuilder;
import io.pqax.storage.Proxies;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Builds azure-identity's credentials. A class of its own, so that the library loads only when one is wanted. */
final class Credentials {
    /** Lets a person sign in to their home tenant. */
    private static final String ANY_TENANT = "organizations";

    private Credentials() {}

    static TokenCredential deviceCode(@Nullable String tenant, PrintWriter prompts) {
        return new DeviceCodeCredentialBuilder()
                .httpClient(Proxies.sdkClient())
                .tenantId(Objects.requireNonNullElse(tenant, ANY_TENANT))
                .challengeConsumer(challenge -> {
                    prompts.println(challenge.getMessage());
                    prompts.flush();
                })
                .build();
    }

    static TokenCredential browser(@Nullable String tenant) {
        return new InteractiveBrowserCredentialBuilder()
                .httpClient(Proxies.sdkClient())
                .tenantId(Objects.requireNonNullElse(tenant, ANY_TENANT))
                .build();
    }

    static TokenCredential azureCli(@Nullable String tenant) {
        AzureCliCredentialBuilder builder = new AzureCliCredentialBuilder();
        return (tenant == null ? builder : builder.tenantId(tenant)).build();
    }

    static TokenCredential managedIdentity(@Nullable String clientId) {
        return new ManagedIdentityCredentialBuilder().clientId(clientId).build();
    }

    static TokenCredential environment() {
        return new EnvironmentCredentialBuilder()
                .httpClient(Proxies.sdkClient())
                .build();
    }

    static TokenCredential secret(@Nullable String tenant, @Nullable String clientId, String secret) {
        return new ClientSecretCredentialBuilder()
                .httpClient(Proxies.sdkClient())
                .tenantId(tenant)
                .clientId(clientId)
                .clientSecret(secret)
                .build();
    }

    static TokenCredential certificate(
            @Nullable String tenant, @Nullable String clientId, String file, String password) {
        var builder = new ClientCertificateCredentialBuilder()
                .httpClient(Proxies.sdkClient())
                .tenantId(tenant)
                .clientId(clientId);
        boolean isPfx = !password.isEmpty() || file.toLowerCase(Locale.ROOT).matches(".*\\.(pfx|p12)");
        return (isPfx ? builder.pfxCertificate(file).clientCertificatePassword(password) : builder.pemCertificate(file))
                .build();
    }
}
