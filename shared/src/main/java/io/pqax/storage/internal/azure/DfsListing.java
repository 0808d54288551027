package io.pqax.storage.internal.azure;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.pqax.storage.Entry;
import io.pqax.storage.Entry.Kind;
import io.pqax.storage.StorageException;
import io.pqax.storage.StorageException.Reason;
import io.pqax.storage.internal.http.Reply;
import io.pqax.storage.internal.http.Request;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The listings of OneLake and ADLS Gen2. They are parsed here because the SDK's take three times the work and drop
 * OneLake's mark on shortcuts.
 */
public final class DfsListing {
    private static final JsonFactory JSON = new JsonFactory();
    private static final Set<String> LISTS = Set.of("paths", "filesystems");

    private DfsListing() {}

    private record Page(List<Entry> entries, String continuation) {}

    /** Folders are passed on too, in a recursive listing as well. */
    static void paths(AzureClient client, Address address, boolean isRecursive, Consumer<Entry> action) {
        String folder = address.folder();
        String url = address.containerUrl() + "?resource=filesystem&recursive=" + isRecursive
                + (folder.isEmpty() ? "" : "&directory=" + Address.escape(folder))
                + (address.isStorageAccount() ? "" : "&getShortcutMetadata=true");
        // OneLake may spell the folder its own way (case, or a name for an id), so it is cut off by its depth.
        int depth = folder.isEmpty() ? 0 : folder.split("/", -1).length;
        pages(client, address, url, depth, entry -> {
            if (entry.path().isEmpty() && entry.isFile()) {
                throw new StorageException(Reason.MISSING, "There is no such folder: it is a file.");
            }
            if (!entry.path().isEmpty()) {
                action.accept(entry);
            }
        });
    }

    public static List<String> containers(AzureClient client, Address account) {
        List<String> names = new ArrayList<>();
        pages(client, account, account.endpoint() + "/?resource=account", 0, entry -> names.add(entry.path()));
        return names;
    }

    /** A page can be empty and still have a continuation. */
    private static void pages(AzureClient client, Address address, String url, int depth, Consumer<Entry> action) {
        Set<String> seen = new HashSet<>();
        String continuation = "";
        do {
            if (!seen.add(continuation)) {
                throw new StorageException(Reason.FAILED, "The server's listing goes round in circles.");
            }
            String next = continuation.isEmpty()
                    ? url
                    : url + "&continuation=" + URLEncoder.encode(continuation, StandardCharsets.UTF_8);
            Page page = client.send(
                    address, Request.of("GET", next, "list " + address.label()), reply -> page(reply, depth));
            page.entries().forEach(action);
            continuation = page.continuation();
        } while (!continuation.isEmpty());
    }

    private static Page page(Reply reply, int depth) throws IOException {
        List<Entry> entries = null;
        try (JsonParser json = JSON.createParser(reply.body())) {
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
        String continuation = reply.header("x-ms-continuation");
        return new Page(entries, continuation == null ? "" : continuation);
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
        if (name == null) {
            throw new IOException("An entry has no name.");
        }
        String path = below(name, depth);
        if (isFolder || isShortcut) {
            return new Entry(path, isShortcut ? Kind.SHORTCUT : Kind.FOLDER, 0, 0, 0);
        }
        return new Entry(
                path, Kind.FILE, AzureEntries.size(size), AzureEntries.millis(modified), AzureEntries.version(etag));
    }

    private static String below(String name, int depth) {
        int start = 0;
        for (int level = 0; level < depth; level++) {
            start = name.indexOf('/', start) + 1;
            if (start == 0) {
                return "";
            }
        }
        return name.substring(start);
    }
}
