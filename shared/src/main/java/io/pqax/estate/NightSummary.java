package io.pqax.estate;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.DeserializationFeature;
import io.pqax.advice.Advice;
import io.pqax.advice.AdviceMemory;
import io.pqax.advice.AdviceSettings;
import io.pqax.advice.Advisor;
import io.pqax.advice.Finding;
import io.pqax.estate.internal.NightInventory;
import io.pqax.estate.internal.Origin;
import io.pqax.estate.internal.PastNight;
import io.pqax.estate.internal.Succession;
import io.pqax.format.FootprintReader;
import io.pqax.internal.Json;
import io.pqax.measure.Measures;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * One footprint in brief, with its advice, its totals and the history of its source up to then. Each summary is made
 * from the one before, so a report or an estate needs only the newest. A lost one is made again from the footprints.
 *
 * @param change null on the first night
 * @param nights the oldest first, ending with this one
 */
public record NightSummary(
        int version,
        Origin origin,
        @Nullable Long collectedAt,
        Totals totals,
        @Nullable Change change,
        Advice advice,
        NightInventory inventory,
        List<PastNight> nights) {
    private static final int VERSION = 1;
    private static final int BUFFER = 1 << 16;

    /**
     * Summarises a footprint that has been advised on.
     *
     * @param before the summary of the source's previous footprint, whose memory the advice was given
     */
    public static NightSummary of(
            Measures measures, AdviceSettings settings, Advice advice, @Nullable NightSummary before) {
        Long at = measures.collectionInfo().collectedAt();
        NightInventory inventory = NightInventory.of(measures, settings, advice);
        Change change = null;
        List<PastNight> earlier = List.of();
        Map<String, String> renamedItems = Map.of();
        if (before != null && before.precedes(at)) {
            Succession succession = new Succession(before.inventory, inventory);
            inventory = succession.inventory();
            change = Change.of(before, succession);
            earlier = before.nights;
            renamedItems = succession.renamedItems();
        }
        List<PastNight> nights = PastNight.of(at, inventory, advice.findings()).after(earlier, renamedItems);
        Totals totals = Totals.of(inventory.holdings(), !inventory.hasLedger());
        return new NightSummary(VERSION, Origin.of(measures), at, totals, change, advice, inventory, nights);
    }

    /** Advises on a footprint by itself and its history, without regard to other sources, and summarises it. */
    public static NightSummary after(
            @Nullable NightSummary before, FootprintReader footprint, AdviceSettings settings) {
        Advice advice = Advisor.advise(footprint, settings, before == null ? AdviceMemory.NONE : before.memory());
        return of(Measures.ofSummary(footprint), settings, advice, before);
    }

    /** The name under which a summary is stored beside its footprint. */
    public static String fileNameFor(String footprintFileName) {
        return footprintFileName.replaceFirst("(?i)\\.pqax$", "") + ".summary.json.gz";
    }

    /** Empty if the bytes are damaged or of another version. The stream is closed. */
    public static Optional<NightSummary> read(InputStream in) {
        try (in;
                InputStream json = new GZIPInputStream(in, BUFFER)) {
            // To the end, where the checksum is.
            return Optional.ofNullable(Json.MAPPER
                            .readerFor(NightSummary.class)
                            .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                            .<NightSummary>readValue(json))
                    .filter(summary -> summary.version == VERSION);
        } catch (JacksonException | ZipException | EOFException damaged) {
            return Optional.empty();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Writes compressed JSON. The stream stays open. */
    public void write(OutputStream out) {
        try {
            GZIPOutputStream json = new GZIPOutputStream(out, BUFFER);
            Json.MAPPER
                    .writer()
                    .without(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
                    .writeValue(json, this);
            json.finish();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public String workspace() {
        return origin.workspace();
    }

    public List<Finding> findings() {
        return advice.findings();
    }

    public List<Finding> resolved() {
        return advice.resolved();
    }

    public AdviceMemory memory() {
        return advice.memory();
    }

    /** Of the tables that could not be read, with those of earlier nights in places that could not be listed. */
    public Set<String> unreadLocations() {
        return inventory.holdings().stream()
                .filter(holding -> !holding.isRead())
                .map(holding -> holding.links().location())
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
    }

    /** A footprint without a time counts as the oldest. */
    private boolean precedes(@Nullable Long time) {
        return collectedAt == null || (time != null && collectedAt <= time);
    }
}
