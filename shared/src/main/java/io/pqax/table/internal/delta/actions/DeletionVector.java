package io.pqax.table.internal.delta.actions;

import io.pqax.internal.BinaryReader;
import io.pqax.internal.BinaryWriter;
import io.pqax.storage.internal.Uris;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Describes the deleted rows of one data file.
 *
 * @param storage {@code i} inline, {@code u} in a file of the table named by a UUID, or {@code p} at an absolute path
 * @param locator the vector itself, a folder and the UUID, or the path
 */
public record DeletionVector(String storage, String locator, long offset, long size, long cardinality) {
    private static final String Z85 =
            "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#";
    private static final int UUID_DIGITS = 20;

    static @Nullable DeletionVector findIn(Struct action) {
        Struct vector = action.child("deletionVector");
        String storage = vector == null ? null : vector.text("storageType");
        // Some writers fill a checkpoint's absent vectors with empty strings.
        if (vector == null || storage == null || storage.isEmpty()) {
            return null;
        }
        String locator = Objects.requireNonNullElse(vector.text("pathOrInlineDv"), "");
        return new DeletionVector(
                storage,
                storage.equals("p") ? Uris.withoutSecrets(locator) : locator,
                vector.number("offset"),
                vector.count("sizeInBytes"),
                vector.count("cardinality"));
    }

    static DeletionVector read(BinaryReader in) {
        return new DeletionVector(in.readText(), in.readText(), in.readLong(), in.readLong(), in.readLong());
    }

    void write(BinaryWriter out) {
        out.writeText(storage)
                .writeText(locator)
                .writeLong(offset)
                .writeLong(size)
                .writeLong(cardinality);
    }

    /** Tells it from the other vectors of the same data file. */
    public String id() {
        return storage + locator + "@" + offset;
    }

    public boolean isAtAbsolutePath() {
        return storage.equals("p");
    }

    public boolean isInline() {
        return storage.equals("i");
    }

    /** The decoded path of the file that holds it; null if the descriptor names none. */
    public @Nullable String file() {
        if (isAtAbsolutePath()) {
            return Uris.decode(locator);
        }
        int folderEnd = locator.length() - UUID_DIGITS;
        UUID id = storage.equals("u") && folderEnd >= 0 ? decodeUuid(locator.substring(folderEnd)) : null;
        if (id == null) {
            return null;
        }
        return (folderEnd == 0 ? "" : locator.substring(0, folderEnd) + "/") + "deletion_vector_" + id + ".bin";
    }

    /** Five digits of base 85 give four bytes. */
    private static @Nullable UUID decodeUuid(String digits) {
        ByteBuffer bytes = ByteBuffer.allocate(16);
        int word = 0;
        for (int position = 0; position < UUID_DIGITS; position++) {
            int digit = Z85.indexOf(digits.charAt(position));
            if (digit < 0) {
                return null;
            }
            word = word * Z85.length() + digit;
            if (position % 5 == 4) {
                bytes.putInt(word);
                word = 0;
            }
        }
        return new UUID(bytes.getLong(0), bytes.getLong(8));
    }
}
