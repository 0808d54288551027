package io.pqax.functions.footprints;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pqax.PqaxException;
import io.pqax.advice.Advice;
import io.pqax.format.FootprintReader;
import io.pqax.functions.OwnFiles;
import io.pqax.functions.TempFile;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * A footprint in a catalog.
 *
 * @param collectedAt milliseconds since 1970
 */
public record Landed(Catalog catalog, String id, long collectedAt) {
    static final String SUFFIX = ".pqax";

    static String fileOf(String id) {
        return id + SUFFIX;
    }

    public String file() {
        return fileOf(id);
    }

    public ObjectNode summary() {
        return OwnFiles.findJson(catalog.store(), summaryFile(), ObjectNode.class)
                .orElseThrow(() -> new PqaxException("The footprint was removed a moment ago.", null));
    }

    /** Gives the footprint to {@code use}, from a copy on the local disk. */
    public <T> T read(Function<FootprintReader, T> use) {
        try (TempFile copy = TempFile.copyOf(catalog.store(), file());
                FootprintReader footprint = FootprintReader.open(copy.path())) {
            return use.apply(footprint);
        }
    }

    /** Under today's advice settings. */
    public Advice advice() {
        return read(footprint -> new Review(this, footprint).advice());
    }

    /** Newest first. */
    public List<Landed> earlier() {
        return catalog.newestFirst().stream()
                .filter(other -> !other.id.equals(id) && Catalog.BY_TIME.compare(other, this) < 0)
                .toList();
    }

    /** Nothing if the blob is not there, like {@link #reportLink}. */
    public Optional<String> fileLink() {
        return link(file(), "application/octet-stream");
    }

    public Optional<String> reportLink() {
        return link(reportFile(), "text/html; charset=utf-8");
    }

    /** The blob's own address, which opens only for an identity that may read it. */
    String url() {
        return BlobLinks.plain(catalog.app(), catalog.container(), catalog.pathOf(file()));
    }

    String summaryFile() {
        return Catalog.SUMMARIES + "/" + collectedAt + "_" + id + ".json";
    }

    String reportFile() {
        return id + ".html";
    }

    private Optional<String> link(String name, String contentType) {
        return OwnFiles.ifThere(() -> catalog.store().describe(name))
                .map(unused -> BlobLinks.signed(catalog.app(), catalog.container(), catalog.pathOf(name), contentType));
    }
}
