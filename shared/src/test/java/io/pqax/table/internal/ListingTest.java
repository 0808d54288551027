package io.pqax.table.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.storage.Entry;
import io.pqax.storage.LocalStore;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ListingTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "_delta_log/00000000000000000000.json",
                "metadata/v1.metadata.json",
                "metadata/v1.gz.metadata.json",
                "metadata/v1.metadata.json.gz"
            })
    void metadataMakesASubfolderANestedTableButNotTheTableItself(String metadata) {
        Listing listing = new Listing(List.of(file(metadata), file("a/b/" + metadata), file("c/f.parquet")), true);

        assertThat(listing.nestedTables()).containsExactly("a/b");
    }

    @Test
    void theLogAloneIsAnIncompleteListingWithTheTablesPaths(@TempDir Path folder) {
        LocalStore table = new LocalStore(folder);
        table.put("_delta_log/_sidecars/a.parquet", new byte[1]);
        table.put("b.parquet", new byte[1]);

        Listing listing = Listing.ofDeltaLog(table);

        assertThat(listing.files()).extracting(Entry::path).containsExactly("_delta_log/_sidecars/a.parquet");
        assertThat(listing.isComplete()).isFalse();
    }

    private static Entry file(String path) {
        return new Entry(path, Entry.Kind.FILE, 1, 0, 0);
    }
}
