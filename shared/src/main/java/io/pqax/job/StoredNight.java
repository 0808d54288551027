package io.pqax.job;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pqax.PqaxException;
import io.pqax.advice.AdviceSettings;
import io.pqax.estate.NightSummary;
import io.pqax.format.FootprintReader;
import io.pqax.internal.Input;
import io.pqax.internal.InputException;
import io.pqax.job.internal.LocalCopies;
import io.pqax.storage.internal.OwnFiles;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A footprint in a history.
 *
 * @param history the one in whose folder its files lie
 * @param collectedAt milliseconds since 1970
 */
public record StoredNight(History history, String id, long collectedAt) {
    public static final String SUFFIX = ".pqax";

    static final Comparator<StoredNight> BY_TIME =
            Comparator.comparingLong(StoredNight::collectedAt).thenComparing(StoredNight::id);

    public static String fileOf(String id) {
        return id + SUFFIX;
    }

    public String file() {
        return fileOf(id);
    }

    public String reportFile() {
        return id + ".html";
    }

    /** Its totals, change, issue counts and top findings, as the API answers them. */
    public ObjectNode headline() {
        return findHeadline()
                .orElseThrow(() -> new PqaxException("The summary of " + file() + " was removed or damaged."));
    }

    public <T> T read(Function<FootprintReader, T> work) {
        return history.withFile(id, file -> open(file, work));
    }

    /** Opens this footprint and another at once. */
    public <T> T readWith(StoredNight other, BiFunction<FootprintReader, FootprintReader, T> work) {
        List<LocalCopies.StoredFile> both = Stream.of(this, other)
                .map(night -> new LocalCopies.StoredFile(night.history.store(), night.file()))
                .toList();
        return LocalCopies.use(
                both, files -> open(files.get(0), first -> open(files.get(1), second -> work.apply(first, second))));
    }

    static <T> T open(Path file, Function<FootprintReader, T> work) {
        try (FootprintReader footprint = FootprintReader.open(file)) {
            return work.apply(footprint);
        }
    }

    Optional<ObjectNode> findHeadline() {
        return OwnFiles.findJson(history.store(), headlineFile(), ObjectNode.class);
    }

    /** Empty if its headline is gone. */
    public String footprintId() {
        return findHeadline()
                .map(headline -> headline.path("footprintId").asText())
                .orElse("");
    }

    @Nullable
    String workspaceId() {
        return findHeadline()
                .map(headline -> headline.path(Headline.WORKSPACE_ID).textValue())
                .orElse(null);
    }

    boolean isOfAnotherWorkspace(String id) {
        String own = workspaceId();
        return own != null && !own.equals(id);
    }

    void markExported() {
        history.markExported(id);
    }

    String headlineFile() {
        return History.HEADLINES + "/" + collectedAt + "_" + id + ".json";
    }

    /** Nothing if it was never made, is damaged, or is of another version. */
    public Optional<NightSummary> findSummary() {
        return OwnFiles.ifThere(() -> history.store().read(NightSummary.fileNameFor(file())))
                .flatMap(bytes -> NightSummary.read(new ByteArrayInputStream(bytes)));
    }

    /** The settings under which its summary was made. Nothing if an older version landed it, or they are damaged. */
    Optional<AdviceSettings> findSettings() {
        try {
            return OwnFiles.ifThere(() -> history.store().read(settingsFile()))
                    .map(json -> AdviceSettings.of(Input.parse(settingsFile(), json)));
        } catch (InputException damaged) {
            return Optional.empty();
        }
    }

    private String settingsFile() {
        return id + ".settings.json";
    }

    void storeSummary(NightSummary summary, AdviceSettings settings) {
        history.store().put(settingsFile(), settings.toJson().getBytes(StandardCharsets.UTF_8));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        summary.write(bytes);
        history.store().put(NightSummary.fileNameFor(file()), bytes.toByteArray());
    }
}
