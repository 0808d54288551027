package io.pqax.storage.internal.azure;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.pqax.storage.Entry;
import io.pqax.storage.Entry.Kind;
import io.pqax.storage.internal.Uris;
import io.pqax.storage.internal.http.Request;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;

/**
 * The listings of OneLake and ADLS Gen2. They are parsed here because the SDK's take three times the work and drop
 * OneLake's mark on shortcuts.
 */
final class DfsListing {
    private static final JsonFactory JSON = new JsonFactory();
    private static final Set<String> LISTS = Set.of("paths", "filesystems");

    private DfsListing() {}

    /** Folders are in it too. If the address is a file's, it holds that file with an empty path. */
    static ListingPage paths(AzureClient client, Address address, boolean isRecursive, String continuation) {
        String folder = address.folder();
        String url = address.containerUrl() + "?resource=filesystem&recursive=" + isRecursive
                + (folder.isEmpty() ? "" : "&directory=" + Address.escape(folder))
                + (address.isStorageAccount() || (folder.isEmpty() && !isRecursive) ? "" : "&getShortcutMetadata=true");
        return fetch(client, address, url, continuation);
    }

    static ListingPage containers(AzureClient client, Address account, String continuation) {
        return fetch(client, account, account.endpoint() + "/?resource=account", continuation);
    }

    private static ListingPage fetch(AzureClient client, Address address, String url, String continuation) {
        String next = continuation.isEmpty() ? url : url + "&continuation=" + Uris.escape(continuation);
        return client.send(
                address,
                Request.of("GET", next, ListingPage.LABEL),
                reply -> new ListingPage(
                        parse(reply.body(), address.folder()),
                        Objects.requireNonNullElse(reply.header("x-ms-continuation"), "")));
    }

    static List<Entry> parse(byte[] body, String folder) throws IOException {
        int depth = ListingPage.depthOf(folder);
        List<Entry> entries = null;
        try (JsonParser json = JSON.createParser(body)) {
            json.nextToken();
            for (String field; (field = json.nextFieldName()) != null; ) {
                if (json.nextToken() == JsonToken.START_ARRAY && LISTS.contains(field.toLowerCase(Locale.ROOT))) {
                    entries = new ArrayList<>();
                    while (json.nextToken() == JsonToken.START_OBJECT) {
                        entries.add(entry(json, depth, !field.equals("paths")));
                    }
                } else {
                    json.skipChildren();
                }
            }
        }
        if (entries == null) {
            throw new IOException("Not a listing.");
        }
        return entries;
    }

    /** Numbers and flags arrive as strings, against the specification, so both are read as text. */
    private static Entry entry(JsonParser json, int depth, boolean isContainer) throws IOException {
        String name = null;
        String size = null;
        String modified = null;
        String etag = null;
        boolean isFolder = isContainer;
        boolean isShortcut = false;
        for (String field; (field = json.nextFieldName()) != null; ) {
            json.nextToken();
            switch (field) {
                case "name" -> name = json.getValueAsString();
                case "contentLength" -> size = json.getValueAsString();
                case "lastModified" -> modified = json.getValueAsString();
                case "etag", "eTag" -> etag = json.getValueAsString();
                case "isDirectory" -> isFolder = Boolean.parseBoolean(json.getValueAsString());
                case "isShortcut" -> isShortcut = Boolean.parseBoolean(json.getValueAsString());
                default -> {}
            }
            json.skipChildren();
        }
        String path = ListingPage.below(name, depth);
        if (isFolder || isShortcut) {
            return new Entry(path, isShortcut ? Kind.SHORTCUT : Kind.FOLDER, 0, 0, 0);
        }
        return new Entry(
                path, Kind.FILE, AzureEntries.size(size), AzureEntries.millis(modified), AzureEntries.version(etag));
    }
}
