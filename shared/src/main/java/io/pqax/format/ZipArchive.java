package io.pqax.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * A zip file as its central directory describes it. Thread-safe. The JDK's reader hides the flags and extra fields
 * that the validator reports, and refuses a whole archive for one entry that it cannot read.
 */
final class ZipArchive implements Closeable {
    static final int STORED = 0;
    static final int DEFLATED = 8;
    static final int LOCAL_HEADER = 0x04034b50;
    static final int DIRECTORY_HEADER = 0x02014b50;
    static final int DIRECTORY_END = 0x06054b50;
    static final int LOCAL_HEADER_SIZE = 30;
    static final int DIRECTORY_HEADER_SIZE = 46;
    static final int DIRECTORY_END_SIZE = 22;
    static final int MAX_ENTRIES = 0xFFFF;
    static final long MAX_32_BITS = 0xFFFFFFFFL;

    private static final int ZIP64_LOCATOR = 0x07064b50;
    private static final int ZIP64_LOCATOR_SIZE = 20;
    private static final int ZIP64_END_SIZE = 56;
    private static final int MAX_DIRECTORY_SIZE = 32 << 20;

    /** An entry; {@code offset} is that of its local header. */
    record Item(
            String name,
            int method,
            boolean isEncrypted,
            boolean isZip64,
            int crc,
            long compressedSize,
            long size,
            long offset) {
        boolean hasKnownMethod() {
            return method == STORED || method == DEFLATED;
        }
    }

    private final RandomAccessFile file;
    private final long length;
    private final List<Item> items = new ArrayList<>();
    private final Map<String, Item> itemsByName = new HashMap<>();
    private boolean hasZip64Locator;

    /** Throws {@link ZipException} if the file is no zip. */
    ZipArchive(Path path) throws IOException {
        file = new RandomAccessFile(path.toFile(), "r");
        try {
            length = file.length();
            readDirectory();
        } catch (IOException failure) {
            file.close();
            throw failure;
        } catch (IndexOutOfBoundsException cutShort) {
            file.close();
            throw new ZipException("its directory is cut short");
        }
    }

    long length() {
        return length;
    }

    List<Item> items() {
        return items;
    }

    /** The last entry of that name. */
    @Nullable
    Item find(String name) {
        return itemsByName.get(name);
    }

    boolean hasZip64Locator() {
        return hasZip64Locator;
    }

    /** The entry's content. The stream throws {@link ZipException} unless size and checksum are as stated. */
    InputStream open(Item item) throws IOException {
        if (item.isEncrypted() || !item.hasKnownMethod()) {
            throw new ZipException(item.isEncrypted() ? "it is encrypted" : "it is neither stored nor deflated");
        }
        ByteBuffer header = read(item.offset(), LOCAL_HEADER_SIZE);
        if (header.getInt(0) != LOCAL_HEADER) {
            throw new ZipException("its header is damaged");
        }
        return new ZipItemStream(
                this, item, item.offset() + LOCAL_HEADER_SIZE + header.getChar(26) + header.getChar(28));
    }

    synchronized ByteBuffer read(long offset, int count) throws IOException {
        if (offset < 0 || offset > length - count) {
            throw new ZipException("it is cut short");
        }
        byte[] bytes = new byte[count];
        file.seek(offset);
        file.readFully(bytes);
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private void readDirectory() throws IOException {
        int tailSize = (int) Math.min(length, ZIP64_END_SIZE + ZIP64_LOCATOR_SIZE + DIRECTORY_END_SIZE + 0xFFFF);
        ByteBuffer tail = read(length - tailSize, tailSize);
        int end = tailSize - DIRECTORY_END_SIZE;
        while (end >= 0 && tail.getInt(end) != DIRECTORY_END) {
            end--;
        }
        if (end < 0) {
            throw new ZipException("it has no central directory");
        }
        long size = unsigned(tail, end + 12);
        long statedStart = unsigned(tail, end + 16);
        hasZip64Locator = end >= ZIP64_LOCATOR_SIZE && tail.getInt(end - ZIP64_LOCATOR_SIZE) == ZIP64_LOCATOR;
        if (hasZip64Locator) {
            end -= ZIP64_LOCATOR_SIZE + ZIP64_END_SIZE;
            size = tail.getLong(end + 40);
            statedStart = tail.getLong(end + 48);
        }
        if (size < 0 || size > MAX_DIRECTORY_SIZE) {
            throw new ZipException("its directory is over the limit of 32 MiB");
        }
        long start = length - tailSize + end - size;
        ByteBuffer directory = read(start, (int) size);
        for (int at = 0; at < size; ) {
            at = readItem(directory, at, start - statedStart);
        }
    }

    /** Returns where the next entry starts. {@code prefix} is the length of whatever precedes the zip in its file. */
    private int readItem(ByteBuffer directory, int at, long prefix) throws ZipException {
        if (directory.getInt(at) != DIRECTORY_HEADER) {
            throw new ZipException("its directory is damaged");
        }
        int nameLength = directory.getChar(at + 28);
        int extraStart = at + DIRECTORY_HEADER_SIZE + nameLength;
        int extraEnd = extraStart + directory.getChar(at + 30);
        // In the order in which a ZIP64 extra field replaces them: size, compressed size, offset.
        long[] places = {unsigned(directory, at + 24), unsigned(directory, at + 20), unsigned(directory, at + 42)};
        boolean isZip64 = false;
        for (int extra = extraStart; extra + 4 <= extraEnd; extra += 4 + directory.getChar(extra + 2)) {
            if (directory.getChar(extra) == 1) {
                isZip64 = true;
                int next = extra + 4;
                for (int i = 0; i < places.length; i++) {
                    if (places[i] == MAX_32_BITS) {
                        places[i] = directory.getLong(next) & Long.MAX_VALUE;
                        next += Long.BYTES;
                    }
                }
            }
        }
        String name = UTF_8.decode(directory.slice(at + DIRECTORY_HEADER_SIZE, nameLength))
                .toString();
        Item item = new Item(
                name,
                directory.getChar(at + 10),
                (directory.getChar(at + 8) & 1) != 0,
                isZip64,
                directory.getInt(at + 16),
                places[1],
                places[0],
                places[2] + prefix);
        items.add(item);
        itemsByName.put(name, item);
        return extraEnd + directory.getChar(at + 32);
    }

    private static long unsigned(ByteBuffer bytes, int at) {
        return Integer.toUnsignedLong(bytes.getInt(at));
    }
}
