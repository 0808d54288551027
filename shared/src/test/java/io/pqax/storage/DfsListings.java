package io.pqax.storage;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.pqax.storage.LoopbackServer.Answer;
import io.pqax.storage.LoopbackServer.Call;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The listings of {@link DfsServer}: List Paths, and List Blobs for a prefix that is a folder. Both go depth first, as on
 * an account with real folders, and fail as a whole at a folder that is denied. Folders are read page by page, so a
 * listing sees what changes while it goes on.
 */
final class DfsListings {
    private static final JsonFactory JSON = new JsonFactory();

    private final Path root;
    private final DfsServer.Settings settings;
    private final Map<String, Rest> continuations = new ConcurrentHashMap<>();

    /** What a listing has yet to give, the next first. */
    private record Rest(List<Path> paths, boolean followsEmptyPage) {}

    private record Listed(String name, BasicFileAttributes attributes) {}

    private record Page(List<Listed> entries, String continuation) {}

    private interface Format {
        Answer write(Page page) throws IOException;
    }

    DfsListings(Path root, DfsServer.Settings settings) {
        this.root = root;
        this.settings = settings;
    }

    Answer paths(Call call, Path container, Path folder) throws IOException {
        return list(container, folder, call.query("recursive").equals("true"), call.query("continuation"), page -> {
            ByteArrayOutputStream body = new ByteArrayOutputStream();
            try (JsonGenerator json = JSON.createGenerator(body)) {
                json.writeStartObject();
                json.writeArrayFieldStart(call.query("resource").equals("account") ? "filesystems" : "paths");
                for (Listed entry : page.entries) {
                    if (!is(settings.softDeleted, entry)) {
                        writePath(json, entry, call.query("getShortcutMetadata").equals("true"));
                    }
                }
            }
            Answer answer = new Answer(200, body.toByteArray()).with("Content-Type", "application/json");
            return page.continuation.isEmpty() ? answer : answer.with("x-ms-continuation", page.continuation);
        });
    }

    Answer blobs(Call call, Path container, Path folder) throws IOException {
        boolean isRecursive = call.query("delimiter").isEmpty();
        return list(container, folder, isRecursive, call.query("marker"), page -> {
            StringBuilder xml =
                    new StringBuilder("\uFEFF<?xml version=\"1.0\" encoding=\"utf-8\"?><EnumerationResults><Blobs>");
            for (Listed entry : page.entries) {
                if (entry.attributes.isDirectory() && !isRecursive) {
                    xml.append("<BlobPrefix><Name>" + escape(entry.name) + "/</Name></BlobPrefix>");
                } else if (!is(settings.softDeleted, entry)
                        || call.query("include").contains("deleted")) {
                    xml.append(blob(entry));
                }
            }
            xml.append("</Blobs><NextMarker>" + page.continuation + "</NextMarker></EnumerationResults>");
            return new Answer(200, xml.toString()).with("Content-Type", "application/xml");
        });
    }

    private Answer list(Path container, Path folder, boolean isRecursive, String continuation, Format format)
            throws IOException {
        Rest rest = continuation.isEmpty()
                ? new Rest(Files.isDirectory(folder) ? children(folder) : List.of(folder), false)
                : continuations.get(continuation);
        if (rest == null) {
            return DfsFiles.error(400, "InvalidQueryParameterValue");
        }
        boolean isEmptyPage = settings.emptyPages && !rest.followsEmptyPage;
        Deque<Path> toCome = new ArrayDeque<>(rest.paths);
        List<Listed> entries = new ArrayList<>();
        while (!isEmptyPage && entries.size() < settings.page && !toCome.isEmpty()) {
            Path path = toCome.pop();
            try {
                Listed entry = new Listed(name(container, path), Files.readAttributes(path, BasicFileAttributes.class));
                entries.add(entry);
                if (isRecursive
                        && entry.attributes.isDirectory()
                        && (settings.entersShortcuts || !is(settings.shortcuts, entry))) {
                    if (settings.denied.matcher(name(root, path)).find()) {
                        return DfsFiles.error(403, "AuthorizationPermissionMismatch");
                    }
                    new ArrayDeque<>(children(path)).descendingIterator().forEachRemaining(toCome::push);
                }
            } catch (NoSuchFileException takenMeanwhile) {
                continue;
            }
        }
        // Real continuations are base64, so they have to be escaped.
        String next = isEmptyPage || !toCome.isEmpty() ? "+/" + UUID.randomUUID() + "==" : "";
        if (!next.isEmpty()) {
            continuations.put(next, new Rest(List.copyOf(toCome), isEmptyPage));
        }
        return format.write(new Page(entries, next)).laterBy(entries.size() * settings.listEntryMicros);
    }

    private void writePath(JsonGenerator json, Listed entry, boolean marksShortcuts) throws IOException {
        json.writeStartObject();
        json.writeStringField("name", entry.name);
        json.writeStringField("contentLength", Long.toString(size(entry)));
        json.writeStringField("lastModified", date(entry));
        json.writeStringField("etag", DfsFiles.etag(entry.attributes));
        if (entry.attributes.isDirectory()) {
            json.writeStringField("isDirectory", "true");
            if (marksShortcuts && is(settings.shortcuts, entry)) {
                json.writeBooleanField("isShortcut", true);
            }
        }
        json.writeEndObject();
    }

    private String blob(Listed entry) {
        String tier = is(settings.archived, entry) ? "Archive" : is(settings.cool, entry) ? "Cool" : "Hot";
        return "<Blob><Name>" + escape(entry.name) + "</Name>"
                + (is(settings.softDeleted, entry) ? "<Deleted>true</Deleted>" : "")
                + "<Properties><Last-Modified>" + date(entry) + "</Last-Modified><Etag>"
                + DfsFiles.etag(entry.attributes)
                + "</Etag><Content-Length>" + size(entry) + "</Content-Length><Content-MD5/><AccessTier>" + tier
                + "</AccessTier></Properties><Metadata>"
                + (entry.attributes.isDirectory() ? "<hdi_isfolder>true</hdi_isfolder>" : "") + "</Metadata></Blob>";
    }

    private static List<Path> children(Path folder) throws IOException {
        try (Stream<Path> paths = Files.list(folder)) {
            return paths.sorted().toList();
        }
    }

    private static boolean is(Pattern setting, Listed entry) {
        return setting.matcher(entry.name).find();
    }

    private static String name(Path from, Path path) {
        return from.relativize(path).toString().replace('\\', '/');
    }

    private static long size(Listed entry) {
        return entry.attributes.isDirectory() ? 0 : entry.attributes.size();
    }

    private static String date(Listed entry) {
        return DfsFiles.HTTP_DATE.format(entry.attributes.lastModifiedTime().toInstant());
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;");
    }
}
