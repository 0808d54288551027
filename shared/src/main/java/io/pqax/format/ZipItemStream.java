package io.pqax.format;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import java.util.zip.ZipException;

/** The content of one zip entry. It never gives more bytes than the directory states. */
final class ZipItemStream extends InputStream {
    private static final int BLOCK_SIZE = 1 << 16;

    private final ZipArchive zip;
    private final ZipArchive.Item item;
    private final Inflater inflater = new Inflater(true);
    private final CRC32 crc = new CRC32();
    private final long end;
    private long position;
    private long left;

    ZipItemStream(ZipArchive zip, ZipArchive.Item item, long start) {
        this.zip = zip;
        this.item = item;
        this.position = start;
        this.end = start + Math.min(item.compressedSize(), zip.length());
        this.left = item.size();
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (left == 0) {
            if ((int) crc.getValue() != item.crc()) {
                throw new ZipException("its checksum is wrong");
            }
            return -1;
        }
        int count = (int) Math.min(length, left);
        if (count > 0 && item.method() == ZipArchive.STORED) {
            ByteBuffer block = nextBlock(count);
            count = block.remaining();
            block.get(into, offset, count);
        } else if (count > 0) {
            count = inflate(into, offset, count);
        }
        crc.update(into, offset, count);
        left -= count;
        return count;
    }

    @Override
    public void close() {
        inflater.end();
    }

    private int inflate(byte[] into, int offset, int length) throws IOException {
        try {
            int count = inflater.inflate(into, offset, length);
            while (count == 0) {
                if (inflater.finished() || !inflater.needsInput()) {
                    throw new ZipException("it is shorter than its directory entry states");
                }
                inflater.setInput(nextBlock(BLOCK_SIZE).array());
                count = inflater.inflate(into, offset, length);
            }
            return count;
        } catch (DataFormatException damaged) {
            throw new ZipException("it cannot be inflated");
        }
    }

    private ByteBuffer nextBlock(int wanted) throws IOException {
        int count = (int) Math.min(wanted, end - position);
        if (count == 0) {
            throw new ZipException("it is cut short");
        }
        position += count;
        return zip.read(position - count, count);
    }
}
