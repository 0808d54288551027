package io.pqax.table.internal.iceberg;

import io.pqax.format.Unknown;
import io.pqax.internal.BinaryReader;
import io.pqax.internal.BinaryWriter;
import io.pqax.storage.internal.Uris;
import org.apache.avro.Schema;
import org.apache.iceberg.GenericManifestFile;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.avro.AvroSchemaUtil;

/**
 * What a manifest list says of one manifest.
 *
 * @param snapshotId the snapshot that added it
 * @param liveCount its added and existing entries; version 1 may leave it unknown
 */
record IcebergManifest(
        String location, int specId, boolean holdsDeletes, long sequence, long snapshotId, long liveCount) {
    private static final Schema AVRO_SCHEMA = AvroSchemaUtil.convert(ManifestFile.schema(), "manifest_file");

    static IcebergManifest of(ManifestFile listed) {
        Integer added = listed.addedFilesCount();
        Integer existing = listed.existingFilesCount();
        return new IcebergManifest(
                Uris.withoutSecrets(listed.path()),
                listed.partitionSpecId(),
                listed.content() == ManifestContent.DELETES,
                listed.sequenceNumber(),
                Unknown.unbox(listed.snapshotId()),
                added == null || existing == null ? Unknown.UNKNOWN : added.longValue() + existing);
    }

    static IcebergManifest decode(BinaryReader in) {
        return new IcebergManifest(
                in.readText(), in.readInt(), in.readFlag(), in.readLong(), in.readLong(), in.readLong());
    }

    void encode(BinaryWriter out) {
        out.writeText(location).writeLong(specId).writeFlag(holdsDeletes);
        out.writeLong(sequence).writeLong(snapshotId).writeLong(liveCount);
    }

    /** As much of Iceberg's own description as its manifest reader needs. */
    ManifestFile toIceberg(long size) {
        GenericManifestFile file = new GenericManifestFile(AVRO_SCHEMA);
        put(file, ManifestFile.PATH.name(), location);
        put(file, ManifestFile.LENGTH.name(), size);
        put(file, ManifestFile.SPEC_ID.name(), specId);
        put(file, ManifestFile.MANIFEST_CONTENT.name(), holdsDeletes ? 1 : 0);
        put(file, ManifestFile.SEQUENCE_NUMBER.name(), sequence);
        put(file, ManifestFile.SNAPSHOT_ID.name(), snapshotId);
        return file;
    }

    private static void put(GenericManifestFile file, String field, Object value) {
        file.put(AVRO_SCHEMA.getField(field).pos(), value);
    }
}
