package io.pqax.table.internal;

import static io.pqax.table.internal.MetadataFolders.DELTA_LOG;

import io.pqax.format.Unknown;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.format.fields.labels.TableFormat;
import io.pqax.table.internal.delta.DeltaTable;
import io.pqax.table.internal.iceberg.IcebergTable;
import java.util.List;

/** Reads a folder that has both a Delta log and Iceberg metadata as the one of the two that is its original today. */
final class DeltaOrIceberg {
    private DeltaOrIceberg() {}

    static Snapshot read(TableScan scan) {
        Snapshot snapshot = readOriginal(scan);
        TableFormat other = TableFormat.DELTA.isFormatOf(snapshot.table()) ? TableFormat.ICEBERG : TableFormat.DELTA;
        snapshot.table().set(TableFields.OTHER_FORMAT, other.label());
        return snapshot;
    }

    /** A converter's signature usually settles it, without a read of the other side. */
    private static Snapshot readOriginal(TableScan scan) {
        if (GeneratedMetadata.isOneLakes(scan, DELTA_LOG)) {
            return IcebergTable.read(scan);
        }
        DeltaTable delta = DeltaTable.open(scan);
        if (GeneratedMetadata.isOneLakes(scan, MetadataFolders.ICEBERG)) {
            return delta.finishBesideGeneratedIceberg();
        }
        if (delta.isGenerated()) {
            return IcebergTable.read(scan);
        }
        if (delta.hasUniForm() && delta.newestUnloggedFileAt() <= delta.updatedAt()) {
            return delta.finishBesideGeneratedIceberg();
        }
        return compare(scan, delta, IcebergTable.open(scan));
    }

    /** Generated metadata is newer than its log too, so Iceberg wins only with live files that the log never added. */
    private static Snapshot compare(TableScan scan, DeltaTable delta, IcebergTable iceberg) {
        boolean isSigned = delta.hasUniForm() || iceberg.isGenerated();
        // A log forgets removed files in time. A converter's metadata may still name those, so only newer ones count.
        long writtenAfter = isSigned ? delta.updatedAt() : Long.MIN_VALUE;
        long unloggedAt = delta.newestUnloggedFileAt();
        boolean isParsed = Unknown.isKnown(iceberg.updatedAt());
        boolean isUnread = !isParsed;
        if (!isUnread && unloggedAt > writtenAfter) {
            Snapshot asIceberg = iceberg.finishBesideDeltaLog();
            List<DataFile> live = asIceberg.files();
            isUnread = live == null;
            if (live != null
                    && live.stream()
                            .anyMatch(file -> file.modifiedAt() > writtenAfter && !delta.hasLogged(file.path()))) {
                return iceberg.updatedAt() > delta.updatedAt()
                        ? withAbandonedLog(asIceberg)
                        : withAbandonedIceberg(delta.finish());
            }
        }
        boolean isGenerated = isSigned || (isParsed && GeneratedMetadata.isInLakehouse(scan) && !iceberg.isMigrated());
        Snapshot asDelta = isGenerated ? delta.finishBesideGeneratedIceberg() : delta.finish();
        // Files written after the last commit may be Iceberg's. If that side was not read, the table must say so.
        boolean mayHaveMoved = isUnread && unloggedAt > delta.updatedAt();
        iceberg.issues().stream()
                .filter(issue -> mayHaveMoved || issue.isPassing())
                .forEach(asDelta.issues()::add);
        return asDelta;
    }

    private static Snapshot withAbandonedLog(Snapshot iceberg) {
        iceberg.table().set(TableFields.IS_GENERATED_VIEW, false);
        iceberg.report(
                IssueCode.METADATA_ABANDONED,
                DELTA_LOG + "/",
                "The table is written as Iceberg now, and its Delta log is out of date. A VACUUM would destroy it."
                        + " Remove the Delta log once nothing reads it.");
        return iceberg;
    }

    private static Snapshot withAbandonedIceberg(Snapshot delta) {
        delta.report(
                IssueCode.METADATA_ABANDONED,
                MetadataFolders.ICEBERG + "/",
                "The folder also holds an older Iceberg table with files of its own, which a VACUUM would destroy."
                        + " Remove that table's metadata once nothing reads it.");
        return delta;
    }
}
