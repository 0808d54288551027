package io.pqax.storage.internal.azure;

import io.pqax.storage.Entry;
import io.pqax.storage.Entry.Kind;
import io.pqax.storage.internal.Uris;
import io.pqax.storage.internal.http.Request;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** The listings of the Blob API, where a folder is a prefix of names or an empty blob that stands for one. */
final class BlobListing {
    private static final Set<String> ENTRIES = Set.of("blob", "blobprefix", "container");
    private static final Set<String> FACTS =
            Set.of("name", "deleted", "last-modified", "etag", "content-length", "accesstier", "hdi_isfolder");

    private BlobListing() {}

    /** A folder can come twice, as a prefix and as a marker, and the listed folder's own marker has an empty path. */
    static ListingPage paths(
            AzureClient client, Address address, boolean isRecursive, boolean withDeleted, String marker) {
        String prefix = address.folder().isEmpty() ? "" : address.folder() + "/";
        String url = address.containerUrl() + "?restype=container&comp=list&include=metadata"
                + (withDeleted ? ",deleted" : "")
                + (prefix.isEmpty() ? "" : "&prefix=" + Address.escape(prefix))
                + (isRecursive ? "" : "&delimiter=/");
        return fetch(client, address, url, marker, prefix);
    }

    static ListingPage containers(AzureClient client, Address account, String marker) {
        return fetch(client, account, account.endpoint() + "/?comp=list", marker, "");
    }

    private static ListingPage fetch(AzureClient client, Address address, String url, String marker, String prefix) {
        String next = marker.isEmpty() ? url : url + "&marker=" + Uris.escape(marker);
        return client.send(address, Request.of("GET", next, ListingPage.LABEL), reply -> parse(reply.body(), prefix));
    }

    static ListingPage parse(byte[] body, String prefix) throws IOException {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        try {
            XMLStreamReader xml = factory.createXMLStreamReader(new ByteArrayInputStream(body));
            xml.nextTag();
            if (!xml.getLocalName().equals("EnumerationResults")) {
                throw new IOException("Not a listing.");
            }
            List<Entry> entries = new ArrayList<>();
            String marker = "";
            while (xml.hasNext()) {
                String element = xml.next() == XMLStreamConstants.START_ELEMENT ? name(xml) : "";
                if (ENTRIES.contains(element)) {
                    entries.add(entry(facts(xml), element.equals("blob"), ListingPage.depthOf(prefix)));
                } else if (element.equals("nextmarker")) {
                    marker = xml.getElementText();
                }
            }
            return new ListingPage(entries, marker);
        } catch (XMLStreamException garbled) {
            throw new IOException(garbled);
        }
    }

    /** Reads to the end of an entry. Of its metadata, whose keys users choose, only the mark of a folder counts. */
    private static Map<String, String> facts(XMLStreamReader xml) throws XMLStreamException {
        Map<String, String> facts = new HashMap<>();
        boolean isInMetadata = false;
        for (int depth = 1; depth > 0; ) {
            int event = xml.next();
            if (event == XMLStreamConstants.END_ELEMENT) {
                depth--;
            } else if (event == XMLStreamConstants.START_ELEMENT) {
                String element = name(xml);
                isInMetadata = depth == 1 ? element.equals("metadata") : isInMetadata;
                if (FACTS.contains(element) && isInMetadata == element.equals("hdi_isfolder")) {
                    boolean isEncoded = "true".equals(xml.getAttributeValue(null, "Encoded"));
                    String text = xml.getElementText();
                    facts.putIfAbsent(element, isEncoded ? Uris.decode(text) : text);
                } else {
                    depth++;
                }
            }
        }
        return facts;
    }

    private static Entry entry(Map<String, String> facts, boolean isBlob, int depth) throws IOException {
        String path = ListingPage.below(facts.get("name"), depth);
        boolean isMarker = path.isEmpty() || path.endsWith("/");
        boolean isDeleted = Boolean.parseBoolean(facts.get("deleted"));
        if (!isBlob || isMarker || Boolean.parseBoolean(facts.get("hdi_isfolder"))) {
            // Two slashes in a row leave a folder without a name, which keeps its slash so that it can be listed.
            String folder = path.endsWith("/") && path.length() > 1 ? path.substring(0, path.length() - 1) : path;
            return new Entry(folder, isDeleted ? Kind.DELETED : Kind.FOLDER, 0, 0, 0);
        }
        return new Entry(
                path,
                isDeleted ? Kind.DELETED : Kind.FILE,
                AzureEntries.size(facts.get("content-length")),
                AzureEntries.millis(facts.get("last-modified")),
                AzureEntries.version(facts.get("etag")),
                AzureEntries.tier(facts.get("accesstier")));
    }

    /** Tools differ in the case that they write the mark of a folder in. */
    private static String name(XMLStreamReader xml) {
        return xml.getLocalName().toLowerCase(Locale.ROOT);
    }
}
