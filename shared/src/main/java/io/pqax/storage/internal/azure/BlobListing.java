package io.pqax.storage.internal.azure;

import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.BlobContainerClientBuilder;
import com.azure.storage.blob.models.BlobContainerItem;
import com.azure.storage.blob.models.BlobItem;
import com.azure.storage.blob.models.BlobItemProperties;
import com.azure.storage.blob.models.BlobListDetails;
import com.azure.storage.blob.models.ListBlobsOptions;
import com.azure.xml.XmlReader;
import com.azure.xml.XmlToken;
import io.pqax.storage.Entry;
import io.pqax.storage.Entry.Kind;
import io.pqax.storage.internal.http.Reply;
import io.pqax.storage.internal.http.Request;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import javax.xml.stream.XMLStreamException;

/** The listings of a flat account, where a folder is a prefix of names or an empty blob that stands for one. */
public final class BlobListing {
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

    /** By hand, because the SDK refuses this call unless one of its own policies signs it. */
    public static List<String> containers(AzureClient client, Address account) {
        List<String> names = new ArrayList<>();
        String marker = "";
        do {
            String url =
                    account.endpoint() + "/?comp=list" + (marker.isEmpty() ? "" : "&marker=" + Address.escape(marker));
            ContainerPage page =
                    client.send(account, Request.of("GET", url, "list containers"), BlobListing::containerPage);
            names.addAll(page.names());
            marker = page.marker();
        } while (!marker.isEmpty());
        return names;
    }

    static BlobContainerClient container(AzureClient client, Address address) {
        return new BlobContainerClientBuilder()
                .endpoint(address.blobEndpoint())
                .containerName(address.container())
                .pipeline(new SdkBridge(client, address).pipeline())
                .buildClient();
    }

    private record ContainerPage(List<String> names, String marker) {}

    private static ContainerPage containerPage(Reply reply) throws IOException {
        List<String> names = new ArrayList<>();
        String marker = "";
        try (XmlReader xml = XmlReader.fromBytes(reply.body())) {
            for (XmlToken token; (token = xml.nextElement()) != XmlToken.END_DOCUMENT; ) {
                if (token == XmlToken.START_ELEMENT && xml.elementNameMatches("Container")) {
                    names.add(BlobContainerItem.fromXml(xml).getName());
                } else if (token == XmlToken.START_ELEMENT && xml.elementNameMatches("NextMarker")) {
                    marker = Objects.requireNonNullElse(xml.getStringElement(), "");
                }
            }
        } catch (XMLStreamException garbled) {
            throw new IOException(garbled);
        }
        return new ContainerPage(names, marker);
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
