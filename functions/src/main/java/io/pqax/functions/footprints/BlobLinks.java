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
import java.time.Duration;
import java.time.OffsetDateTime;

/** Hands a blob over by link, because a function's answer is built whole on the heap. */
final class BlobLinks {
    private static final Duration VALIDITY = Duration.ofMinutes(10);

    /** The SDK's own waits add up to 44 seconds, with a caller on the line. */
    private static final RequestRetryOptions RETRIES =
            new RequestRetryOptions(RetryPolicyType.EXPONENTIAL, 4, 20, 200L, 2000L, null);

    private BlobLinks() {}

    static String plain(App app, Container container, String path) {
        return app.settings().storageUrl() + "/" + container.label() + "/"
                + Utility.urlEncode(path).replace("%2F", "/");
    }

    /** A link to read this one blob, signed with the app's identity and no account key. */
    static String signed(App app, Container container, String path, String contentType) {
        BlobServiceClient account = new BlobServiceClientBuilder()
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
            return plain(app, container, path) + "?"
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
