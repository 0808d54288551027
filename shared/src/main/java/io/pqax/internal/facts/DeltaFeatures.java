package io.pqax.internal.facts;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the protocol of a Delta table allows a client that reaches the table by its path. */
public final class DeltaFeatures {
    private static final int NEWEST_READER_VERSION = 3;
    private static final int NEWEST_WRITER_VERSION = 7;

    private static final Set<String> CATALOG_FEATURES = Set.of("catalogManaged", "catalogOwned");

    /** Features that we implement, or that change only how rows are read. */
    private static final Set<String> READER_FEATURES = Set.of(
            "collations",
            "columnMapping",
            "deletionVectors",
            "geospatial",
            "timestampNtz",
            "typeWidening",
            "v2Checkpoint",
            "vacuumProtocolCheck",
            "variantShredding",
            "variantType");

    /** Features that leave it to any writer that knows them to compact the table and to delete its dead files. */
    private static final Set<String> WRITER_FEATURES = Set.of(
            "allowColumnDefaults",
            "appendOnly",
            "changeDataFeed",
            "checkConstraints",
            "checkpointProtection",
            "clustering",
            "domainMetadata",
            "generatedColumns",
            "icebergCompatV1",
            "icebergCompatV2",
            "icebergCompatV3",
            "icebergWriterCompatV1",
            "identityColumns",
            "inCommitTimestamp",
            "invariants",
            "materializePartitionColumns",
            "rowTracking");

    private DeltaFeatures() {}

    /** Whether we can tell the live files of a table with this protocol. */
    public static boolean isReadable(long readerVersion, List<String> readerFeatures) {
        return readerVersion >= 0
                && readerVersion <= NEWEST_READER_VERSION
                && readerFeatures.stream()
                        .map(DeltaFeatures::released)
                        .allMatch(feature -> READER_FEATURES.contains(feature) || CATALOG_FEATURES.contains(feature));
    }

    /**
     * Why the table must not be compacted or vacuumed, as a sentence; null if it may be.
     *
     * @param features its writer features; reader features may be among them
     */
    public static @Nullable String whyNotMaintainable(long writerVersion, List<String> features) {
        for (String listed : features) {
            String feature = released(listed);
            if (CATALOG_FEATURES.contains(feature)) {
                return "A catalog manages the table, and only that catalog may maintain it.";
            }
            if (feature.startsWith("redirect")) {
                return "The table redirects its writers to another location, and must be maintained there.";
            }
            if (!READER_FEATURES.contains(feature) && !WRITER_FEATURES.contains(feature)) {
                return "The table has the writer feature " + listed + ", whose rules pqax does not know.";
            }
        }
        return writerVersion > NEWEST_WRITER_VERSION
                ? "The table needs writer version " + writerVersion + ", whose rules pqax does not know."
                : null;
    }

    private static String released(String feature) {
        return feature.replace("-preview", "");
    }
}
