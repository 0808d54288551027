package io.pqax.table.internal.iceberg;

import io.airlift.compress.zstd.ZstdInputStream;
import io.airlift.compress.zstd.ZstdOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import org.apache.avro.file.Codec;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileConstants;
import org.jspecify.annotations.Nullable;

/** Avro's {@code zstandard} codec in plain Java. Avro's own needs a native library that is not shipped. */
final class ZstandardBlocks extends Codec {
    /** Avro finds its codecs in one registry for the whole process, so this one can write as well. */
    static void register() {
        CodecFactory.addCodec(DataFileConstants.ZSTANDARD_CODEC, new CodecFactory() {
            @Override
            protected Codec createInstance() {
                return new ZstandardBlocks();
            }
        });
    }

    @Override
    public String getName() {
        return DataFileConstants.ZSTANDARD_CODEC;
    }

    @Override
    public ByteBuffer compress(ByteBuffer block) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new ZstdOutputStream(packed)) {
            out.write(block.array(), block.arrayOffset() + block.position(), block.remaining());
        }
        return ByteBuffer.wrap(packed.toByteArray());
    }

    @Override
    public ByteBuffer decompress(ByteBuffer block) throws IOException {
        InputStream packed =
                new ByteArrayInputStream(block.array(), block.arrayOffset() + block.position(), block.remaining());
        try (InputStream in = new ZstdInputStream(packed)) {
            byte[] unpacked = in.readNBytes(ReadOnlyFileIO.LARGEST_FILE + 1);
            ReadOnlyFileIO.checkSize(unpacked.length);
            return ByteBuffer.wrap(unpacked);
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ZstandardBlocks;
    }

    @Override
    public int hashCode() {
        return getName().hashCode();
    }
}
