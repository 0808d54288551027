package io.pqax.table.internal.iceberg;

import static org.apache.iceberg.PartitionSpec.unpartitioned;
import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.format.Row;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.storage.Entry;
import io.pqax.storage.LocalStore;
import io.pqax.table.internal.Issue;
import io.pqax.table.internal.Listing;
import io.pqax.table.internal.Snapshot;
import io.pqax.table.internal.StoredParts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.iceberg.DataFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoredFilesTest {
    @TempDir
    Path folder;

    private WrittenTable written;

    @BeforeEach
    void writeTableWithAnOrphan() {
        written = new WrittenTable(folder, 2, unpartitioned());
        DataFile gone = written.append("gone.parquet", 100);
        written.append("live.parquet", 200);
        written.table.newDelete().deleteFile(gone).commit();
        written.put("data/aborted.parquet", 400);
    }

    @Test
    void orphanIsReclaimableOnlyAfterThreeDays() {
        Snapshot later = written.readAfterDays(4);

        assertThat(later.reclaimable()).extracting(Entry::path).containsExactly("data/aborted.parquet");
        assertThat(later.table().get(TableFields.TIME_TRAVEL_SIZE)).isEqualTo(100);
        assertThat(later.table().get(TableFields.UNREFERENCED_FILE_SIZE)).isEqualTo(500);
        assertThat(later.table().get(TableFields.FOREIGN_FILE_COUNT)).isZero();
        assertThat(written.readAfterDays(2).table().get(TableFields.RECLAIMABLE_SIZE))
                .isZero();
    }

    @Test
    void hiddenFilesAndTheMetadataFolderHoldNoOrphans() {
        List.of("data/.a.parquet.crc", "_temporary/a.parquet", "metadata/lost.avro")
                .forEach(path -> written.put(path, 1));

        assertThat(written.readAfterDays(4).table().get(TableFields.RECLAIMABLE_SIZE))
                .isEqualTo(400);
    }

    @ParameterizedTest
    @ValueSource(strings = {"notes.txt", "inner/metadata/v1.metadata.json", "metadata/00001-other.metadata.json"})
    void signOfAnotherOwnerMarksOrphansAsForeign(String path) {
        written.put(path, 1);

        assertThat(written.readAfterDays(4).table().get(TableFields.FOREIGN_FILE_COUNT))
                .isPositive();
    }

    @Test
    void missingLiveFileLeavesOrphansUnknown() throws IOException {
        Files.delete(folder.resolve("data/live.parquet"));

        assertThat(written.read().table().get(TableFields.MISSING_FILE_COUNT)).isEqualTo(1);
        assertNothingIsAdvised();
    }

    @Test
    void liveFileUnderAnotherSpellingIsNoOrphan() {
        var aliased = written.data("aliased.parquet", 50)
                .withPath("s3://alias/t/data/aliased.parquet?sig=secret")
                .withFormat("parquet");
        written.table.newAppend().appendFile(aliased.build()).commit();

        assertThat(written.read().files())
                .filteredOn(file -> file.isOutside())
                .extracting(file -> file.path())
                .containsExactly("s3://alias/t/data/aliased.parquet");
        assertNothingIsAdvised();
    }

    @Test
    void unreadOldSnapshotLeavesLiveFilesKnownAndOrphansUnknown() throws IOException {
        Files.delete(Path.of(written.table.snapshots().iterator().next().manifestListLocation()));

        assertThat(written.read().files()).hasSize(1);
        assertThat(written.read().table().get(TableFields.NON_LIVE_FILE_COUNT)).isNull();
        assertNothingIsAdvised();
    }

    @Test
    void garbageCollectionOffLeavesOrphansUnknown() {
        written.table.updateProperties().set("gc.enabled", "false").commit();

        assertNothingIsAdvised();
    }

    @Test
    void onlyTheOriginalOfTwoFormatsHasOrphans() {
        written.put("_delta_log/00000000000000000000.json", 10);
        assertNothingIsAdvised();

        written.put("_delta_log/latest_conversion_log.txt", 10);
        assertThat(written.readAfterDays(4).table().get(TableFields.RECLAIMABLE_SIZE))
                .isEqualTo(400);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void expiryOfARandomHistoryFreesWhatWasForetold(int seed) {
        writeRandomHistory(new Random(seed));
        Listing before = Listing.of(new LocalStore(folder));
        int snapshots = written.current().snapshots().size();
        Row table = written.readAfterDays(6).table();

        // Six days on, the default of five days puts the cutoff one day ahead.
        long cutoff = System.currentTimeMillis() + Duration.ofDays(1).toMillis();
        written.table.expireSnapshots().expireOlderThan(cutoff).commit();

        assertThat(table.get(TableFields.EXPIRED_SNAPSHOT_COUNT))
                .isEqualTo(snapshots - written.current().snapshots().size());
        assertThat(table.get(TableFields.EXPIRED_SNAPSHOT_SIZE))
                .isEqualTo(size(before.files().stream()
                        .filter(file -> !Files.exists(folder.resolve(file.path())))
                        .toList()));
        assertThat(table.getLong(TableFields.STORED_LIVE_SIZE)
                        + table.getLong(TableFields.TIME_TRAVEL_SIZE)
                        + table.getLong(TableFields.RECLAIMABLE_SIZE)
                        + table.getLong(TableFields.LOG_SIZE))
                .isEqualTo(size(before.files()));
    }

    @Test
    void youngSnapshotsAreNotExpired() {
        assertThat(written.readAfterDays(4).table().get(TableFields.EXPIRED_SNAPSHOT_COUNT))
                .isZero();
    }

    @Test
    void timeTravelBytesComeFreeWithTheirLastSnapshotUnlessATagHoldsIt() {
        var snapshots = written.current().snapshots();
        long aborted = Listing.of(new LocalStore(folder)).below("data").get(0).modifiedAt();
        Snapshot snapshot = written.read();

        assertThat(snapshot.table().get(TableFields.TIME_TRAVEL_FIRST_FREE_AT))
                .isEqualTo(aborted + Duration.ofDays(3).toMillis() + 1)
                .isEqualTo(snapshot.validUntil());
        assertThat(snapshot.table().get(TableFields.TIME_TRAVEL_LAST_FREE_AT))
                .isEqualTo(
                        snapshots.get(1).timestampMillis() + Duration.ofDays(5).toMillis() + 1);
        assertThat(written.readAfterDays(4).validUntil())
                .isEqualTo(
                        snapshots.get(0).timestampMillis() + Duration.ofDays(5).toMillis() + 1);

        written.table
                .manageSnapshots()
                .createTag("kept", snapshots.get(0).snapshotId())
                .commit();
        assertThat(written.read().table().get(TableFields.TIME_TRAVEL_LAST_FREE_AT))
                .isNull();
    }

    @Test
    void rewritingManifestsIsNoWrite() {
        long deletedAt = written.table.currentSnapshot().timestampMillis();
        written.table.rewriteManifests().clusterBy(file -> 0).commit();

        assertThat(written.read().table().get(TableFields.LAST_WRITE_AT)).isEqualTo(deletedAt);
    }

    @Test
    void aWrongSizeInAManifestIsAnIssue() {
        written.put("data/live.parquet", 201);

        assertThat(written.read().issues()).extracting(Issue::code).containsExactly(IssueCode.FILE_SIZE_WRONG);
    }

    private void writeRandomHistory(Random random) {
        List<DataFile> live = new ArrayList<>();
        for (int step = 0; step < 10; step++) {
            long head = written.table.currentSnapshot().snapshotId();
            String name = "step" + step;
            switch (live.isEmpty() ? 0 : random.nextInt(7)) {
                case 0, 1 -> live.add(written.append(name + ".parquet", 1 + random.nextInt(900)));
                case 2, 3 ->
                    written.table
                            .newDelete()
                            .deleteFile(live.remove(random.nextInt(live.size())))
                            .commit();
                case 4 -> written.table.manageSnapshots().createTag(name, head).commit();
                case 5 ->
                    written.table
                            .newAppend()
                            .appendFile(written.data(name + ".parquet", 5).build())
                            .toBranch(name)
                            .commit();
                default ->
                    written.table
                            .updateProperties()
                            .set("history.expire.min-snapshots-to-keep", "3")
                            .commit();
            }
        }
    }

    private void assertNothingIsAdvised() {
        Snapshot snapshot = written.readAfterDays(10);
        StoredParts.assertAddUp(snapshot, Listing.of(new LocalStore(folder)));
        assertThat(snapshot.reclaimable()).isEmpty();
        assertThat(snapshot.table().get(TableFields.RECLAIMABLE_SIZE)).isNull();
        assertThat(snapshot.table().get(TableFields.EXPIRED_SNAPSHOT_SIZE)).isNull();
    }

    private static long size(List<Entry> files) {
        return files.stream().mapToLong(Entry::size).sum();
    }
}
