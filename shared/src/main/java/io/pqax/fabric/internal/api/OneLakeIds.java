package io.pqax.fabric.internal.api;

import io.pqax.storage.Storage;
import io.pqax.storage.Traffic;
import io.pqax.storage.internal.Uris;
import io.pqax.storage.internal.azure.Tokens;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.MissingResourceException;
import java.util.Set;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/**
 * Names and ids from OneLake's Blob listings, which give both. They need only the token for storage, so they serve
 * when the API does not.
 */
public final class OneLakeIds {
    private static final int MOST_PAGES = 100;

    private final SignedHost host;
    private final Traffic lake;

    public OneLakeIds(String blobEndpoint, Storage storage) {
        this.host = new SignedHost(blobEndpoint, "OneLake", storage, Tokens.STORAGE_SCOPE);
        this.lake = storage.traffic();
    }

    public List<WorkspaceInfo> workspaces() {
        return list("/?comp=list", "WorkspaceObjectId").entrySet().stream()
                .map(workspace -> new WorkspaceInfo(workspace.getKey(), workspace.getValue(), null, null))
                .toList();
    }

    /** Each item's folder by name, by the item's id. */
    public Map<String, String> folders(WorkspaceInfo workspace) {
        return list("/" + Uris.escape(workspace.name()) + "?restype=container&comp=list&delimiter=/", "ArtifactId");
    }

    private Map<String, String> list(String path, String idElement) {
        Map<String, String> namesById = new LinkedHashMap<>();
        Set<String> seen = new HashSet<>();
        String marker = "";
        while (seen.add(marker) && seen.size() <= MOST_PAGES) {
            String query = marker.isEmpty() ? "" : "&marker=" + Uris.escape(marker);
            marker = readPage(get(path + query), idElement, namesById);
            if (marker.isEmpty()) {
                return namesById;
            }
        }
        throw FabricException.unavailable("OneLake's list of ids did not end.");
    }

    /** These listings are billed like the lake's others, so they count among a collection's requests. */
    private byte[] get(String path) {
        byte[] body = {};
        try {
            body = host.send("GET", path, "ids").body();
            return body;
        } finally {
            lake.count(body.length);
        }
    }

    /** Adds the page's names, each of which comes before its id, and gives the marker of the next page. */
    static String readPage(byte[] page, String idElement, Map<String, String> namesById) {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        String name = "";
        String marker = "";
        try {
            String text = new String(page, StandardCharsets.UTF_8).replaceFirst("^\uFEFF", "");
            XMLStreamReader xml = factory.createXMLStreamReader(new StringReader(text));
            while (xml.hasNext()) {
                String element = xml.next() == XMLStreamReader.START_ELEMENT ? xml.getLocalName() : "";
                if (element.equals("Name")) {
                    name = xml.getElementText().replaceFirst("/$", "");
                } else if (element.equals("NextMarker")) {
                    marker = xml.getElementText();
                } else if (element.equals(idElement) && !name.isEmpty()) {
                    namesById.put(Guids.checked(xml.getElementText()), name);
                }
            }
        } catch (XMLStreamException | MissingResourceException notXml) {
            throw FabricException.malformed();
        }
        return marker;
    }
}
