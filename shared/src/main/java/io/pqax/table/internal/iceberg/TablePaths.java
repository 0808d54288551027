package io.pqax.table.internal.iceberg;

import io.pqax.storage.Entry;
import io.pqax.storage.internal.Locations;
import io.pqax.storage.internal.Uris;
import io.pqax.table.internal.Listing;
import io.pqax.table.internal.TableScan;
import java.util.LinkedHashSet;
import java.util.Set;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/**
 * Finds the files that metadata names in the table's folder. Iceberg records whole addresses, and a moved or copied
 * table still has its old ones, so each place where the table is known to have been stands for the folder.
 */
final class TablePaths {
    /** @param path relative to the table, unless it is outside; {@code file} is null if it is not in the listing */
    record Place(String path, boolean isOutside, @Nullable Entry file) {}

    private final Listing listing;
    private final String folder;
    private final Set<String> roots = new LinkedHashSet<>();

    TablePaths(TableScan scan, TableMetadata metadata) {
        this.listing = scan.listing();
        this.folder = scan.store().location();
        roots.add(Uris.withoutSecrets(metadata.location()));
        roots.add(folder);
        metadata.snapshots().forEach(snapshot -> addRootOf(snapshot.manifestListLocation()));
    }

    /** Whether every place that stands for the folder is the folder, so that an engine acts on these very files. */
    boolean isAtRecordedLocation() {
        return roots.stream().allMatch(root -> "".equals(Locations.relativize(folder, root)));
    }

    Place locate(String location) {
        String address = Uris.withoutSecrets(location);
        String unlisted = null;
        for (String root : roots) {
            String path = below(root, address);
            Entry file = path == null ? null : listing.find(path);
            if (file != null) {
                return new Place(file.path(), false, file);
            }
            unlisted = unlisted == null ? path : unlisted;
        }
        if (unlisted != null) {
            return new Place(unlisted, false, null);
        }
        Entry relative = listing.find(address);
        return new Place(address, relative == null, relative);
    }

    Entry require(String location) {
        Place place = locate(location);
        if (place.file() == null) {
            throw new NotReadException(
                    place.isOutside()
                            ? "It is outside the table's folder, where nothing is requested."
                            : "It is not in the table's folder: it was deleted, or left out of a copy.");
        }
        return place.file();
    }

    private void addRootOf(@Nullable String manifestList) {
        String address = manifestList == null ? "" : Uris.withoutSecrets(manifestList);
        int rootEnd = address.lastIndexOf("/" + MetadataFiles.FOLDER + "/");
        if (rootEnd > 0 && listing.find(address.substring(rootEnd + 1)) != null) {
            roots.add(address.substring(0, rootEnd));
        }
    }

    private static @Nullable String below(String root, String address) {
        // Nearly every path is spelled like its root, which saves taking both apart.
        if (address.startsWith(root) && address.startsWith("/", root.length())) {
            if (address.indexOf("/.", root.length()) < 0 && address.indexOf("//", root.length()) < 0) {
                return address.substring(root.length() + 1);
            }
        }
        return Locations.relativize(withPlainScheme(root), withPlainScheme(address));
    }

    /** Hadoop's names for S3 reach the same bucket. */
    private static String withPlainScheme(String address) {
        return address.startsWith("s3a://") || address.startsWith("s3n://") ? "s3" + address.substring(3) : address;
    }
}
