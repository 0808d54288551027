package io.pqax.job;

import io.pqax.PqaxException;
import io.pqax.collect.CollectException;
import io.pqax.collect.Collected;
import io.pqax.format.FootprintReader;
import io.pqax.format.fields.SourceFields;
import io.pqax.internal.Failures;
import io.pqax.storage.internal.OwnFiles;
import io.pqax.storage.internal.TemporaryFolder;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Brings one source's footprint from its collection into its history in an {@link OutputFolder}. */
record FolderLanding(Target target, TargetJob job, Path setAside) {
    private static final DateTimeFormatter ID =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmssSSS'Z'").withZone(ZoneOffset.UTC);
    private static final Pattern FILE_NAME = Pattern.compile("(\\d{8}T\\d{9}Z)\\.pqax");

    SourceResult run(FolderJob.Collecting collecting) {
        String id = ID.format(job.clock().instant());
        try (TemporaryFolder scratch = new TemporaryFolder("pqax-footprint")) {
            Path file = scratch.store().path(StoredNight.fileOf(id));
            Collected collected = Failures.withinHeap(() -> collecting.collect(target, file));
            String refusal = collected.refusal();
            if (refusal != null) {
                // In the history it would read as a night on which bytes vanished.
                OutputFolder.copy(file, setAside);
                job.log().failure(notKept() + " See " + setAside + ".", new PqaxException(refusal));
                return new SourceResult(target, collected, null, refusal);
            }
            try (FootprintReader tonight = FootprintReader.open(file)) {
                String workspace = Lineage.workspaceId(tonight);
                Lineage.follow(job.history(), target, tonight, former -> landLeftovers(former, workspace, null));
                landLeftovers(job.history(), workspace, locations(tonight));
            }
            job.store(id, file);
            return new SourceResult(target, collected, Failures.withinHeap(() -> job.land(id, file)), null);
        } catch (RuntimeException failure) {
            if (target.isMember() && failure instanceof CollectException none && none.isSourceEmpty()) {
                return new SourceResult(target, null, null, null);
            }
            job.log().failure(notKept(), failure);
            return new SourceResult(target, null, null, Failures.describe(failure));
        }
    }

    private String notKept() {
        return target.source().name() + " has no footprint tonight.";
    }

    /**
     * Lands the recent footprints that have not landed: that of a run that was killed, and those of a version that kept
     * no summaries.
     *
     * @param workspace the id of tonight's; the files of one that shares the folder after a rename are left to that one
     * @param locations tonight's, by which a stray file of another source is known; null to take any
     */
    private void landLeftovers(History history, @Nullable String workspace, @Nullable Set<String> locations) {
        TargetJob there = new TargetJob(history, job.target(), job.settings(), job.clock(), job.log());
        Set<String> landed = history.ownNights().stream().map(StoredNight::id).collect(Collectors.toSet());
        List<String> ids = OwnFiles.list(history.store(), "").stream()
                .map(file -> FILE_NAME.matcher(file.name()))
                .filter(Matcher::matches)
                .map(name -> name.group(1))
                .toList();
        ids.stream()
                .skip(Math.max(0, ids.size() - TargetJob.NIGHTS_REBUILT))
                .filter(id -> !landed.contains(id))
                .forEach(id -> there.unlessUnusable(
                        StoredNight.fileOf(id),
                        () -> history.withFile(id, file -> {
                            if (workspace != null && isOfAnotherWorkspace(file, workspace)) {
                                return false;
                            }
                            if (locations != null && isOfAnotherSource(file, locations)) {
                                throw new PqaxException("It is a footprint of another source.");
                            }
                            there.land(id, file);
                            return true;
                        })));
    }

    private static boolean isOfAnotherWorkspace(Path file, String workspace) {
        return !StoredNight.open(
                        file, footprint -> Objects.requireNonNullElse(Lineage.workspaceId(footprint), workspace))
                .equals(workspace);
    }

    private static boolean isOfAnotherSource(Path file, Set<String> locations) {
        return Collections.disjoint(StoredNight.open(file, FolderLanding::locations), locations);
    }

    private static Set<String> locations(FootprintReader footprint) {
        return footprint.summary().rows(SourceFields.SCHEMA).stream()
                .map(source -> source.getOr(SourceFields.LOCATION, ""))
                .collect(Collectors.toSet());
    }
}
