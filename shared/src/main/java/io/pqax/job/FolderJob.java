package io.pqax.job;

import io.pqax.PqaxException;
import io.pqax.collect.Collected;
import io.pqax.estate.Estate;
import io.pqax.export.ExportFormat;
import io.pqax.export.ExportOptions;
import io.pqax.internal.Workers;
import io.pqax.storage.LocalStore;
import io.pqax.storage.Storage;
import io.pqax.storage.WritableStore;
import io.pqax.storage.internal.OwnFiles;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A whole night in this process, with its results in a local folder: what {@code pqax run} does. A source or an output
 * that fails keeps no other from its turn, and what an earlier run left undone is finished.
 */
public final class FolderJob {
    /** Small workspaces mostly wait for the network, and the memory budget holds large ones back. */
    private static final int SOURCES_AT_A_TIME = 4;

    /** Collects a target into a file. */
    public interface Collecting {
        Collected collect(Target target, Path file);
    }

    /**
     * How a run went.
     *
     * @param estate null for a run with one source
     * @param written the pages and the export that were written
     * @param isWhole whether every source landed, and every output was made
     */
    public record Result(
            List<SourceResult> sources, @Nullable Estate estate, Set<Output> written, boolean isWhole) {}

    public enum Output {
        REPORT,
        ESTATE,
        EXPORT
    }

    private final OutputFolder folder;
    private final LocalStore histories;
    private Clock clock = Clock.systemUTC();
    private JobLog log = JobLog.SILENT;
    private Storage storage = SourceCollection.withoutCredential(1);
    private Collecting collecting = this::collectPlainly;
    private WritableStore destination;
    private ExportOptions exportOptions = ExportOptions.of(ExportFormat.DELTA).withoutDetails();
    private List<Webhook> webhooks = List.of();
    private @Nullable String notice;

    public FolderJob(Path folder) {
        this.folder = new OutputFolder(folder);
        this.histories = new LocalStore(this.folder.histories());
        this.destination = new LocalStore(this.folder.export());
    }

    public FolderJob withClock(Clock given) {
        clock = given;
        return this;
    }

    public FolderJob withLog(JobLog given) {
        log = given;
        return this;
    }

    /** For sources in Azure. {@code lister} finds the members of a target for every workspace. */
    public FolderJob withCollecting(Storage lister, Collecting given) {
        storage = lister;
        collecting = given;
        return this;
    }

    public FolderJob withExport(WritableStore to, ExportOptions options) {
        destination = to;
        exportOptions = options;
        return this;
    }

    public FolderJob withWebhooks(List<Webhook> given) {
        webhooks = given;
        return this;
    }

    /** A line for the top of the estate's pages, such as that they show a sample. */
    public FolderJob withNotice(String line) {
        notice = line;
        return this;
    }

    /** Leaves {@code footprint.pqax} and {@code report.html}. */
    public Result runOne(Target target) {
        History history = jobOf(target).history();
        // Each selection has a history of its own, and a new one may leave out a clone that another has seen.
        if (history.latest().isEmpty()) {
            history.learnClonesFrom(OwnFiles.ifThere(() -> histories.children("")).orElse(List.of()).stream()
                    .filter(entry -> !entry.isFile())
                    .map(entry -> new History(histories, entry.name()))
                    .toList());
        }
        return run(List.of(new EstateJob.Member(target, null)), false);
    }

    /** Leaves {@code estate.html}, with a footprint and a report for each source and a page for each team. */
    public Result runEstate(List<Target> targets) {
        Map<String, EstateJob.Member> members = new LinkedHashMap<>();
        targets.stream()
                .flatMap(target -> estateJob().members(target, storage).stream())
                .forEach(member -> members.putIfAbsent(member.target().name(), member));
        if (members.isEmpty()) {
            throw new PqaxException(
                    "There is nothing to collect: no target is given, or the identity sees no workspace.");
        }
        return run(List.copyOf(members.values()), true);
    }

    private Result run(List<EstateJob.Member> members, boolean isEstate) {
        Instant began = Instant.now();
        List<SourceResult> results = new Workers(SOURCES_AT_A_TIME).map(members, member -> land(member, isEstate));
        List<SourceResult> sources =
                results.stream().filter(source -> !source.isEmpty()).toList();
        List<Target> targets = sources.stream().map(SourceResult::target).toList();
        // Without this step the advice could delete what another source needs, so its failure ends the run.
        estateJob().link(targets);

        FolderOutputs outputs = new FolderOutputs(folder, log, this::jobOf, notice);
        if (!isEstate) {
            outputs.writeReport(sources.get(0));
        }
        Estate estate = null;
        if (isEstate || !webhooks.isEmpty()) {
            Map<String, String> links = isEstate ? outputs.writeReports(targets) : Map.of();
            estate = outputs.make("No estate was made.", () -> estateOf(sources, links))
                    .orElse(null);
        }
        if (isEstate && estate != null) {
            outputs.writeEstate(notice == null ? estate : estate.withNotice(notice));
        }
        outputs.export(sources, destination, exportOptions);
        boolean areSent =
                estate == null || new Outbox(new LocalStore(folder.outbox()), clock).sendDigests(estate, webhooks, log);
        outputs.clearDrafts(began);
        boolean areLanded = sources.stream().allMatch(source -> source.failure() == null);
        return new Result(
                results, isEstate ? estate : null, outputs.written(), areLanded && areSent && outputs.isWhole());
    }

    private SourceResult land(EstateJob.Member member, boolean isEstate) {
        Target target = member.target();
        if (member.failure() != null) {
            log.failure(target.source().name() + " was not collected.", new PqaxException(member.failure()));
            return new SourceResult(target, null, null, member.failure());
        }
        Path setAside = folder.root().resolve(isEstate ? "failed/" + target.name() + ".pqax" : "failed.pqax");
        return new FolderLanding(target, jobOf(target), setAside).run(collecting);
    }

    private Estate estateOf(List<SourceResult> sources, Map<String, String> reportLinks) {
        List<EstateJob.Member> members = sources.stream()
                .map(source -> new EstateJob.Member(source.target(), source.failure()))
                .toList();
        return estateJob().estate(members, target -> reportLinks.get(target.name()));
    }

    private Collected collectPlainly(Target target, Path file) {
        return new SourceCollection(target.source())
                .withOptions(target.options())
                .withClock(clock)
                .to(file);
    }

    private TargetJob jobOf(Target target) {
        return TargetJob.of(target, histories, clock, log);
    }

    private EstateJob estateJob() {
        return new EstateJob(histories, clock, log);
    }
}
