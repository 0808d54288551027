package io.pqax.format.internal.container;

import io.pqax.format.Manifest;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.archivers.zip.Zip64Mode;
import org.apache.commons.compress.archivers.zip.Zip64RequiredException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipExtraField;

/**
 * Builds a zip whose entries are made in any order, on any thread, and put in order at the end.
 * Every entry has the same date, so equal content gives equal bytes.
 */
public final class ZipSpool implements Closeable {
    /** Writes an entry's content. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    /** Compressed content that waits at {@code offset} of the spool file. */
    public record Spooled(long offset, int compressedSize, long size, long crc) {}

    private final Path target;
    private final Path unfinished;
    private final FileChannel spool;

    public ZipSpool(Path target) throws IOException {
        this.target = target;
        Path folder = target.toAbsolutePath().getParent();
        if (folder == null || Files.isDirectory(target)) {
            throw new IOException("it is a folder; name a file");
        }
        Files.createDirectories(folder);
        String prefix = ".pqax-" + Long.toHexString(new Random().nextLong());
        unfinished = folder.resolve(prefix + ".tmp");
        spool = FileChannel.open(
                folder.resolve(prefix + ".spool"),
                StandardOpenOption.CREATE_NEW,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }

    public Spooled add(Content content) throws IOException {
        ByteArrayOutputStream compressed = new ByteArrayOutputStream();
        Deflater deflater = new Deflater(Deflater.BEST_SPEED, true);
        CRC32 crc = new CRC32();
        try {
            try (OutputStream out =
                    new CheckedOutputStream(new DeflaterOutputStream(compressed, deflater, 1 << 15), crc)) {
                content.writeTo(out);
            }
            synchronized (this) {
                long offset = spool.position(spool.size()).position();
                compressed.writeTo(Channels.newOutputStream(spool));
                return new Spooled(offset, compressed.size(), deflater.getBytesRead(), crc.getValue());
            }
        } finally {
            deflater.end();
        }
    }

    /** The content of an entry, inflated from the very bytes that the zip will hold. */
    public InputStream open(Spooled content) throws IOException {
        return new InflaterInputStream(new ByteArrayInputStream(compressed(content)), new Inflater(true), 1 << 15) {
            @Override
            public void close() {
                inf.end();
            }
        };
    }

    /** Writes the manifest, then the other entries in the map's order, and only then gives the file its name. */
    public void finish(Manifest manifest, Map<String, Spooled> others) throws IOException {
        Map<String, Spooled> entries = new LinkedHashMap<>(Map.of(Manifest.NAME, add(manifest::writeTo)));
        entries.putAll(others);
        if (entries.size() > ZipArchive.MAX_ENTRIES) {
            throw tooLarge("65,535 entries");
        }
        try (FileChannel file = FileChannel.open(unfinished, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
                ZipArchiveOutputStream zip = new ZipArchiveOutputStream(file)) {
            zip.setUseZip64(Zip64Mode.Never);
            for (Map.Entry<String, Spooled> entry : entries.entrySet()) {
                copy(entry.getKey(), entry.getValue(), zip);
            }
            zip.finish();
            file.force(false);
        } catch (Zip64RequiredException pastLimit) {
            throw tooLarge("4 GiB");
        }
        Files.move(unfinished, target, StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void close() throws IOException {
        spool.close();
        Files.deleteIfExists(unfinished);
    }

    private void copy(String name, Spooled content, ZipArchiveOutputStream zip) throws IOException {
        ZipArchiveEntry entry = new ZipArchiveEntry(name);
        entry.setMethod(ZipArchiveEntry.DEFLATED);
        // An earlier time is written as 1980-01-01 in every zone, with extra fields for the true one.
        entry.setTime(0);
        entry.setExtraFields(new ZipExtraField[0]);
        entry.setCrc(content.crc());
        entry.setSize(content.size());
        entry.setCompressedSize(content.compressedSize());
        zip.addRawArchiveEntry(entry, new ByteArrayInputStream(compressed(content)));
    }

    private synchronized byte[] compressed(Spooled content) throws IOException {
        return Channels.newInputStream(spool.position(content.offset())).readNBytes(content.compressedSize());
    }

    private static IOException tooLarge(String limit) {
        return new IOException("a footprint cannot exceed " + limit + "; keep less detail or collect fewer tables");
    }
}
