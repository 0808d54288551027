package io.pqax.job;

import io.pqax.advice.Advice;
import io.pqax.advice.AdviceMemory;
import io.pqax.advice.AdviceSettings;
import io.pqax.advice.Advisor;
import io.pqax.estate.NightSummary;
import io.pqax.format.FootprintReader;
import io.pqax.job.internal.OwnFiles;
import io.pqax.storage.LocalStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the history of a footprint that {@code pqax run} has left in its folder, so that a command that is given the
 * file sees what the run saw: the earlier nights, and the clones in other sources.
 */
public final class KeptFootprints {
    private KeptFootprints() {}

    /** Nothing for a file that lies anywhere else, or that is not the footprint of one of the nights there. */
    public static Optional<StoredNight> find(Path file, FootprintReader footprint) {
        Long time = footprint.manifest().collection().collectedAt();
        return historiesNear(file.toAbsolutePath().normalize())
                .flatMap(history -> history.newestFirst().stream())
                .filter(night -> time != null && night.collectedAt() == time)
                .filter(night -> night.footprintId().equals(footprint.footprintId()))
                .findFirst();
    }

    /**
     * The advice for a night that {@link #find} gave. Nothing is written.
     *
     * @param settings null for the advice as the run gave it, under its own settings
     */
    public static Advice advice(StoredNight night, FootprintReader footprint, @Nullable AdviceSettings settings) {
        Optional<NightSummary> own = settings == null ? night.findSummary() : Optional.empty();
        return own.map(NightSummary::advice).orElseGet(() -> {
            AdviceMemory earlier = night.history().before(night).stream()
                    .flatMap(before -> before.findSummary().stream())
                    .findFirst()
                    .map(NightSummary::memory)
                    .orElse(AdviceMemory.NONE);
            return Advisor.advise(
                    footprint,
                    Objects.requireNonNullElse(settings, AdviceSettings.DEFAULT),
                    earlier,
                    night.history().linksOfOthers());
        });
    }

    private static Stream<History> historiesNear(Path file) {
        Path folder = Objects.requireNonNull(file.getParent());
        Path above = folder.getParent();
        if (above != null && Files.isDirectory(folder.resolve(History.HEADLINES))) {
            return Stream.of(
                    new History(new LocalStore(above), folder.getFileName().toString()));
        }
        if (above != null && new OutputFolder(above).latestFootprints().equals(folder)) {
            String target = file.getFileName().toString().replaceFirst("\\.pqax$", "");
            return Stream.of(new History(new LocalStore(new OutputFolder(above).histories()), target));
        }
        LocalStore all = new LocalStore(new OutputFolder(folder).histories());
        return OwnFiles.ifThere(() -> all.children("")).orElse(List.of()).stream()
                .filter(entry -> !entry.isFile())
                .map(entry -> new History(all, entry.name()));
    }
}
