package io.pqax.internal.facts;

import io.pqax.format.Field;
import io.pqax.format.Row;
import io.pqax.format.fields.DeltaFields;
import io.pqax.format.fields.TableFields;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the protocol of a Delta table allows a client that reaches the table by its path. */
public final class DeltaFeatures {
    private static final int NEWEST_READER_VERSION = 3;
    private static final int NEWEST_WRITER_VERSION = 7;

    private static final Set<String> CATALOG_FEATURES = Set.of("catalogManaged", "catalogOwned");

    /** Earlier names for commits that go through a catalog. They were features of writers only. */
    private static final Set<String> COORDINATOR_FEATURES = Set.of("coordinatedCommits", "managedCommit");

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
            if (isOfCatalog(feature)) {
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

    /** The same for a table's row. */
    public static @Nullable String whyNotMaintainable(Row table) {
        return whyNotMaintainable(version(table, DeltaFields.MIN_WRITER_VERSION), of(table));
    }

    /** True also for a table of another format. */
    public static boolean isReadable(Row table) {
        return isReadable(version(table, DeltaFields.MIN_READER_VERSION), names(table, DeltaFields.READER_FEATURES));
    }

    public static boolean isManagedByCatalog(Row table) {
        return of(table).stream().map(DeltaFeatures::released).anyMatch(DeltaFeatures::isOfCatalog);
    }

    /** The reader and writer features in a table's row. */
    public static List<String> of(Row table) {
        return Stream.of(DeltaFields.READER_FEATURES, DeltaFields.WRITER_FEATURES)
                .flatMap(member -> names(table, member).stream())
                .toList();
    }

    private static List<String> names(Row table, Field<List<String>> member) {
        return table.getOr(TableFields.DELTA, Map.of()).get(member.name()) instanceof List<?> names
                ? names.stream().map(String::valueOf).toList()
                : List.of();
    }

    private static long version(Row table, Field<Long> member) {
        return table.getOr(TableFields.DELTA, Map.of()).get(member.name()) instanceof Long version ? version : 1;
    }

    private static boolean isOfCatalog(String feature) {
        return CATALOG_FEATURES.contains(feature) || COORDINATOR_FEATURES.contains(feature);
    }

    private static String released(String feature) {
        return feature.replace("-preview", "");
    }
}
