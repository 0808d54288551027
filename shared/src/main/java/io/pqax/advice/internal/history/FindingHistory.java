package io.pqax.advice.internal.history;

import io.pqax.advice.AdviceMemory;
import io.pqax.advice.Finding;
import io.pqax.advice.FindingRemedy;
import io.pqax.advice.FindingStatus;
import io.pqax.advice.FindingSubject;
import io.pqax.advice.Gain;
import io.pqax.advice.Rule;
import io.pqax.advice.SourceLinks;
import io.pqax.advice.internal.rules.Examination;
import io.pqax.advice.internal.rules.Gauge;
import io.pqax.advice.internal.rules.Outcome;
import io.pqax.advice.internal.rules.Proposal;
import io.pqax.advice.internal.subject.AdvisedSource;
import io.pqax.advice.internal.subject.AdvisedTable;
import io.pqax.advice.internal.subject.Days;
import io.pqax.advice.internal.subject.Subject;
import io.pqax.measure.internal.NanMath;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Carries the findings of one source from the previous night to this one. */
public final class FindingHistory {
    /** How long a resolved finding is shown, and one that cannot be checked is remembered. */
    static final int DAYS_REMEMBERED = 90;

    /** OneLake's default, during which deleted files are still billed. */
    private static final double SOFT_DELETE_MONTHS = 7 / 30.0;

    private final AdvisedSource source;
    private final @Nullable Long collectedAt;
    private final long now;
    private final SubjectPairing pairing;
    private final List<Finding> current = new ArrayList<>();
    private final List<Remembered> remembered = new ArrayList<>();
    private final Resolutions resolutions;
    private final UnseenClones unseenClones;

    /** Tells each subject its trend, which the rules need. */
    public FindingHistory(AdvisedSource source, AdviceMemory earlier) {
        this.source = source;
        this.collectedAt = source.collectedAt();
        this.now = Objects.requireNonNullElse(collectedAt, 0L);
        this.pairing = new SubjectPairing(source, earlier.subjects());
        this.unseenClones = new UnseenClones(source, pairing, now);
        this.resolutions = new Resolutions(
                source, earlier.resolved().stream().filter(this::isRecent).toList(), earlier.savedByTeam());
        for (Subject subject : source.subjects()) {
            Remembered before = pairing.earlier(subject);
            // A table that was made anew starts afresh.
            if (before != null
                    && (subject.name().tableUuid() == null
                            || Objects.equals(before.tableUuid(), subject.name().tableUuid()))) {
                subject.setEarlier(before.trend(), before.servedNoModelAt());
            }
        }
    }

    /** The findings that are new, open or accepted. */
    public List<Finding> current() {
        return current;
    }

    public List<SourceLinks.LinkedTable> unseenClones() {
        return unseenClones.all();
    }

    public void add(Subject subject, Examination examination, Map<Rule, FindingRemedy> remedies) {
        Remembered before = pairing.earlier(subject);
        String key = pairing.key(subject);
        Map<Rule, Remembered.Tracked> open = new EnumMap<>(Rule.class);
        if (before != null) {
            before.findings().forEach(tracked -> open.put(tracked.finding().rule(), tracked));
        }
        List<Remembered.Tracked> kept = new ArrayList<>();
        List<Remembered.Tracked> cleared = new ArrayList<>();
        examination.outcomes().forEach((rule, outcome) -> {
            Remembered.Tracked earlier = open.get(rule);
            if (outcome instanceof Proposal proposal) {
                Long since = earlier == null
                        ? collectedAt
                        : earlier.finding().status().since();
                kept.add(fire(subject, key, rule, proposal, remedies.get(rule), since));
            } else if (earlier != null && outcome == Outcome.CLEAR && !lacksModels(subject, earlier)) {
                cleared.add(earlier);
            } else if (earlier != null && isRecent(earlier.finding())) {
                kept.add(earlier);
                if (outcome == Outcome.CLEAR || outcome == Outcome.UNKNOWN) {
                    showUnchecked(earlier, subject.name());
                }
            }
        });
        resolutions.addCleared(subject, cleared);
        FindingSubject name = subject.name();
        String uuid = name.tableUuid() == null && before != null ? before.tableUuid() : name.tableUuid();
        String fabricId = subject.fabricId() == null && before != null ? before.fabricId() : subject.fabricId();
        remembered.add(new Remembered(
                key,
                name.kind(),
                name.source(),
                fabricId,
                name.label(),
                subject.path(),
                uuid,
                now,
                subject.earlier().next(subject, now),
                kept,
                unseenClones.needsOf(subject),
                subject instanceof AdvisedTable table ? table.directLake().servedNoModelAt() : null));
    }

    /** Settles the findings of what tonight's footprint no longer has, and returns the memory for the next night. */
    public AdviceMemory close() {
        for (Remembered missing : pairing.missing()) {
            boolean matters = !missing.findings().isEmpty() || !missing.needs().isEmpty();
            Absence absence = matters ? Absence.of(missing, source) : Absence.NOT_SOUGHT;
            if (absence == Absence.DELETED) {
                resolutions.addDeleted(missing);
            } else if (Days.between(missing.seenAt(), now) <= DAYS_REMEMBERED) {
                remembered.add(missing);
                if (absence == Absence.UNREAD) {
                    missing.findings()
                            .forEach(tracked ->
                                    showUnchecked(tracked, tracked.finding().subject()));
                }
            } else if (unseenClones.contains(missing)) {
                remembered.add(missing.with(List.of()));
            }
        }
        return new AdviceMemory(
                AdviceMemory.VERSION,
                collectedAt,
                remembered,
                resolutions.findingsApartFrom(current),
                resolutions.savedByTeam(),
                unseenClones.all());
    }

    /** @param remedy null if another finding covers this one */
    private Remembered.Tracked fire(
            Subject subject,
            String key,
            Rule rule,
            Proposal proposal,
            @Nullable FindingRemedy remedy,
            @Nullable Long since) {
        Gain gain = proposal.gain();
        Gauge gauge = proposal.gauge();
        Double monthlySaving = null;
        Double oneTimeCost = null;
        if (gain != null && gauge != null && gauge.savesMoney()) {
            double bytes = (double) gain.amount();
            monthlySaving = source.prices().monthlyCost(bytes, subject.tiers());
            // A listing does not say when a file entered its tier, so this is the most that it can be.
            oneTimeCost =
                    monthlySaving * SOFT_DELETE_MONTHS + source.prices().earlyDeletionCharge(bytes, subject.tiers(), 0);
        }
        FindingRemedy inWords =
                new FindingRemedy(proposal.action(), List.of(), List.of(), null, null, List.of(), proposal.cost());
        Finding finding = new Finding(
                FindingIds.of(rule, key),
                FindingIds.former(rule, subject),
                rule,
                List.copyOf(proposal.covers()),
                proposal.severity(),
                subject.name(),
                proposal.evidence(),
                gain,
                monthlySaving,
                oneTimeCost,
                Objects.requireNonNullElse(remedy, inWords),
                status(subject.name(), rule, since, collectedAt),
                source.namesOutside(subject.name().team(), proposal.mentioned()));
        if (remedy != null) {
            current.add(finding);
        }
        return new Remembered.Tracked(
                finding.with(subject.name().withoutRow(), inWords, finding.status()),
                remedy == null,
                gauge,
                gauge == null ? null : NanMath.integer(gauge.read(subject)),
                Resolutions.retention(subject),
                proposal.needsModels() ? models(subject) : List.of(),
                proposal.mentioned());
    }

    /** A finding whose rule could not be checked stays open, but its SQL has no proof any more. */
    private void showUnchecked(Remembered.Tracked tracked, FindingSubject name) {
        Finding finding = tracked.shownAs(name, source);
        Long checkedAt = finding.status().checkedAt();
        if (!tracked.isCovered()
                && checkedAt != null
                && !source.ruleSettings().of(name).silenced().contains(finding.rule())) {
            current.add(finding.with(
                    name,
                    finding.remedy()
                            .withoutSql("This could not be checked again. The figures are those of "
                                    + Days.of(checkedAt) + "."),
                    status(name, finding.rule(), finding.status().since(), checkedAt)));
        }
    }

    private FindingStatus status(FindingSubject name, Rule rule, @Nullable Long since, @Nullable Long checkedAt) {
        FindingStatus.State state =
                Objects.equals(since, collectedAt) ? FindingStatus.State.NEW : FindingStatus.State.OPEN;
        return source.ruleSettings()
                .of(name)
                .acceptance(rule, Days.of(now))
                .map(accepted -> new FindingStatus(
                        FindingStatus.State.ACCEPTED,
                        since,
                        checkedAt,
                        accepted.until().toString(),
                        accepted.reason(),
                        null,
                        null))
                .orElseGet(() -> new FindingStatus(state, since, checkedAt, null, null, null, null));
    }

    /** Whether a model that the finding rested on is out of sight tonight, rather than gone. */
    private boolean lacksModels(Subject subject, Remembered.Tracked tracked) {
        return !source.hasAllModels() && !models(subject).containsAll(tracked.models());
    }

    private boolean isRecent(Finding finding) {
        Long checkedAt = finding.status().checkedAt();
        return checkedAt != null && Days.between(checkedAt, now) <= DAYS_REMEMBERED;
    }

    private static List<String> models(Subject subject) {
        return subject instanceof AdvisedTable table
                ? table.directLake().possibleReaders().stream()
                        .map(model -> Objects.requireNonNullElse(
                                model.fabricId(), model.name().label()))
                        .toList()
                : List.of();
    }
}
