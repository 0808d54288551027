package io.pqax.advice;

import io.pqax.advice.internal.history.FindingHistory;
import io.pqax.advice.internal.rules.Examination;
import io.pqax.advice.internal.sql.SqlPolicy;
import io.pqax.advice.internal.subject.AdvisedModel;
import io.pqax.advice.internal.subject.AdvisedSource;
import io.pqax.advice.internal.subject.AdvisedTable;
import io.pqax.advice.internal.subject.Subject;
import io.pqax.format.FootprintReader;
import io.pqax.measure.Prices;
import io.pqax.measure.internal.Upkeep;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns a footprint into one ranked list of things to do. It only advises: nothing here changes a table. */
public final class Advisor {
    private Advisor() {}

    /** The advice for a footprint alone. Every finding is new. */
    public static Advice advise(FootprintReader footprint, AdviceSettings settings) {
        return advise(footprint, settings, AdviceMemory.NONE);
    }

    /** The advice with a history: {@code earlier} is the memory in the advice for the same source the night before. */
    public static Advice advise(FootprintReader footprint, AdviceSettings settings, AdviceMemory earlier) {
        return advise(footprint, settings, earlier, List.of());
    }

    /**
     * Reads only the summary of our own footprints; of another collector's, also the files.
     *
     * @param otherSources of the newest footprint of each other source, to see copies and clones there
     */
    public static Advice advise(
            FootprintReader footprint, AdviceSettings settings, AdviceMemory earlier, List<SourceLinks> otherSources) {
        AdvisedSource source = new AdvisedSource(footprint, settings, settings.rules(), otherSources);
        AdviceMemory past = earlier.precedes(source.collectedAt()) ? earlier : AdviceMemory.NONE;
        FindingHistory history = new FindingHistory(source, past);
        source.links().addClones(history.unseenClones());
        SqlPolicy policy = new SqlPolicy(source);
        List<Verdict> verdicts = new ArrayList<>();
        for (Subject subject : source.subjects()) {
            Examination examination = Examination.of(subject);
            history.add(subject, examination, policy.decide(subject, examination.findings()));
            if (subject instanceof AdvisedTable table) {
                verdicts.add(verdict(table, examination));
            }
        }
        AdviceMemory memory = history.close();
        return new Advice(
                history.current().stream().sorted(Finding.RANKING).toList(),
                memory.resolved(),
                verdicts,
                source.gaps().stream()
                        .filter(gap -> !gap.settings().isSilenced())
                        .map(gap -> gap.name().fullName())
                        .toList(),
                source.models().stream().map(AdvisedModel::load).toList(),
                source.sku(),
                settings.prices(),
                source.warnings(),
                source.unusedPatterns(),
                past.collectedAt(),
                memory);
    }

    /**
     * One ranked list for the footprints of any number of sources. Each source's newest footprint is advised on, with its
     * older ones as its history.
     *
     * @param earlier footprints that serve only as history
     * @param part the embedded part, if the files are packages; null for the default
     * @param contextOf asked for the newest footprint of each source
     */
    public static Advice adviseAll(
            List<Path> files, List<Path> earlier, @Nullable String part, Function<Path, AdviceContext> contextOf) {
        if (files.size() == 1 && earlier.isEmpty()) {
            AdviceContext context = contextOf.apply(files.get(0));
            try (FootprintReader footprint = FootprintReader.open(files.get(0), part)) {
                return advise(footprint, context.settings(), AdviceMemory.NONE, context.otherSources());
            }
        }
        List<FootprintSeries> sources = FootprintSeries.of(files, earlier, part);
        IdentityHashMap<FootprintSeries, SourceLinks> links = new IdentityHashMap<>();
        if (sources.size() > 1) {
            sources.forEach(source -> links.put(
                    source,
                    source.links(part, contextOf.apply(source.newest().file()).settings())));
        }
        List<Advice> each = new ArrayList<>();
        for (FootprintSeries source : sources) {
            List<SourceLinks> others = sources.stream()
                    .filter(other ->
                            !other.newest().file().equals(source.newest().file()))
                    .map(links::get)
                    .toList();
            AdviceContext context = contextOf.apply(source.newest().file());
            each.add(source.advise(part, context.settings(), context.otherSourcesWith(others)));
        }
        Prices.requireOneCurrency(each.stream().map(Advice::prices).toList());
        return Advice.merge(each);
    }

    private static Verdict verdict(AdvisedTable table, Examination examination) {
        Upkeep upkeep = table.upkeep();
        Verdict.Kind kind = switch (upkeep.kind()) {
            case MANAGED -> Verdict.Kind.MANAGED;
            case UNKNOWN -> Verdict.Kind.UNKNOWN;
            case IN_DOUBT -> examination.findings().isEmpty() ? Verdict.Kind.UNKNOWN : Verdict.Kind.ATTENTION;
            case OWN -> examination.findings().isEmpty() ? Verdict.Kind.HEALTHY : Verdict.Kind.ATTENTION;
        };
        return new Verdict(
                table.measured().row().id(),
                table.name().label(),
                table.name().workspace(),
                table.measured().place(),
                kind,
                upkeep.reason(),
                kind == Verdict.Kind.UNKNOWN ? List.of() : examination.unchecked(),
                table.settings().isSilenced());
    }
}
