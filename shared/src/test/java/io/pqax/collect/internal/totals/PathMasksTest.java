package io.pqax.collect.internal.totals;

import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.table.internal.Partition;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PathMasksTest {
    @ParameterizedTest
    @CsvSource({
        "Year=2026/Month=7/a=b.parquet, 2026, Year=#0/Month=#0/a=b.parquet",
        "acme/f.parquet, acme, #0/f.parquet",
        "a%20b/f.parquet, a b, #0/f.parquet",
        "5%%20off/f.parquet, 5% off, #0/f.parquet",
        "org=a/b/f.parquet, a/b, org=#0/#0/f.parquet",
        "org%3Dacme/f.parquet, acme, org=#0/f.parquet",
        "user=acme/f.parquet, user=acme, #0/f.parquet",
        "https://host/c/org=acme/f.parquet?sig=secret, acme, https://host/c/org=#0/f.parquet",
        "xY/f.parquet, acme, xY/f.parquet"
    })
    void noFolderShowsAPartitionValue(String path, String value, String masked) {
        assertThat(new PathMasks(false).mask(path, new Partition(1, List.of(value))))
                .isEqualTo(masked);
    }

    @Test
    void valuesAreNumberedByFirstAppearance() {
        PathMasks masks = new PathMasks(false);

        assertThat(List.of("d=9/a", "d=3/b", "d=9/c").stream().map(path -> masks.mask(path, null)))
                .containsExactly("d=#0/a", "d=#1/b", "d=#0/c");
    }

    @ParameterizedTest
    @CsvSource({
        "acme/f.parquet, #0/f.parquet",
        "dropped/k=v/f.parquet, #1/k=#0/f.parquet",
        "_delta_log/1.json, _delta_log/1.json"
    })
    void whereFoldersAreBareValuesAnIssueShowsNone(String path, String masked) {
        PathMasks masks = new PathMasks(false);
        masks.mask("acme/live.parquet", new Partition(1, List.of("acme")));

        assertThat(masks.maskIssue(path)).isEqualTo(masked);
    }

    @Test
    void askingForValuesStillDropsASignature() {
        assertThat(new PathMasks(true).mask("https://host/d=1/f?sig=secret", null))
                .isEqualTo("https://host/d=1/f");
    }
}
