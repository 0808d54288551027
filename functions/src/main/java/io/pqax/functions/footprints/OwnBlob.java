package io.pqax.functions.footprints;

import com.azure.storage.blob.BlobClient;
import com.azure.storage.blob.BlobServiceClient;
import com.azure.storage.blob.BlobServiceClientBuilder;
import com.azure.storage.blob.models.BlobStorageException;
import com.azure.storage.blob.sas.BlobSasPermission;
import com.azure.storage.blob.sas.BlobServiceSasSignatureValues;
import com.azure.storage.common.Utility;
import com.azure.storage.common.policy.RequestRetryOptions;
import com.azure.storage.common.policy.RetryPolicyType;
import com.azure.storage.common.sas.SasProtocol;
import io.pqax.PqaxException;
import io.pqax.functions.App;
import io.pqax.functions.Container;
import io.pqax.storage.Proxies;
import io.pqax.storage.internal.OwnFiles;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.Optional;

/** A blob of the app's own account that the API hands over. */
public record OwnBlob(App app, Container container, String path) {
    private static final Duration VALIDITY = Duration.ofMinutes(10);

    /** The SDK's own waits add up to 44 seconds, with a caller on the line. */
    private static final RequestRetryOptions RETRIES =
            new RequestRetryOptions(RetryPolicyType.EXPONENTIAL, 4, 20, 200L, 2000L, null);

    /** Nothing if it is not there. */
    public Optional<Long> size() {
        return OwnFiles.ifThere(() -> app.store(container).describe(path).size());
    }

    public byte[] content() {
        return app.store(container).read(path);
    }

    String url() {
        return app.settings().storageUrl() + "/" + container.label() + "/"
                + Utility.urlEncode(path).replace("%2F", "/");
    }

    /** A link to read this one blob, signed with the app's identity and no account key. */
    public String signedUrl(String contentType) {
        BlobServiceClient account = new BlobServiceClientBuilder()
                .httpClient(Proxies.sdkClient())
                .endpoint(app.settings().storageUrl())
                .credential(app.credential())
                .retryOptions(RETRIES)
                .buildClient();
        BlobClient blob = account.getBlobContainerClient(container.label()).getBlobClient(path);
        OffsetDateTime expiry = OffsetDateTime.now(app.clock()).plus(VALIDITY);
        BlobServiceSasSignatureValues grant = new BlobServiceSasSignatureValues(
                        expiry, new BlobSasPermission().setReadPermission(true))
                .setProtocol(SasProtocol.HTTPS_ONLY)
                .setContentType(contentType);
        try {
            // The key starts early, in case the storage's clock is behind ours.
            return url() + "?"
                    + blob.generateUserDelegationSas(
                            grant, account.getUserDelegationKey(expiry.minus(VALIDITY.multipliedBy(2)), expiry));
        } catch (BlobStorageException e) {
            throw new PqaxException(
                    "The storage account answered " + e.getStatusCode() + " when asked to sign a link. The app needs"
                            + " the role Storage Blob Data Owner on the account, not only on a container.",
                    e);
        }
    }
}
