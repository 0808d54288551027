package io.pqax.table.internal.parquet;

import io.airlift.compress.Compressor;
import io.airlift.compress.Decompressor;
import io.airlift.compress.MalformedInputException;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdCompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/**
 * Page compression for parquet-java without Hadoop or native code. The factory is safe for many threads; what it hands
 * out serves one.
 */
public final class ParquetCodecs implements CompressionCodecFactory {
    /** The decompressors allocate what a page header claims. Writers aim at pages of 1 MiB. */
    static final int MAX_PAGE_SIZE = 128 << 20;

    @Override
    public BytesInputCompressor getCompressor(CompressionCodecName codec) {
        return new PageCompressor(
                codec,
                switch (codec) {
                    case UNCOMPRESSED -> page -> page;
                    case SNAPPY -> packWith(new SnappyCompressor());
                    case ZSTD -> packWith(new ZstdCompressor());
                    case LZ4_RAW -> packWith(new Lz4Compressor());
                    case GZIP -> ParquetCodecs::gzip;
                    default -> throw unsupported(codec);
                });
    }

    @Override
    public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
        return new PageDecompressor(
                switch (codec) {
                    case UNCOMPRESSED -> (page, out) -> page.toInputStream().readNBytes(out, 0, out.length);
                    case SNAPPY -> unpackWith(new SnappyDecompressor());
                    case ZSTD -> unpackWith(new ZstdDecompressor());
                    case LZ4_RAW -> unpackWith(new Lz4Decompressor());
                    case GZIP -> ParquetCodecs::gunzip;
                    default -> throw unsupported(codec);
                });
    }

    @Override
    public void release() {}

    private static UnsupportedOperationException unsupported(CompressionCodecName codec) {
        return new UnsupportedOperationException(
                "The codec " + codec + " is not supported; SNAPPY, ZSTD, GZIP and LZ4_RAW are.");
    }

    private static Pack packWith(Compressor compressor) {
        return page -> {
            byte[] in = bytesOf(page);
            byte[] out = new byte[compressor.maxCompressedLength(in.length)];
            return BytesInput.from(out, 0, compressor.compress(in, 0, in.length, out, 0, out.length));
        };
    }

    private static Unpack unpackWith(Decompressor decompressor) {
        return (page, out) -> {
            byte[] in = bytesOf(page);
            try {
                return decompressor.decompress(in, 0, in.length, out, 0, out.length);
            } catch (MalformedInputException | IllegalArgumentException damaged) {
                throw new IOException("A compressed page is damaged.", damaged);
            }
        };
    }

    private static BytesInput gzip(BytesInput page) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            page.writeAllTo(out);
        }
        return BytesInput.from(packed.toByteArray());
    }

    private static int gunzip(BytesInput page, byte[] out) throws IOException {
        try (InputStream in = new GZIPInputStream(page.toInputStream(), 8192)) {
            return in.readNBytes(out, 0, out.length);
        }
    }

    private static byte[] bytesOf(BytesInput page) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(Math.toIntExact(page.size()));
        page.toInputStream().read(bytes);
        return bytes.array();
    }

    private interface Pack {
        BytesInput apply(BytesInput page) throws IOException;
    }

    private interface Unpack {
        /** Returns how many bytes it wrote. */
        int apply(BytesInput page, byte[] out) throws IOException;
    }

    private record PageCompressor(CompressionCodecName codec, Pack pack) implements BytesInputCompressor {
        @Override
        public BytesInput compress(BytesInput page) throws IOException {
            return pack.apply(page);
        }

        @Override
        public CompressionCodecName getCodecName() {
            return codec;
        }

        @Override
        public void release() {}
    }

    private record PageDecompressor(Unpack unpack) implements BytesInputDecompressor {
        @Override
        public BytesInput decompress(BytesInput page, int size) throws IOException {
            return BytesInput.from(expand(page, size));
        }

        @Override
        public void decompress(ByteBuffer in, int packedSize, ByteBuffer out, int size) throws IOException {
            out.put(expand(BytesInput.from(in.slice(in.position(), packedSize)), size));
            in.position(in.position() + packedSize);
        }

        @Override
        public void release() {}

        private byte[] expand(BytesInput page, int size) throws IOException {
            if (size < 0 || size > MAX_PAGE_SIZE) {
                throw new IOException("A page claims " + size + " bytes; the limit is " + MAX_PAGE_SIZE + ".");
            }
            byte[] out = new byte[size];
            // A page of nothing but nulls may have no bytes at all, which is no valid stream of any codec.
            if (size > 0 && unpack.apply(page, out) != size) {
                throw new IOException("A page holds fewer bytes than its header says.");
            }
            return out;
        }
    }
}
