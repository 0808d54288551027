package io.pqax.table.internal.iceberg;

import io.pqax.format.Unknown;
import io.pqax.internal.BinaryReader;
import io.pqax.internal.BinaryWriter;
import io.pqax.storage.internal.Uris;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.transforms.Transform;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.util.ContentFileUtil;
import org.jspecify.annotations.Nullable;

/**
 * A live entry of a manifest: a data file, a delete file or a deletion vector. It holds no bounds.
 *
 * @param sequence its data sequence number, which decides the deletes that apply
 * @param vectorSize for a deletion vector, its bytes within the file
 * @param referencedLocation the one data file that it deletes from, if there is just one
 */
record TrackedFile(
        String location,
        FileContent content,
        FileFormat format,
        long size,
        long recordCount,
        long sequence,
        long sortOrderId,
        long vectorSize,
        @Nullable String referencedLocation,
        List<@Nullable String> partition,
        List<Integer> equalityFieldIds) {

    static TrackedFile of(ContentFile<?> file, PartitionSpec spec) {
        String referenced = null;
        long vectorSize = Unknown.UNKNOWN;
        if (file instanceof DeleteFile deletes) {
            referenced = ContentFileUtil.referencedDataFileLocation(deletes);
            vectorSize = Unknown.unbox(deletes.contentSizeInBytes());
        }
        return new TrackedFile(
                Uris.withoutSecrets(file.location()),
                file.content(),
                file.format(),
                knownUnlessNegative(file.fileSizeInBytes()),
                knownUnlessNegative(file.recordCount()),
                Objects.requireNonNullElse(file.dataSequenceNumber(), 0L),
                file.sortOrderId() == null ? Unknown.UNKNOWN : file.sortOrderId(),
                vectorSize,
                referenced == null ? null : Uris.withoutSecrets(referenced),
                partitionValues(file, spec),
                Objects.requireNonNullElse(file.equalityFieldIds(), List.of()));
    }

    static TrackedFile decode(BinaryReader in) {
        return new TrackedFile(
                in.readText(),
                FileContent.fromId(in.readInt()),
                FileFormat.valueOf(in.readText()),
                in.readLong(),
                in.readLong(),
                in.readLong(),
                in.readLong(),
                in.readLong(),
                in.readNullableText(),
                decodePartition(in),
                decodeIds(in));
    }

    void encode(BinaryWriter out) {
        out.writeText(location).writeLong(content.id()).writeText(format.name());
        out.writeLong(size).writeLong(recordCount).writeLong(sequence).writeLong(sortOrderId);
        out.writeLong(vectorSize).writeText(referencedLocation);
        out.writeLong(partition.size());
        partition.forEach(out::writeText);
        out.writeLong(equalityFieldIds.size());
        equalityFieldIds.forEach(out::writeLong);
    }

    boolean isVector() {
        return content == FileContent.POSITION_DELETES && format == FileFormat.PUFFIN;
    }

    String formatLabel() {
        return switch (format) {
            case PARQUET -> "Parquet";
            case AVRO -> "Avro";
            case PUFFIN -> "Puffin";
            default -> format.name();
        };
    }

    /** Files that were added without being read have a record count of -1. */
    private static long knownUnlessNegative(long count) {
        return count < 0 ? Unknown.UNKNOWN : count;
    }

    @SuppressWarnings("unchecked") // A partition's value has the type that its transform gives.
    private static List<@Nullable String> partitionValues(ContentFile<?> file, PartitionSpec spec) {
        List<@Nullable String> values = new ArrayList<>();
        for (int position = 0; position < spec.fields().size(); position++) {
            Object value = file.partition().get(position, Object.class);
            var transform = (Transform<?, Object>) spec.fields().get(position).transform();
            Type type = spec.partitionType().fields().get(position).type();
            values.add(value == null ? null : transform.toHumanString(type, value));
        }
        return values;
    }

    private static List<@Nullable String> decodePartition(BinaryReader in) {
        int count = in.readInt();
        List<@Nullable String> values = new ArrayList<>(count);
        while (values.size() < count) {
            values.add(in.readNullableText());
        }
        return values;
    }

    private static List<Integer> decodeIds(BinaryReader in) {
        Integer[] ids = new Integer[in.readInt()];
        for (int index = 0; index < ids.length; index++) {
            ids[index] = in.readInt();
        }
        return List.of(ids);
    }
}
