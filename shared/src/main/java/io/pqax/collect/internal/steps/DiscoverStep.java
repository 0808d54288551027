package io.pqax.collect.internal.steps;

import io.pqax.collect.CollectException;
import io.pqax.collect.Collected;
import io.pqax.collect.internal.discover.Discovered;
import io.pqax.collect.internal.discover.TableRef;
import io.pqax.collect.internal.listing.ListingProgress;
import io.pqax.collect.internal.plan.Step;
import io.pqax.collect.internal.plan.StepOutcome;
import io.pqax.collect.internal.totals.IssueLog;
import io.pqax.collect.internal.totals.PathMasks;
import io.pqax.collect.internal.work.WorkFiles;
import io.pqax.collect.internal.work.WorkPacker;
import io.pqax.storage.StorageException;
import java.util.List;

/**
 * Lists one part of the source. After the last part, it puts the tables into batches.
 *
 * @param waitsForSource whether to come back to a source that is down from the start
 */
record DiscoverStep(StepContext context, Step step, boolean waitsForSource) {
    /** @throws CollectException if the source cannot be listed, or holds nothing */
    StepOutcome run() {
        Discovered found;
        try {
            ListingProgress listing = context.lake().list(step.number());
            String outage = listing.passingFailure();
            if (!listing.isDone() && outage == null) {
                return StepOutcome.then(List.of(Step.of(Step.Kind.DISCOVER, "", step.number() + 1)));
            }
            if (!listing.isDone() && outage != null && step.mayWait()) {
                return step.nextPart().putOff(context.retries(), outage);
            }
            found = context.lake().discover();
        } catch (StorageException failure) {
            if (failure.isPassing() && step.mayWait() && (waitsForSource || step.number() > 0)) {
                return step.putOff(context.retries(), failure.getMessage());
            }
            throw CollectException.notListed(failure);
        }
        // A sharing server's tables are listed only now.
        String outage = found.firstPassingFailure();
        return outage != null && step.mayWait() ? step.putOff(context.retries(), outage) : batchTables(found);
    }

    private StepOutcome batchTables(Discovered found) {
        IssueLog issues = new IssueLog();
        issues.addMasked(found.issues(), new PathMasks(context.options().partitionValues()));
        if (found.tables().isEmpty() && (!found.hasLooseFiles() || found.passingFailures() > 0)) {
            throw CollectException.noTable(issues);
        }
        WorkPacker attempt = context.work().newAttempt();
        List<List<TableRef>> batches = Batches.of(found.tables());
        List<Step> steps = batches.stream()
                .map(batch -> Step.of(Step.Kind.READ_TABLES, attempt.newName(), batch.size()))
                .toList();
        context.workers()
                .forEach(
                        batches.size(),
                        index -> context.work()
                                .putBatch(steps.get(index).name(), new WorkFiles.TableBatch(batches.get(index))));
        int items = (int) found.tables().stream()
                .map(table -> table.item().location())
                .distinct()
                .count();
        WorkFiles.DiscoveryResult won = context.work()
                .putDiscovery(new WorkFiles.DiscoveryResult(
                        steps,
                        items,
                        issues,
                        new Collected.Outage(0, found.passingFailures(), found.firstPassingFailure())));
        int tables = won.batches().stream().mapToInt(Step::number).sum();
        context.progress().discovered(tables, won.items());
        return StepOutcome.found(tables, won.batches());
    }
}
