package io.pqax.advice.internal.history;

import io.pqax.advice.FindingSubject;
import io.pqax.advice.internal.subject.AdvisedSource;
import io.pqax.advice.internal.subject.AdvisedTable;
import io.pqax.advice.internal.subject.Subject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds each of tonight's tables, folders and models among those remembered, and gives it a key that stays. */
final class SubjectPairing {
    private final Map<Subject, Remembered> pairs = new HashMap<>();
    private final Map<String, Remembered> unpaired = new LinkedHashMap<>();
    private final Set<String> keys = new HashSet<>();
    private final AdvisedSource source;

    /** The same id in the same place is the surest sign. The id alone shows a rename, the place alone a table made anew. */
    SubjectPairing(AdvisedSource source, List<Remembered> remembered) {
        this.source = source;
        remembered.forEach(earlier -> unpaired.put(earlier.key(), earlier));
        keys.addAll(unpaired.keySet());
        List<Subject> subjects = source.subjects();
        pair(subjects, signs -> Arrays.asList(signs.kind, signs.fabricId, signs.label, signs.tableUuid));
        pair(subjects, signs -> Arrays.asList(signs.kind, signs.item, signs.label, signs.tableUuid));
        pair(subjects, signs -> Arrays.asList(signs.kind, signs.label, signs.tableUuid));
        pair(subjects, signs -> Arrays.asList(signs.kind, signs.tableUuid));
        pair(
                subjects,
                signs -> Arrays.asList(
                        signs.kind, signs.fabricId, signs.kind == FindingSubject.Kind.MODEL ? "" : signs.label));
        pair(subjects, signs -> Arrays.asList(signs.kind, Objects.requireNonNullElse(signs.item, ""), signs.label));
    }

    @Nullable
    Remembered earlier(Subject subject) {
        return pairs.get(subject);
    }

    /** Those that tonight's footprint does not have. */
    Collection<Remembered> missing() {
        return unpaired.values();
    }

    /** A new key depends only on the footprint, so that advice with and without a history gives the same ids. */
    String key(Subject subject) {
        Remembered earlier = pairs.get(subject);
        if (earlier != null) {
            return earlier.key();
        }
        FindingSubject name = subject.name();
        boolean isKnownById =
                subject instanceof AdvisedTable table && !source.links().needsPlaceForIdentity(table);
        List<@Nullable Object> parts =
                new ArrayList<>(Arrays.asList(source.links().scope(), name.kind(), name.tableUuid()));
        if (!isKnownById) {
            parts.addAll(Arrays.asList(subject.fabricId() == null ? name.source() : subject.fabricId(), name.label()));
        }
        while (!keys.add(FindingIds.hash(parts))) {
            parts.add(name.fullName());
        }
        return FindingIds.hash(parts);
    }

    /** Pairs those whose signs are equal and all known. Several with the same signs are paired in their order. */
    private void pair(List<Subject> subjects, Function<Signs, List<?>> sign) {
        Map<List<?>, List<Remembered>> bySign =
                unpaired.values().stream().collect(Collectors.groupingBy(earlier -> sign.apply(Signs.of(earlier))));
        for (Subject subject : subjects) {
            List<?> signs = sign.apply(Signs.of(subject));
            List<Remembered> equal = bySign.getOrDefault(signs, List.of());
            if (!pairs.containsKey(subject) && !signs.contains(null) && !equal.isEmpty()) {
                Remembered earlier = equal.remove(0);
                pairs.put(subject, earlier);
                unpaired.remove(earlier.key());
            }
        }
    }

    private record Signs(
            FindingSubject.Kind kind,
            @Nullable String item,
            @Nullable String fabricId,
            String label,
            @Nullable String tableUuid) {
        static Signs of(Remembered earlier) {
            return new Signs(earlier.kind(), earlier.item(), earlier.fabricId(), earlier.label(), earlier.tableUuid());
        }

        static Signs of(Subject subject) {
            FindingSubject name = subject.name();
            return new Signs(name.kind(), name.source(), subject.fabricId(), name.label(), name.tableUuid());
        }
    }
}
