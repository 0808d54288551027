package io.pqax.storage;

import io.pqax.storage.LoopbackServer.Answer;
import io.pqax.storage.LoopbackServer.Call;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The protocol of {@link DfsServer}: reads and deletes, and the Blob API's puts, over a local folder. */
public final class DfsFiles {
    public static final DateTimeFormatter HTTP_DATE = DateTimeFormatter.ofPattern(
                    "EEE, dd MMM yyyy HH:mm:ss 'GMT'", Locale.US)
            .withZone(ZoneOffset.UTC);
    private static final Pattern RANGE = Pattern.compile("bytes=(\\d+)-(\\d*)");
    private static final Pattern BLOCK = Pattern.compile("<Latest>(.*?)</Latest>");

    private final Path root;
    private final DfsServer.Settings settings;
    private final DfsListings listings;
    private final Map<String, byte[]> blocks = new ConcurrentHashMap<>();
    private final Map<Path, List<Map.Entry<String, String>>> metadata = new ConcurrentHashMap<>();

    DfsFiles(Path root, DfsServer.Settings settings) {
        this.root = root.toAbsolutePath().normalize();
        this.settings = settings;
        this.listings = new DfsListings(this.root, settings);
    }

    static Answer error(int status, String code) {
        return new Answer(status, "{\"error\":{\"code\":\"" + code + "\",\"message\":\"" + code + "\"}}")
                .with("x-ms-error-code", code)
                .with("Content-Type", "application/json");
    }

    /** The container and path that a request is about. */
    static String subject(Call call) {
        return (call.path() + "/" + call.query("directory") + call.query("prefix"))
                .replaceAll("/+", "/")
                .replaceAll("^/|/$", "");
    }

    Answer answer(Call call) throws IOException {
        String subject = subject(call);
        Path path = root.resolve(subject).normalize();
        Path container = root.resolve(subject.split("/", 2)[0]);
        if (!path.startsWith(root)) {
            return error(400, "InvalidUri");
        }
        if (!Files.isDirectory(container)) {
            return error(404, "FilesystemNotFound");
        }
        if (call.method().equals("PUT")) {
            return put(call, path);
        }
        if (call.query("comp").equals("list")) {
            return listings.blobs(call, container, path);
        }
        if (!Files.exists(path) || settings.softDeleted.matcher(subject).find()) {
            return error(404, "PathNotFound");
        }
        if (call.method().equals("DELETE")) {
            return delete(call, path);
        }
        if (call.query("resource").isEmpty()
                && settings.archived.matcher(subject).find()) {
            return error(409, "BlobArchived");
        }
        return call.query("resource").isEmpty() ? read(call, path) : listings.paths(call, container, path);
    }

    static boolean isListing(Call call) {
        return !call.query("resource").isEmpty() || call.query("comp").equals("list");
    }

    /** Like Azure, it ignores a suffix range. */
    private Answer read(Call call, Path path) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
        long size = attributes.isDirectory() ? 0 : attributes.size();
        Matcher range =
                RANGE.matcher(call.headers().get("x-ms-range", call.headers().get("Range", "")));
        Answer answer;
        if (call.method().equals("HEAD") || attributes.isDirectory()) {
            answer = new Answer(200, "").with("Content-Length", size);
        } else if (range.matches()) {
            long first = Long.parseLong(range.group(1));
            long last = range.group(2).isEmpty() ? size - 1 : Math.min(size - 1, Long.parseLong(range.group(2)));
            if (first > last) {
                return error(416, "InvalidRange");
            }
            byte[] part = new byte[(int) (last - first + 1)];
            try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
                file.seek(first);
                file.readFully(part);
            }
            answer = new Answer(206, part).with("Content-Range", "bytes " + first + "-" + last + "/" + size);
        } else {
            answer = new Answer(200, Files.readAllBytes(path));
        }
        metadata.getOrDefault(path, List.of()).forEach(header -> answer.with(header.getKey(), header.getValue()));
        return answer.with("ETag", '"' + etag(attributes) + '"')
                .with(
                        "Last-Modified",
                        HTTP_DATE.format(attributes.lastModifiedTime().toInstant()))
                .with("x-ms-resource-type", attributes.isDirectory() ? "directory" : "file");
    }

    private synchronized Answer put(Call call, Path path) throws IOException {
        if (call.query("comp").equals("block")) {
            blocks.put(call.query("blockid"), call.body());
            return new Answer(201, "");
        }
        if (!settings.overwrites && call.headers().contains("If-None-Match", "*", false) && Files.exists(path)) {
            return error(409, "BlobAlreadyExists");
        }
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        if (call.query("comp").equals("blocklist")) {
            BLOCK.matcher(new String(call.body(), StandardCharsets.UTF_8))
                    .results()
                    .forEach(block -> content.writeBytes(blocks.get(block.group(1))));
        } else {
            content.writeBytes(call.body());
        }
        new LocalStore(path.getParent()).put(path.getFileName().toString(), content.toByteArray());
        metadata.put(
                path,
                call.headers().entries().stream()
                        .filter(header -> header.getKey().startsWith("x-ms-meta-"))
                        .toList());
        return new Answer(201, "");
    }

    /** Path Delete, which has the parameter, answers 200 and Delete Blob 202. */
    private synchronized Answer delete(Call call, Path path) throws IOException {
        if (Files.notExists(path)) {
            // Another request deleted it while this one waited.
            return error(404, "PathNotFound");
        }
        try (Stream<Path> all = Files.walk(path)) {
            List<Path> deepestFirst = all.sorted(Comparator.reverseOrder()).toList();
            if (deepestFirst.size() > 1 && !call.query("recursive").equals("true")) {
                return error(409, "DirectoryNotEmpty");
            }
            for (Path each : deepestFirst) {
                Files.delete(each);
            }
        }
        return new Answer(call.query("recursive").isEmpty() ? 202 : 200, "");
    }

    static String etag(BasicFileAttributes attributes) {
        return "0x" + Long.toHexString(attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS) + attributes.size());
    }
}
