package io.pqax.storage.internal.azure;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;

/** Any page of a listing, from either API, gives entries without a negative size, or counts as garbled. */
public final class ListingFuzz {
    private ListingFuzz() {}

    public static void fuzzerTestOneInput(byte[] page) {
        boolean isXml = page.length > 0 && page[0] != '{';
        try {
            assertThat(isXml ? BlobListing.parse(page, "t/").entries() : DfsListing.parse(page, "t"))
                    .allMatch(entry -> entry.size() >= 0);
        } catch (IOException garbled) {
            // The request is made again.
        }
    }
}
