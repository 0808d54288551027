package io.pqax.job;

import io.pqax.advice.Advice;
import io.pqax.advice.AdviceContext;
import io.pqax.advice.AdviceMemory;
import io.pqax.advice.AdviceSettings;
import io.pqax.advice.Advisor;
import io.pqax.estate.NightSummary;
import io.pqax.format.FootprintException;
import io.pqax.format.FootprintReader;
import io.pqax.measure.Measures;
import io.pqax.measure.Prices;
import io.pqax.report.Report;
import io.pqax.storage.LocalStore;
import io.pqax.storage.internal.OwnFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The footprints that a command was given, seen as {@code pqax run} saw those that lie in its folder: under its settings,
 * with the earlier nights, and with the clones in other sources. Any other file stands alone. Nothing is written.
 */
public final class KeptFootprints {
    private final List<Path> files;
    private final @Nullable String part;
    private final @Nullable UnaryOperator<AdviceSettings> change;
    private final Map<Path, Optional<StoredNight>> nights = new HashMap<>();

    /**
     * Opens nothing yet.
     *
     * @param part the embedded part, if the files are packages; null for the default
     * @param change makes the settings to use from those of the run; null to use these as they are
     */
    public KeptFootprints(List<Path> files, @Nullable String part, @Nullable UnaryOperator<AdviceSettings> change) {
        this.files = files;
        this.part = part;
        this.change = change;
    }

    public AdviceSettings settingsOf(Path file) {
        AdviceSettings ofRun = nightOf(file).flatMap(StoredNight::findSettings).orElse(AdviceSettings.DEFAULT);
        return change == null ? ofRun : change.apply(ofRun);
    }

    /** One ranked list for all the files. Any {@code earlier} footprints take the place of the run's history. */
    public Advice advice(List<Path> earlier) {
        if (!earlier.isEmpty() || !areOfOneRun()) {
            return Advisor.adviseAll(files, earlier, part, this::contextOf);
        }
        List<Advice> each = summaries().stream().map(NightSummary::advice).toList();
        Prices.requireOneCurrency(each.stream().map(Advice::prices).toList());
        return Advice.merge(each);
    }

    public Report report() {
        if (!areOfOneRun()) {
            return Report.of(files, part, this::contextOf);
        }
        List<NightSummary> summaries = summaries();
        return summaries.size() > 1
                ? Report.ofSources(summaries)
                : nightOf(files.get(0)).orElseThrow().read(footprint -> Report.of(footprint, summaries.get(0)));
    }

    private AdviceContext contextOf(Path file) {
        return new AdviceContext(
                settingsOf(file),
                nightOf(file)
                        .map(night -> night.history().linksOfOthers().sources())
                        .orElse(List.of()));
    }

    /** Of several footprints, only those in one {@code latest} are sure to have been shown each other's clones. */
    private boolean areOfOneRun() {
        List<Path> distinct = distinctFiles();
        Path latest = new OutputFolder(distinct.get(0).resolve("../..").normalize()).latestFootprints();
        return (distinct.size() == 1 || distinct.stream().allMatch(file -> latest.equals(file.getParent())))
                && files.stream().allMatch(file -> nightOf(file).isPresent());
    }

    private List<Path> distinctFiles() {
        return files.stream().map(KeptFootprints::absolute).distinct().toList();
    }

    private List<NightSummary> summaries() {
        return distinctFiles().stream().map(this::summaryOf).toList();
    }

    private NightSummary summaryOf(Path file) {
        StoredNight night = nightOf(file).orElseThrow();
        Optional<NightSummary> ofRun = change == null ? night.findSummary() : Optional.empty();
        return ofRun.orElseGet(() -> summariseAgain(night, contextOf(file)));
    }

    private static NightSummary summariseAgain(StoredNight night, AdviceContext context) {
        NightSummary before = night.history().before(night).stream()
                .flatMap(earlier -> earlier.findSummary().stream())
                .findFirst()
                .orElse(null);
        AdviceMemory memory = before == null ? AdviceMemory.NONE : before.memory();
        return night.read(footprint -> NightSummary.of(
                Measures.ofSummary(footprint),
                context.settings(),
                Advisor.advise(footprint, context.settings(), memory, context.otherSources()),
                before));
    }

    /** Nothing for a file that lies anywhere else, or that is not the footprint of one of the nights there. */
    Optional<StoredNight> nightOf(Path file) {
        return nights.computeIfAbsent(absolute(file), unused -> find(file));
    }

    private Optional<StoredNight> find(Path file) {
        try {
            Long time = FootprintReader.manifestOf(file, part).collection().collectedAt();
            List<StoredNight> ofThatTime = historiesNear(absolute(file))
                    .flatMap(history -> history.newestFirst().stream())
                    .filter(night -> time != null && night.collectedAt() == time)
                    .toList();
            if (ofThatTime.isEmpty()) {
                return Optional.empty();
            }
            try (FootprintReader footprint = FootprintReader.open(file, part)) {
                return ofThatTime.stream()
                        .filter(night -> night.footprintId().equals(footprint.footprintId()))
                        .findFirst();
            }
        } catch (FootprintException refused) {
            throw new FootprintException(refused.code(), file.getFileName() + ": " + refused.getMessage());
        }
    }

    private static Path absolute(Path file) {
        return file.toAbsolutePath().normalize();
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
