package io.pqax.collect.internal.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * Encrypts cache files and hides their names. A parsed log cannot do without its paths, and paths hold partition values
 * that a plain hash would give up to guessing. The cipher also authenticates, which turns any damage into a miss.
 */
public final class CacheCipher {
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BYTES = 16;
    private static final int NAME_BYTES = 16;

    private final SecretKeySpec namingKey;
    private final SecretKeySpec cipherKey;
    private final SecureRandom random = new SecureRandom();

    public CacheCipher(String secret) {
        this.namingKey = new SecretKeySpec(derive("names", secret), "HmacSHA256");
        this.cipherKey = new SecretKeySpec(derive("contents", secret), "ChaCha20");
    }

    /** A file name that stands for the text and tells nothing of it. */
    String name(String text) {
        try {
            Mac mac = Mac.getInstance(namingKey.getAlgorithm());
            mac.init(namingKey);
            return HexFormat.of().formatHex(mac.doFinal(text.getBytes(UTF_8)), 0, NAME_BYTES);
        } catch (GeneralSecurityException missingFromJdk) {
            throw new IllegalStateException(missingFromJdk);
        }
    }

    static boolean isName(String name) {
        return name.length() == 2 * NAME_BYTES && name.chars().allMatch(HexFormat::isHexDigit);
    }

    /** @param context must be the same to open it, so that a file cannot pass for another */
    byte[] close(byte[] content, String context) {
        byte[] nonce = new byte[NONCE_BYTES];
        random.nextBytes(nonce);
        try {
            byte[] sealed = cipher(Cipher.ENCRYPT_MODE, nonce, context).doFinal(content);
            return ByteBuffer.allocate(NONCE_BYTES + sealed.length)
                    .put(nonce)
                    .put(sealed)
                    .array();
        } catch (GeneralSecurityException missingFromJdk) {
            throw new IllegalStateException(missingFromJdk);
        }
    }

    /** Null if the file was damaged, or sealed under another key or context. */
    byte @Nullable [] open(byte[] sealed, String context) {
        if (sealed.length < NONCE_BYTES + TAG_BYTES) {
            return null;
        }
        try {
            return cipher(Cipher.DECRYPT_MODE, sealed, context)
                    .doFinal(sealed, NONCE_BYTES, sealed.length - NONCE_BYTES);
        } catch (GeneralSecurityException damaged) {
            return null;
        }
    }

    private Cipher cipher(int mode, byte[] nonce, String context) throws GeneralSecurityException {
        // Four times as fast as AES-GCM under the quick compiler that short runs use.
        Cipher cipher = Cipher.getInstance("ChaCha20-Poly1305");
        cipher.init(mode, cipherKey, new IvParameterSpec(nonce, 0, NONCE_BYTES));
        cipher.updateAAD(context.getBytes(UTF_8));
        return cipher;
    }

    private static byte[] derive(String purpose, String secret) {
        try {
            return MessageDigest.getInstance("SHA-256").digest((purpose + ":" + secret).getBytes(UTF_8));
        } catch (GeneralSecurityException missingFromJdk) {
            throw new IllegalStateException(missingFromJdk);
        }
    }
}
