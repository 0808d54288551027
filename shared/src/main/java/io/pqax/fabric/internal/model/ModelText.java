package io.pqax.fabric.internal.model;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** Decodes a model's file as editors save it: UTF-8 or UTF-16, with or without a byte order mark. */
final class ModelText {
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private ModelText() {}

    static String decode(byte[] file) {
        if (file.length > SemanticModel.LARGEST_DEFINITION) {
            throw ModelException.tooLarge();
        }
        try {
            String text =
                    charset(file).newDecoder().decode(ByteBuffer.wrap(file)).toString();
            return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
        } catch (CharacterCodingException otherEncoding) {
            throw new ModelException("One of its files is neither UTF-8 nor UTF-16. Save it as UTF-8.");
        }
    }

    /** A file starts with a byte order mark or with ASCII, which in UTF-16 has a zero byte. */
    private static Charset charset(byte[] file) {
        if (file.length < 2) {
            return StandardCharsets.UTF_8;
        }
        if (file[0] == (byte) 0xFF || file[1] == 0) {
            return StandardCharsets.UTF_16LE;
        }
        return file[0] == (byte) 0xFE || file[0] == 0 ? StandardCharsets.UTF_16BE : StandardCharsets.UTF_8;
    }
}
