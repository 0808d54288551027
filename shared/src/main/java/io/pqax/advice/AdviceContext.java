package io.pqax.advice;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What the advice for a footprint is given, apart from its history.
 *
 * @param otherSources what is already known of copies, clones and models elsewhere
 */
public record AdviceContext(AdviceSettings settings, List<SourceLinks> otherSources) {
    public static AdviceContext of(AdviceSettings settings) {
        return new AdviceContext(settings, List.of());
    }

    /** The links of further sources, with the known ones that they do not repeat. A known clone is never dropped. */
    public List<SourceLinks> otherSourcesWith(List<SourceLinks> given) {
        List<SourceLinks> all = new ArrayList<>(given);
        for (SourceLinks known : otherSources) {
            List<SourceLinks> again = given.stream()
                    .filter(links -> links.scope().equals(known.scope()))
                    .toList();
            Set<SourceLinks.LinkedTable> repeated =
                    again.stream().flatMap(links -> links.tables().stream()).collect(Collectors.toSet());
            all.add(new SourceLinks(
                    known.scope(),
                    known.tables().stream()
                            .filter(table -> !repeated.contains(table))
                            .toList(),
                    again.isEmpty() ? known.models() : List.of()));
        }
        return all;
    }
}
