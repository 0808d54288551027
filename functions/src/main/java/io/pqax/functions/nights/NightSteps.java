package io.pqax.functions.nights;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.azure.functions.ExecutionContext;
import io.pqax.PqaxException;
import io.pqax.advice.Finding;
import io.pqax.estate.Estate;
import io.pqax.functions.App;
import io.pqax.functions.Container;
import io.pqax.functions.Events;
import io.pqax.functions.LogLine;
import io.pqax.functions.footprints.Backlog;
import io.pqax.functions.footprints.Catalog;
import io.pqax.functions.runs.RunOutcome;
import io.pqax.functions.runs.RunRecords;
import io.pqax.functions.runs.RunRequest;
import io.pqax.functions.steps.StepResult;
import io.pqax.internal.Failures;
import io.pqax.internal.Json;
import io.pqax.internal.Workers;
import io.pqax.job.EstateJob;
import io.pqax.job.JobLog;
import io.pqax.job.Outbox;
import io.pqax.job.Target;
import io.pqax.storage.Entry;
import io.pqax.storage.WritableStore;
import io.pqax.storage.internal.OwnFiles;
import io.pqax.storage.internal.Uris;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** What follows a night's runs. Each step is safe to repeat. */
record NightSteps(App app, NightRequest night, ExecutionContext context) {
    /** An event may have 1 MB. */
    private static final int FINDINGS_AN_EVENT = 50;

    private static final int READS_AT_A_TIME = 16;

    boolean haveRunsEnded() {
        long lastStartAt = Objects.requireNonNullElse(night.lastStartAt(), 0L);
        return records().underWay().stream().allMatch(requestedAt -> requestedAt > lastStartAt);
    }

    /** Lets each target's advice see the others' copies and clones. */
    StepResult link() {
        // The estate is left to the run that ends last, or a hundred single runs would build it a hundred times.
        if (night.lastStartAt() == null && !records().underWay().isEmpty()) {
            return StepResult.of(StepResult.Status.EMPTY, null);
        }
        List<Target> targets = members().stream().map(EstateJob.Member::target).toList();
        app.estateJob(context).link(targets);
        new Workers(2).forEach(targets.size(), index -> restoreReport(targets.get(index)));
        return StepResult.DONE;
    }

    /** Stores and announces it in one step, since working it out reads several files of every target. */
    StepResult buildEstate() {
        Estate estate;
        try {
            estate = estate();
            new StoredEstate(app).replace(estate);
        } catch (RuntimeException failure) {
            night.log("estate_failed").withFailure(failure).write(context);
            throw failure;
        }
        night.log("estate_built").write(context);
        return announce(estate);
    }

    private StepResult announce(Estate estate) {
        Outbox outbox = new Outbox(app.store(Container.RUNS).at(StoredEstate.OUTBOX), app.clock());
        JobLog log = new JobLog() {
            @Override
            public void warning(String message) {
                night.log("digest_skipped").with("error", message).write(context);
            }

            @Override
            public void failure(String what, RuntimeException cause) {
                night.log("digest_failed")
                        .with("error", what + " " + Failures.describe(cause))
                        .write(context);
            }
        };
        // Only the night of all targets posts, so that a team gets one digest a night.
        boolean areSent = night.target() != null
                || outbox.sendDigests(estate, app.settings().webhooks(), log);
        ObjectNode built = Json.object().put("id", night.id());
        built.set("totals", Json.tree(estate.totals()));
        boolean isPublished = app.events().publishOfEstate(Events.Type.ESTATE_BUILT, night.id(), built, context);
        if (isPublished && app.settings().topicEndpoint() != null) {
            outbox.tell("events", estate.findings(), this::publishNews);
        }
        return StepResult.doneIf(areSent && isPublished);
    }

    /** A single run looks at its own target's folder, and any other night at the whole container. */
    List<Backlog.Pending> backlog(boolean isLinked) {
        String folder = night.lastStartAt() == null ? Objects.requireNonNullElse(night.target(), "") : "";
        List<Backlog.Pending> due = Backlog.find(app, folder, night.startedAt(), (run, blob) -> {
            if (isOwn(run)) {
                return isLinked;
            }
            return run.requestedAt() < night.startedAt()
                    ? records().isReleased(run)
                    : run.night() == null && !Backlog.triggers(app, run, blob);
        });
        return due.size() == 1 && isLeftToTrigger(due.get(0)) ? List.of() : due;
    }

    StepResult release() {
        records().release(night.id());
        return StepResult.DONE;
    }

    /** A run deletes its work files itself, unless its orchestration was lost. */
    void clearAbandonedWork() {
        WritableStore work = app.store(Container.WORK);
        for (Entry folder : OwnFiles.ifThere(() -> work.children("")).orElse(List.of())) {
            if (records().find(folder.name()).filter(records()::isOver).isPresent()) {
                work.deleteFolder(folder.name());
            }
        }
    }

    private boolean isOwn(RunRequest run) {
        return night.id().equals(run.night());
    }

    /** A night's only footprint gains nothing from a batch. */
    private boolean isLeftToTrigger(Backlog.Pending only) {
        RunRequest run = only.run();
        return run != null && isOwn(run) && Backlog.triggers(app, run, only.blob());
    }

    private void publishNews(List<Finding> news) {
        for (int first = 0; first < news.size(); first += FINDINGS_AN_EVENT) {
            List<Finding> part = news.subList(first, Math.min(news.size(), first + FINDINGS_AN_EVENT));
            ObjectNode data = Json.object().put("id", night.id());
            ArrayNode findings = data.putArray("findings");
            part.forEach(finding -> findings.add(finding.json().tree()));
            String key = night.id() + part.stream().map(Finding::id).toList();
            if (!app.events().publishOfEstate(Events.Type.FINDINGS_NEW, key, data, context)) {
                throw new PqaxException("The new findings were not published. The next night's event will hold them.");
            }
        }
    }

    /** A report is missing if its night was judged again. One that cannot be made must not cost the estate. */
    private void restoreReport(Target target) {
        Catalog catalog = Catalog.of(app, target.name());
        try {
            catalog.history()
                    .latest()
                    .filter(latest ->
                            catalog.blob(latest, latest.reportFile()).size().isEmpty())
                    .ifPresent(catalog.job()::storeReport);
        } catch (RuntimeException failure) {
            new LogLine("report_failed")
                    .with("target", target.name())
                    .withFailure(failure)
                    .write(context);
        }
    }

    private Estate estate() {
        return app.estateJob(context)
                .estate(members(), target -> "../targets/" + Uris.escape(target.name()) + "/footprints/latest/report");
    }

    /** All configured targets, each with the way in which its last run ended. */
    private List<EstateJob.Member> members() {
        Map<String, EstateJob.Member> byName = new LinkedHashMap<>();
        for (Target target : app.settings().targets()) {
            app.estateJob(context)
                    .lastMembers(target)
                    .forEach(member -> byName.put(member.target().name(), member));
        }
        // One workspace of a target for all can be started before they have ever been listed, or after a failure to.
        Optional.ofNullable(night.target())
                .flatMap(app.settings()::findTarget)
                .filter(Target::isMember)
                .ifPresent(member -> byName.put(member.name(), new EstateJob.Member(member, null)));
        List<EstateJob.Member> all = List.copyOf(byName.values());
        return new Workers(READS_AT_A_TIME)
                        .map(
                                all,
                                member ->
                                        member.failure() != null ? Optional.of(member) : afterLastRun(member.target()))
                        .stream()
                        .flatMap(Optional::stream)
                        .toList();
    }

    /** Nothing for a workspace that holds nothing, or a target whose first run is yet to come. */
    private Optional<EstateJob.Member> afterLastRun(Target target) {
        RunRequest run = records().lastOf(target.name()).orElse(null);
        RunOutcome outcome = run == null ? null : records().outcome(run.id()).orElse(null);
        if (night.covers(target)
                && (run == null
                        || (outcome != null
                                && outcome.endedAt() < night.startedAt()
                                && run.requestedAt() < night.startedAt()))) {
            return Optional.of(
                    new EstateJob.Member(target, "The run could not be started. The app's log has the cause."));
        }
        if (run == null || (outcome != null && outcome.status() == RunOutcome.Status.EMPTY)) {
            return Optional.empty();
        }
        if (outcome == null) {
            return Optional.of(new EstateJob.Member(target, records().isOver(run) ? "The run did not end." : null));
        }
        boolean isCancelled = outcome.status() == RunOutcome.Status.CANCELLED;
        return Optional.of(new EstateJob.Member(target, isCancelled ? "The run was cancelled." : outcome.error()));
    }

    private RunRecords records() {
        return new RunRecords(app);
    }
}
