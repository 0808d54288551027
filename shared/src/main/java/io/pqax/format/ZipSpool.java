package io.pqax.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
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

/**
 * Builds a zip whose entries are made in any order, on any thread, and put in order at the end. The JDK's writer cannot
 * take an entry that is already compressed. Every entry has the same date, so equal content gives equal bytes.
 */
final class ZipSpool implements Closeable {

    private static final short ZIP_VERSION = 20;
    private static final short UTF_8_NAMES = 1 << 11;
    private static final short JANUARY_1_1980 = (1 << 5) | 1;

    /** Writes an entry's content. */
    interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    /** Compressed content that waits at {@code offset} of the spool file. */
    record Spooled(long offset, int compressedSize, long size, int crc) {}

    private final Path target;
    private final Path unfinished;
    private final FileChannel spool;

    ZipSpool(Path target) throws IOException {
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

    Spooled add(Content content) throws IOException {
        ByteArrayOutputStream compressed = new ByteArrayOutputStream();
        Deflater deflater = new Deflater(Deflater.BEST_SPEED, true);
        CRC32 crc = new CRC32();
        try {
            try (OutputStream out =
                    new CheckedOutputStream(new DeflaterOutputStream(compressed, deflater, 1 << 15), crc)) {
                content.writeTo(out);
            }
            synchronized (this) {
                long offset = spool.position();
                checkSize(Math.max(offset + compressed.size(), deflater.getBytesRead()));
                compressed.writeTo(Channels.newOutputStream(spool));
                return new Spooled(offset, compressed.size(), deflater.getBytesRead(), (int) crc.getValue());
            }
        } finally {
            deflater.end();
        }
    }

    /** Writes the manifest, then the other entries in the map's order, and only then gives the file its name. */
    @SuppressWarnings("ByteBufferBackingArray") // header() allocates each buffer.
    void finish(Manifest manifest, Map<String, Spooled> others) throws IOException {
        Map<String, Spooled> entries = new LinkedHashMap<>(Map.of(Manifest.NAME, add(manifest::writeTo)));
        entries.putAll(others);
        if (entries.size() > ZipArchive.MAX_ENTRIES) {
            throw tooLarge("65,535 entries");
        }
        try (FileChannel file = FileChannel.open(unfinished, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            OutputStream out = Channels.newOutputStream(file);
            ByteArrayOutputStream directory = new ByteArrayOutputStream();
            for (Map.Entry<String, Spooled> entry : entries.entrySet()) {
                byte[] name = entry.getKey().getBytes(UTF_8);
                Spooled content = entry.getValue();
                ByteBuffer listed = header(ZipArchive.DIRECTORY_HEADER, ZipArchive.DIRECTORY_HEADER_SIZE + name.length);
                describe(listed.putShort(ZIP_VERSION), name, content).position(42);
                directory.write(listed.putInt((int) file.position()).put(name).array());
                ByteBuffer local = header(ZipArchive.LOCAL_HEADER, ZipArchive.LOCAL_HEADER_SIZE + name.length);
                out.write(describe(local, name, content).put(name).array());
                for (long done = 0; done < content.compressedSize(); ) {
                    done += spool.transferTo(content.offset() + done, content.compressedSize() - done, file);
                }
            }
            checkSize(file.position() + directory.size());
            short count = (short) entries.size();
            ByteBuffer end = header(ZipArchive.DIRECTORY_END, ZipArchive.DIRECTORY_END_SIZE)
                    .putInt(0);
            directory.write(end.putShort(count)
                    .putShort(count)
                    .putInt(directory.size())
                    .putInt((int) file.position())
                    .array());
            directory.writeTo(out);
            file.force(false);
        }
        Files.move(unfinished, target, StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void close() throws IOException {
        spool.close();
        Files.deleteIfExists(unfinished);
    }

    private static ByteBuffer header(int signature, int size) {
        return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN).putInt(signature);
    }

    /** The fields that a local header and a directory header share. */
    private static ByteBuffer describe(ByteBuffer header, byte[] name, Spooled content) {
        header.putShort(ZIP_VERSION).putShort(UTF_8_NAMES).putShort((short) ZipArchive.DEFLATED);
        header.putShort((short) 0).putShort(JANUARY_1_1980);
        header.putInt(content.crc()).putInt(content.compressedSize()).putInt((int) content.size());
        return header.putShort((short) name.length).putShort((short) 0);
    }

    private static void checkSize(long size) throws IOException {
        if (size >= ZipArchive.MAX_32_BITS) {
            throw tooLarge("4 GiB");
        }
    }

    private static IOException tooLarge(String limit) {
        return new IOException("a footprint cannot exceed " + limit + "; keep less detail or collect fewer tables");
    }
}
