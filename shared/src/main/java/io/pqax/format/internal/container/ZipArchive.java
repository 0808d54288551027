package io.pqax.format.internal.container;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipShort;
import org.jspecify.annotations.Nullable;

/**
 * A zip file, with what the format's rules ask of it. Thread-safe. The JDK's reader would hide the flags that the
 * validator reports, and refuse a whole archive for one entry that it cannot read.
 */
public final class ZipArchive implements Closeable {
    public static final int MAX_ENTRIES = 0xFFFF;

    private static final ZipShort ZIP64_FIELD = new ZipShort(1);
    private static final int ZIP64_LOCATOR_SIZE = 20;
    private static final int ZIP64_END_SIZE = 56;
    private static final int DIRECTORY_END_SIZE = 22;
    private static final int MAX_COMMENT_SIZE = 0xFFFF;
    private static final int MAX_DIRECTORY_SIZE = 32 << 20;

    /** An entry under its name as written: the library would turn backslashes into slashes. */
    public record Item(String name, ZipArchiveEntry entry) {
        boolean isDeflated() {
            return entry.getMethod() == ZipEntry.DEFLATED;
        }

        public boolean hasKnownMethod() {
            return isDeflated() || entry.getMethod() == ZipEntry.STORED;
        }

        public boolean isEncrypted() {
            return entry.getGeneralPurposeBit().usesEncryption();
        }

        public boolean isZip64() {
            return entry.getExtraField(ZIP64_FIELD) != null;
        }

        public long size() {
            return entry.getSize();
        }
    }

    private final RandomAccessFile file;
    private final long length;
    private final boolean hasZip64Locator;
    private final ZipFile zip;
    private final List<Item> items = new ArrayList<>();
    private final Map<String, Item> itemsByName = new HashMap<>();

    /** Throws {@link ZipException} if the file is no zip. */
    ZipArchive(Path path) throws IOException {
        file = new RandomAccessFile(path.toFile(), "r");
        try {
            length = file.length();
            hasZip64Locator = inspectEnd();
            zip = readDirectory();
        } catch (IOException failure) {
            file.close();
            throw failure;
        }
        for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
            Item item = new Item(new String(entry.getRawName(), UTF_8), entry);
            items.add(item);
            itemsByName.put(item.name(), item);
        }
    }

    long length() {
        return length;
    }

    public List<Item> items() {
        return items;
    }

    /** The last entry of that name. */
    public @Nullable Item find(String name) {
        return itemsByName.get(name);
    }

    public boolean hasZip64Locator() {
        return hasZip64Locator;
    }

    /** The entry's content. The stream throws {@link ZipException} unless size and checksum are as stated. */
    synchronized InputStream open(Item item) throws IOException {
        if (item.isEncrypted() || !item.hasKnownMethod()) {
            throw new ZipException(item.isEncrypted() ? "it is encrypted" : "it is neither stored nor deflated");
        }
        try {
            if (new String(read(item.entry().getLocalHeaderOffset(), 4), ISO_8859_1).equals("PK\3\4")) {
                return new Verified(zip.getInputStream(item.entry()), item);
            }
        } catch (IOException | IllegalArgumentException outOfPlace) {
            throw new ZipException("it is cut short");
        }
        throw new ZipException("its header is damaged");
    }

    synchronized byte[] read(long offset, int count) throws IOException {
        byte[] bytes = new byte[count];
        file.seek(offset);
        file.readFully(bytes);
        return bytes;
    }

    @Override
    public void close() throws IOException {
        try (file) {
            zip.close();
        }
    }

    /** Whether there is a ZIP64 locator, which the library does not tell. Nor does it limit the directory. */
    private boolean inspectEnd() throws IOException {
        int zip64Size = ZIP64_END_SIZE + ZIP64_LOCATOR_SIZE;
        int count = (int) Math.min(length, zip64Size + DIRECTORY_END_SIZE + MAX_COMMENT_SIZE);
        byte[] tail = read(length - count, count);
        String text = new String(tail, ISO_8859_1);
        int end = text.lastIndexOf("PK\5\6", count - DIRECTORY_END_SIZE);
        if (end < 0) {
            throw new ZipException("it has no central directory");
        }
        boolean hasLocator = end >= zip64Size && text.startsWith("PK\6\7", end - ZIP64_LOCATOR_SIZE);
        ByteBuffer numbers = ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN);
        long directorySize = hasLocator ? numbers.getLong(end - zip64Size + 40) : numbers.getInt(end + 12);
        if (directorySize < 0 || directorySize > MAX_DIRECTORY_SIZE) {
            throw new ZipException("its directory is over the limit of 32 MiB");
        }
        return hasLocator;
    }

    private ZipFile readDirectory() throws ZipException {
        try {
            return ZipFile.builder()
                    .setSeekableByteChannel(file.getChannel())
                    .setIgnoreLocalFileHeader(true)
                    .get();
        } catch (IOException | IllegalArgumentException damaged) {
            throw new ZipException("its directory is damaged");
        }
    }

    /** The library checks neither the checksum nor the size, on which the limits rest. */
    private static final class Verified extends CheckedInputStream {
        private final long crc;
        private long left;

        Verified(InputStream content, Item item) {
            super(content, new CRC32());
            crc = item.entry().getCrc();
            left = item.size();
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            if (left == 0) {
                if (getChecksum().getValue() != crc) {
                    throw new ZipException("its checksum is wrong");
                }
                return -1;
            }
            try {
                int count = super.read(into, offset, (int) Math.min(length, left));
                if (count >= 0) {
                    left -= count;
                    return count;
                }
            } catch (ZipException | EOFException damaged) {
                throw new ZipException("it cannot be inflated");
            }
            throw new ZipException("it is shorter than its directory entry states");
        }
    }
}
