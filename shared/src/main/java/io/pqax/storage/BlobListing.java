package io.pqax.storage;

import com.azure.core.credential.TokenCredential;
import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.BlobServiceClient;
import com.azure.storage.blob.BlobServiceClientBuilder;
import com.azure.storage.blob.models.BlobItem;
import com.azure.storage.blob.models.BlobItemProperties;
import com.azure.storage.blob.models.BlobListDetails;
import com.azure.storage.blob.models.ListBlobsOptions;
import io.pqax.storage.Entry.Kind;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import reactor.core.publisher.Mono;

/** The listings of a flat account, where a folder is a prefix of names or an empty blob that stands for one. */
final class BlobListing {
    private BlobListing() {}

    /** Folders are passed on too. One can come twice, as a prefix and as a marker, and the folder's own has no path. */
    static void paths(AzureClient client, Address address, boolean isRecursive, Consumer<Entry> action) {
        String prefix = address.folder().isEmpty() ? "" : address.folder() + "/";
        ListBlobsOptions options = new ListBlobsOptions()
                .setPrefix(prefix.isEmpty() ? null : prefix)
                .setDetails(new BlobListDetails().setRetrieveMetadata(true));
        BlobContainerClient container = container(client, address);
        Iterator<BlobItem> items = SdkBridge.call(() -> (isRecursive
                        ? container.listBlobs(options, null)
                        : container.listBlobsByHierarchy("/", options, null))
                .iterator());
        while (SdkBridge.call(items::hasNext)) {
            BlobItem item = SdkBridge.call(items::next);
            action.accept(entry(item.getName().substring(prefix.length()), item));
        }
    }

    static List<String> containers(AzureClient client, Address account) {
        List<String> names = new ArrayList<>();
        SdkBridge.run(() -> service(client, account).listBlobContainers().forEach(item -> names.add(item.getName())));
        return names;
    }

    static BlobContainerClient container(AzureClient client, Address address) {
        return service(client, address).getBlobContainerClient(address.container());
    }

    private static BlobServiceClient service(AzureClient client, Address address) {
        return new BlobServiceClientBuilder()
                .endpoint(address.blobEndpoint())
                // Never asked, as the bridge signs. Without one the SDK refuses calls that it takes for anonymous.
                .credential((TokenCredential) request -> Mono.empty())
                .pipeline(new SdkBridge(client, address).pipeline())
                .buildClient();
    }

    /** Tools differ in the case that they write it in. */
    private static boolean marksFolder(Map.Entry<String, String> metadata) {
        return metadata.getKey().equalsIgnoreCase("hdi_isfolder") && Boolean.parseBoolean(metadata.getValue());
    }

    private static Entry entry(String path, BlobItem item) {
        if (path.isEmpty() || path.endsWith("/")) {
            return new Entry(path.substring(0, Math.max(0, path.length() - 1)), Kind.FOLDER, 0, 0, 0);
        }
        if (item.getMetadata() != null && item.getMetadata().entrySet().stream().anyMatch(BlobListing::marksFolder)) {
            return new Entry(path, Kind.FOLDER, 0, 0, 0);
        }
        BlobItemProperties blob = item.getProperties();
        long modifiedAt = blob.getLastModified().toInstant().toEpochMilli();
        return new Entry(path, Kind.FILE, blob.getContentLength(), modifiedAt, AzureEntries.version(blob.getETag()));
    }
}
