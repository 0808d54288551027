package io.pqax.functions;

import com.azure.core.credential.TokenCredential;
import com.azure.core.exception.HttpResponseException;
import com.azure.core.models.CloudEvent;
import com.azure.core.models.CloudEventDataFormat;
import com.azure.core.util.BinaryData;
import com.azure.messaging.eventgrid.EventGridPublisherClient;
import com.azure.messaging.eventgrid.EventGridPublisherClientBuilder;
import com.microsoft.azure.functions.ExecutionContext;
import io.pqax.internal.Failures;
import io.pqax.internal.Json;
import io.pqax.storage.Proxies;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Publishes CloudEvents to the configured Event Grid topic, if there is one. */
public final class Events {
    public enum Type {
        FOOTPRINT_LANDED("io.pqax.footprint.landed"),
        EXPORT_COMPLETED("io.pqax.export.completed"),
        RUN_FAILED("io.pqax.run.failed"),
        ESTATE_BUILT("io.pqax.estate.built"),
        FINDINGS_NEW("io.pqax.findings.new");

        private final String label;

        Type(String label) {
            this.label = label;
        }
    }

    private final @Nullable EventGridPublisherClient<CloudEvent> topic;

    Events(@Nullable String endpoint, TokenCredential credential) {
        this.topic = endpoint == null
                ? null
                : new EventGridPublisherClientBuilder()
                        .httpClient(Proxies.sdkClient())
                        .endpoint(endpoint)
                        .credential(credential)
                        .buildCloudEventPublisherClient();
    }

    /**
     * The event's id follows from type, target and {@code key}, so a repeat carries the id of the first.
     *
     * @return false if it could not be published, which is logged
     */
    public boolean publish(Type type, String target, String key, Object data, ExecutionContext context) {
        return send(type, target, key, data, context);
    }

    /** The same for an event that is about no one target. */
    public boolean publishOfEstate(Type type, String key, Object data, ExecutionContext context) {
        return send(type, null, key, data, context);
    }

    private boolean send(Type type, @Nullable String target, String key, Object data, ExecutionContext context) {
        if (topic == null) {
            return true;
        }
        byte[] identity = String.join("\n", type.label, Objects.requireNonNullElse(target, ""), key)
                .getBytes(StandardCharsets.UTF_8);
        BinaryData body = BinaryData.fromString(Json.text(data));
        try {
            topic.sendEvent(new CloudEvent("/pqax", type.label, body, CloudEventDataFormat.JSON, "application/json")
                    .setId(UUID.nameUUIDFromBytes(identity).toString())
                    .setSubject(target == null ? "estate" : "targets/" + target));
            return true;
        } catch (RuntimeException e) {
            new LogLine("event_not_published")
                    .with("type", type.label)
                    .with("target", target)
                    .with("error", describe(e))
                    .write(context);
            return false;
        }
    }

    /** Sends an empty list, which reaches no subscriber. Event Grid may call it a bad request, but only once signed in. */
    public Optional<String> whyUnusable() {
        try {
            Objects.requireNonNull(topic).sendEvents(List.of());
            return Optional.empty();
        } catch (RuntimeException e) {
            boolean isSignedIn = e instanceof HttpResponseException refusal
                    && refusal.getResponse().getStatusCode() == 400;
            return isSignedIn ? Optional.empty() : Optional.of(describe(e));
        }
    }

    private static String describe(RuntimeException failure) {
        return failure instanceof HttpResponseException refusal
                ? "The topic of PQAX_TOPIC_ENDPOINT answered "
                        + refusal.getResponse().getStatusCode()
                        + ". It needs the CloudEvents 1.0 schema, and the app the role EventGrid Data Sender."
                : "The topic of PQAX_TOPIC_ENDPOINT was not reached. " + Failures.describe(failure);
    }
}
