package io.pqax.advice.internal.subject;

import io.pqax.advice.Sku;
import io.pqax.measure.MeasuredColumn;
import io.pqax.measure.internal.Upkeep;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is known of the semantic models that read a table, from the footprint and from the settings. */
public record DirectLakeUse(AdvisedTable table) {
    /** Long enough for an outage of Fabric's API, and not for a grant that was withdrawn. */
    private static final int DAYS_TRUSTED = 7;

    /** The models that are known to read it. */
    public List<AdvisedModel> readers() {
        return bindings().readersOf(table);
    }

    /** Those, and the models that read its item without saying which tables. */
    public List<AdvisedModel> possibleReaders() {
        return Stream.concat(readers().stream(), bindings().possibleReadersOf(table).stream())
                .distinct()
                .toList();
    }

    /** Whether a model reads it, or the settings say so. */
    public boolean isCertain() {
        return !readers().isEmpty() || Boolean.TRUE.equals(table.settings().servesDirectLake());
    }

    /** Where nothing tells which tables serve Direct Lake, a SKU in the settings asks to check all the user's own. */
    public boolean isPossible() {
        if (!table.hasLog()) {
            return false;
        }
        if (isCertain() || table.settings().servesDirectLake() != null) {
            return isCertain();
        }
        return !possibleReaders().isEmpty()
                || (table.source().configuredSku() != null
                        && servedNoModelAt() == null
                        && table.upkeep().kind() != Upkeep.Kind.MANAGED);
    }

    /** When Fabric showed that no model reads it, if that was tonight or lately. */
    public @Nullable Long servedNoModelAt() {
        Long now = table.source().collectedAt();
        if (!possibleReaders().isEmpty()) {
            return null;
        }
        if (table.source().hasAllModels()) {
            return Objects.requireNonNullElse(now, 0L);
        }
        Long earlier = table.servedNoModelAt();
        return earlier != null && now != null && Days.between(earlier, now) <= DAYS_TRUSTED ? earlier : null;
    }

    /** The smallest capacity that it is read on; null if no guardrail can be checked. */
    public @Nullable Sku sku() {
        if (!isPossible()) {
            return null;
        }
        return possibleReaders().isEmpty()
                ? table.source().sku()
                : possibleReaders().stream()
                        .map(AdvisedModel::sku)
                        .filter(Objects::nonNull)
                        .min(Comparator.comparingLong(Sku::maxRows))
                        .orElse(null);
    }

    /** Whether some reader runs on a capacity that is unknown, and so may be smaller than {@link #sku}. */
    public boolean hasReaderOfUnknownSku() {
        return possibleReaders().stream().anyMatch(model -> model.sku() == null);
    }

    /** Whether every model that may read it says which columns it reads. */
    public boolean areColumnsKnown() {
        return bindings().areColumnsKnown(table);
    }

    public boolean reads(MeasuredColumn column) {
        return bindings().isRead(column);
    }

    private ModelBindings bindings() {
        return table.source().bindings();
    }
}
