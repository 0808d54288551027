package io.pqax.table.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.format.Row;
import io.pqax.format.fields.TableFields;
import io.pqax.storage.Entry;
import java.util.stream.Stream;

/** Checks that a table's parts account for its listing. */
public final class StoredParts {
    private StoredParts() {}

    public static void assertAddUp(Snapshot snapshot, Listing listing) {
        Row table = snapshot.table();
        long parts = Stream.of(
                        TableFields.STORED_LIVE_SIZE,
                        TableFields.TIME_TRAVEL_SIZE,
                        TableFields.RECLAIMABLE_SIZE,
                        TableFields.LOG_SIZE,
                        TableFields.OTHER_SIZE,
                        TableFields.UNEXPLAINED_SIZE)
                .mapToLong(field -> table.getOr(field, 0L))
                .sum();
        assertThat(parts).isEqualTo(Entry.totalSize(listing.files())).isEqualTo(table.get(TableFields.STORED_SIZE));
        assertThat(table.get(TableFields.STORED_FILE_COUNT))
                .isEqualTo(listing.files().size());
    }
}
