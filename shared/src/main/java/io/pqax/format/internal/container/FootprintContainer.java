package io.pqax.format.internal.container;

import io.pqax.PqaxException;
import io.pqax.format.FootprintException;
import io.pqax.format.Manifest;
import io.pqax.format.internal.json.Document;
import io.pqax.format.internal.json.JsonReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** The zip that holds a footprint: the file itself, or the one that a package such as a {@code .vpax} embeds. */
public final class FootprintContainer implements Closeable {
    private static final String DEFAULT_EMBEDDED_PART = "Footprint.pqax";
    private static final long MAX_DOCUMENT_SIZE = 1L << 30;
    private static final long MAX_SIZE_AT_ANY_RATIO = 128L << 20;
    private static final int MAX_RATIO = 200;
    /** Even in a zip bomb a manifest is read, so that the errors can name the parts. */
    private static final int HARMLESS_SIZE = 1 << 12;

    private final ZipArchive zip;
    private final Path file;
    private final ZipArchive.@Nullable Item embedded;
    private final boolean isBomb;

    private FootprintContainer(Path file, ZipArchive.@Nullable Item embedded, long outerLength) throws IOException {
        try {
            this.zip = new ZipArchive(file);
        } catch (ZipException failure) {
            String subject = embedded == null ? "The file" : "The embedded part " + embedded.name();
            throw new FootprintException(
                    "container.manifestMissing", subject + " is not a zip archive (" + failure.getMessage() + ").");
        }
        this.file = file;
        this.embedded = embedded;
        double expanded = 0;
        for (ZipArchive.Item item : zip.items()) {
            expanded += (double) item.size();
        }
        isBomb = expanded > (double) Math.max(MAX_SIZE_AT_ANY_RATIO, MAX_RATIO * Math.min(outerLength, zip.length()));
    }

    /** Throws {@link FootprintException} if the file, or the part of a package, is no zip. */
    public static FootprintContainer open(Path file, @Nullable String part) throws IOException {
        if (Files.isDirectory(file)) {
            throw new PqaxException(
                    file
                            + " is a folder. Name a footprint, such as footprint.pqax or latest/*.pqax in the folder of a run.");
        }
        FootprintContainer outer = new FootprintContainer(file, null, Long.MAX_VALUE);
        ZipArchive.Item embedded = outer.findIgnoringCase(part == null ? DEFAULT_EMBEDDED_PART : part);
        if (part == null && (embedded == null || outer.zip.find(Manifest.NAME) != null)) {
            return outer;
        }
        try (outer) {
            if (embedded == null) {
                throw new FootprintException("embedded.partMissing", "The package has no part named " + part + ".");
            }
            return outer.unpack(embedded);
        }
    }

    public ZipArchive zip() {
        return zip;
    }

    public @Nullable String embeddedPart() {
        return embedded == null ? null : embedded.name();
    }

    public boolean isEmbeddedDeflated() {
        return embedded != null && embedded.isDeflated();
    }

    /** Throws {@link FootprintException} if the entry is damaged, past a limit or no JSON. */
    public <T> T parse(ZipArchive.Item item, JsonReader.DocumentParser<T> parser) {
        try {
            return document(item).parse(parser);
        } catch (FootprintException broken) {
            String code = item.hasKnownMethod() ? broken.code() : "container.method";
            throw new FootprintException(item.isEncrypted() ? "container.encrypted" : code, broken.getMessage());
        }
    }

    public Document document(ZipArchive.Item item) {
        return new Document(item.name(), () -> open(item));
    }

    public InputStream open(ZipArchive.Item item) throws IOException {
        if (item.size() > MAX_DOCUMENT_SIZE) {
            throw new ZipException("it is over the limit of 1 GiB");
        }
        if (isBomb && item.size() > HARMLESS_SIZE) {
            throw new ZipException("the zip expands to over 128 MiB and over " + MAX_RATIO + " times its size");
        }
        return zip.open(item);
    }

    /** Of the bytes that were opened, even if the file has been replaced since. */
    public String sha256() throws IOException, NoSuchAlgorithmException {
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        int block = 1 << 16;
        for (long offset = 0; offset < zip.length(); offset += block) {
            digest.update(zip.read(offset, (int) Math.min(block, zip.length() - offset)));
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    @Override
    public void close() throws IOException {
        zip.close();
        if (embedded != null) {
            Files.deleteIfExists(file);
        }
    }

    private ZipArchive.@Nullable Item findIgnoringCase(String name) {
        ZipArchive.Item found = zip.find(name);
        for (ZipArchive.Item item : zip.items()) {
            if (found == null && item.name().equalsIgnoreCase(name)) {
                found = item;
            }
        }
        return found;
    }

    private FootprintContainer unpack(ZipArchive.Item item) throws IOException {
        Path copy = Files.createTempFile("pqax-", ".pqax");
        FootprintContainer inner = null;
        try {
            try (InputStream in = open(item);
                    OutputStream out = Files.newOutputStream(copy)) {
                in.transferTo(out);
            }
            inner = new FootprintContainer(copy, item, zip.length());
            return inner;
        } catch (ZipException broken) {
            throw new FootprintException(
                    "container.manifestMissing",
                    "The embedded part " + item.name() + " cannot be read: " + broken.getMessage() + ".");
        } finally {
            if (inner == null) {
                Files.deleteIfExists(copy);
            }
        }
    }
}
