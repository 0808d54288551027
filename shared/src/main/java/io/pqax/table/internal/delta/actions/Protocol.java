package io.pqax.table.internal.delta.actions;

import static io.pqax.format.Unknown.box;

import io.pqax.format.fields.DeltaFields;
import io.pqax.internal.BinaryReader;
import io.pqax.internal.BinaryWriter;
import io.pqax.internal.facts.DeltaFeatures;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A {@code protocol} action. */
public record Protocol(
        long readerVersion, long writerVersion, List<String> readerFeatures, List<String> writerFeatures) {

    private static final int FEATURES_READER_VERSION = 3;
    private static final int FEATURES_WRITER_VERSION = 7;

    static Protocol of(Struct protocol) {
        return new Protocol(
                protocol.count("minReaderVersion"),
                protocol.count("minWriterVersion"),
                protocol.texts("readerFeatures"),
                protocol.texts("writerFeatures"));
    }

    static Protocol read(BinaryReader in) {
        return new Protocol(in.readLong(), in.readLong(), CompactValues.readTexts(in), CompactValues.readTexts(in));
    }

    void write(BinaryWriter out) {
        out.writeLong(readerVersion).writeLong(writerVersion);
        CompactValues.writeTexts(out, readerFeatures);
        CompactValues.writeTexts(out, writerFeatures);
    }

    /** Whether we can tell the live files of a table with this protocol. */
    public boolean isKnown() {
        return DeltaFeatures.isReadable(readerVersion, readerFeatures);
    }

    /** Its members of {@code tables.delta}, in a map that takes more. */
    public Map<String, Object> members() {
        Map<String, Object> members = new LinkedHashMap<>();
        members.put(DeltaFields.MIN_READER_VERSION.name(), box(readerVersion));
        members.put(DeltaFields.MIN_WRITER_VERSION.name(), box(writerVersion));
        members.put(DeltaFields.READER_FEATURES.name(), readerFeatures);
        members.put(DeltaFields.WRITER_FEATURES.name(), writerFeatures);
        members.values().removeIf(Objects::isNull);
        return members;
    }

    /** The same from a sharing server, which may leave out the features of a version that must list them. */
    public Map<String, Object> sharedMembers() {
        Map<String, Object> members = members();
        if (readerVersion >= FEATURES_READER_VERSION && readerFeatures.isEmpty()) {
            members.remove(DeltaFields.READER_FEATURES.name());
        }
        if (writerVersion >= FEATURES_WRITER_VERSION && writerFeatures.isEmpty()) {
            members.remove(DeltaFields.WRITER_FEATURES.name());
        }
        return members;
    }
}
