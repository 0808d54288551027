package io.pqax.job;

import io.pqax.advice.SourceLinks;
import io.pqax.estate.Estate;
import io.pqax.estate.EstateSource;
import io.pqax.estate.NightSummary;
import io.pqax.internal.Json;
import io.pqax.internal.Workers;
import io.pqax.storage.Storage;
import io.pqax.storage.StorageException;
import io.pqax.storage.WritableStore;
import io.pqax.storage.internal.OwnFiles;
import java.time.Clock;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is made of several targets together, once their collections have ended.
 *
 * @param footprints holds the targets' histories
 */
public record EstateJob(WritableStore footprints, Clock clock, JobLog log) {
    private static final String MEMBERS = "members.json";
    /** Each reads a few small files, so the wait for the store is all that counts. */
    private static final int TARGETS_AT_A_TIME = 8;

    /**
     * A target as one source of tonight's estate.
     *
     * @param failure why it has no footprint tonight; null if it has, or was not asked for one
     */
    public record Member(Target target, @Nullable String failure) {}

    /** The workspaces that were seen last, and why they could not be listed since, if that is so. */
    record SeenWorkspaces(List<String> names, @Nullable String failure) {}

    /**
     * The targets to collect in place of this one. If its workspaces cannot be listed, they are those that were seen
     * last, each with the failure, so that the estate keeps their last figures.
     */
    public List<Member> members(Target target, Storage storage) {
        if (!target.isEveryWorkspace()) {
            return lastMembers(target);
        }
        SeenWorkspaces seen;
        try {
            seen = new SeenWorkspaces(
                    target.members(storage).stream().map(Target::workspace).toList(), null);
        } catch (StorageException refusal) {
            seen = new SeenWorkspaces(
                    lastSeen(target).names, "The workspaces could not be listed. " + refusal.getMessage());
        }
        footprints.at(target.name()).put(MEMBERS, Json.bytes(seen));
        return membersOf(target, seen);
    }

    /** What {@link #members} gave last, without asking the source. */
    public List<Member> lastMembers(Target target) {
        return target.isEveryWorkspace() ? membersOf(target, lastSeen(target)) : List.of(new Member(target, null));
    }

    /**
     * Tells each target of the copies, clones and models that the others hold, so that no deletion is advised that one
     * of them would miss.
     */
    public void link(List<Target> targets) {
        Workers workers = new Workers(TARGETS_AT_A_TIME);
        Map<String, SourceLinks> run = new ConcurrentHashMap<>();
        workers.forEach(targets.size(), index -> {
            Target target = targets.get(index);
            jobOf(target).history().links().ifPresent(links -> run.put(target.name(), links));
        });
        workers.forEach(targets.size(), index -> {
            Target target = targets.get(index);
            Optional.ofNullable(run.get(target.name()))
                    .ifPresent(own -> jobOf(target).learn(run, own));
        });
    }

    /**
     * The view over the latest night of each member.
     *
     * @param reportLink the URL of a target's latest report, relative to the estate's page; null if it has none
     */
    public Estate estate(List<Member> members, Function<Target, @Nullable String> reportLink) {
        // A few at a time, since all the summaries of a large estate would not fit the heap.
        Stream<EstateSource> sources = IntStream.iterate(
                        0, first -> first < members.size(), first -> first + TARGETS_AT_A_TIME)
                .mapToObj(first -> members.subList(first, Math.min(members.size(), first + TARGETS_AT_A_TIME)))
                .flatMap(some ->
                        new Workers(TARGETS_AT_A_TIME).map(some, member -> sourceOf(member, reportLink)).stream());
        Iterator<EstateSource> read = sources.iterator();
        return Estate.of(() -> read);
    }

    private EstateSource sourceOf(Member member, Function<Target, @Nullable String> reportLink) {
        Target target = member.target;
        NightSummary summary = jobOf(target).latestSummary().orElse(null);
        return new EstateSource(
                target.name(),
                target.source().name(),
                target.advice().teams().teamOf(target.source().name(), "", ""),
                summary,
                member.failure,
                summary == null ? null : reportLink.apply(target));
    }

    private SeenWorkspaces lastSeen(Target target) {
        return OwnFiles.findJson(footprints.at(target.name()), MEMBERS, SeenWorkspaces.class)
                .orElse(new SeenWorkspaces(List.of(), null));
    }

    private static List<Member> membersOf(Target target, SeenWorkspaces seen) {
        if (seen.names.isEmpty() && seen.failure != null) {
            return List.of(new Member(target, seen.failure));
        }
        return seen.names.stream()
                .map(workspace -> new Member(target.member(workspace), seen.failure))
                .toList();
    }

    private TargetJob jobOf(Target target) {
        return TargetJob.of(target, footprints, clock, log);
    }
}
