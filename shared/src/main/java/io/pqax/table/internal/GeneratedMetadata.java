package io.pqax.table.internal;

import io.pqax.format.fields.labels.TableFormat;
import java.util.Collection;
import java.util.Set;
import java.util.regex.Pattern;

/** The signs that converters leave when they describe one format's files in another format's metadata. */
public final class GeneratedMetadata {
    /** XTable, which OneLake runs too, signs a table's properties or its commits. OneTable is its earlier name. */
    public static final Set<String> XTABLE_KEYS = Set.of("XTABLE_METADATA", "ONETABLE_METADATA");

    /** OneLake leaves its report in the metadata folder that it writes. */
    private static final String CONVERSION_REPORT = "/latest_conversion_log.txt";

    /** OneLake by any address, a copy of a lakehouse, or one that a notebook has mounted. */
    private static final Pattern LAKEHOUSE = Pattern.compile(
            "\\.fabric\\.microsoft\\.com/|(\\.(?i:lakehouse)|/[0-9a-f-]{36}|^/lakehouse/[^/]+)[/\\\\]Tables([/\\\\]|$)");

    private GeneratedMetadata() {}

    public static boolean isSignedByXTable(Collection<String> keys) {
        return XTABLE_KEYS.stream().anyMatch(keys::contains);
    }

    /** Whether OneLake has written this metadata folder of the table. It may show such a folder as a shortcut. */
    public static boolean isOneLakes(TableScan scan, String metadataFolder) {
        return scan.listing().find(metadataFolder + CONVERSION_REPORT) != null
                || (scan.listing().shortcuts().contains(metadataFolder) && isInLakehouse(scan));
    }

    /** Whether the table lies where OneLake adds Iceberg metadata to every Delta table, unasked. */
    static boolean isInLakehouse(TableScan scan) {
        return LAKEHOUSE.matcher(scan.store().location()).find();
    }

    /** Whether the folder is also a table of a format whose metadata we do not read, and which may be the original. */
    public static boolean mayHaveUnreadOriginal(Listing listing) {
        return listing.ownFormats().contains(TableFormat.HUDI)
                || listing.ownFormats().contains(TableFormat.PAIMON);
    }
}
