package io.pqax.functions;

import com.azure.core.credential.TokenCredential;
import com.azure.identity.AzureCliCredentialBuilder;
import com.azure.identity.ManagedIdentityCredentialBuilder;
import com.microsoft.azure.functions.ExecutionContext;
import io.pqax.functions.settings.Settings;
import io.pqax.job.EstateJob;
import io.pqax.storage.RetryPolicy;
import io.pqax.storage.Storage;
import io.pqax.storage.Traffic;
import io.pqax.storage.WritableStore;
import io.pqax.storage.internal.TemporaryFolder;
import java.time.Clock;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What all functions of one instance share: settings, identity, connections and the limit on requests. */
public final class App {
    private static @Nullable App current;

    private final Settings settings;
    private final TokenCredential credential;
    private final Clock clock;
    private final Storage scanned;
    private final Storage own;
    private @Nullable Events events;

    public App(Settings settings, TokenCredential credential, Clock clock, RetryPolicy retries) {
        this.settings = settings;
        this.credential = credential;
        this.clock = clock;
        this.scanned = new Storage(() -> credential, new Traffic(settings.parallelism(), null, retries));
        // A limit of its own, so that a lake that pushes back does not also slow the work files.
        this.own = scanned.counting(new Traffic(settings.parallelism(), null, retries));
    }

    /** The app of this process, made from the environment on first use. A wrong setting throws each time. */
    public static synchronized App current() {
        if (current == null) {
            TemporaryFolder.clearAbandoned();
            current = new App(
                    Settings.of(System.getenv()), identity(System.getenv()), Clock.systemUTC(), RetryPolicy.DEFAULT);
        }
        return current;
    }

    /** For a host that brings its own settings and identity, as tests do. */
    public static synchronized void install(App app) {
        current = app;
    }

    /** Azure sets IDENTITY_ENDPOINT. Without it this is a developer's machine, signed in with {@code az login}. */
    private static TokenCredential identity(Map<String, String> environment) {
        return environment.containsKey("IDENTITY_ENDPOINT")
                ? new ManagedIdentityCredentialBuilder()
                        .clientId(environment.get("AZURE_CLIENT_ID"))
                        .build()
                : new AzureCliCredentialBuilder().build();
    }

    public Settings settings() {
        return settings;
    }

    public TokenCredential credential() {
        return credential;
    }

    public Clock clock() {
        return clock;
    }

    /** The scanned storage, under the instance's one limit and with counts that start at zero. */
    public Storage scanned() {
        return scanned.counting(scanned.traffic().separateCounts());
    }

    public WritableStore store(Container container) {
        String elsewhere = container == Container.EXPORT ? settings.exportUrl() : null;
        return own.open(elsewhere != null ? elsewhere : settings.storageUrl() + "/" + container.label());
    }

    public EstateJob estateJob(ExecutionContext context) {
        return new EstateJob(store(Container.FOOTPRINTS), clock, new HistoryLog(context));
    }

    public synchronized Events events() {
        if (events == null) {
            events = new Events(settings.topicEndpoint(), credential);
        }
        return events;
    }
}
