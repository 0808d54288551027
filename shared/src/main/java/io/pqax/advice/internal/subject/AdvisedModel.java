package io.pqax.advice.internal.subject;

import io.pqax.advice.FindingSubject;
import io.pqax.advice.ModelLoad;
import io.pqax.advice.Sku;
import io.pqax.advice.SourceLinks;
import io.pqax.format.Row;
import io.pqax.format.fields.ModelBindingFields;
import io.pqax.measure.TierShares;
import io.pqax.measure.internal.NanMath;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A semantic model that reads tables of the footprint. */
public final class AdvisedModel extends Subject {
    private final Row row;
    private final List<AdvisedTable> tables;
    private final SourceLinks.LinkedModel here;

    AdvisedModel(AdvisedSource source, Row row, List<AdvisedTable> tables, SourceLinks.LinkedModel here) {
        super(source, nameOf(row, source));
        this.row = row;
        this.tables = tables;
        this.here = here;
    }

    private static FindingSubject nameOf(Row model, AdvisedSource source) {
        String workspace = model.getOr(ModelBindingFields.SERVER_NAME, source.workspace());
        String name = model.getOr(ModelBindingFields.MODEL_NAME, "");
        return new FindingSubject(
                FindingSubject.Kind.MODEL,
                null,
                name,
                null,
                workspace,
                source.teams().teamOf(workspace, name, ""),
                null,
                null);
    }

    /** The setting wins. A model that is known only from files is taken to run where its tables are. */
    public @Nullable Sku sku() {
        boolean isFromFiles = row.get(ModelBindingFields.MODEL_ID) == null;
        Sku fallback = isFromFiles ? source().sku() : null;
        return Optional.ofNullable(source().configuredSku())
                .or(() -> Sku.find(row.get(ModelBindingFields.SKU)))
                .orElse(fallback);
    }

    /** The live bytes of its tables in all known sources. */
    public long size() {
        return here.size()
                + elsewhere().mapToLong(SourceLinks.LinkedModel::size).sum();
    }

    /** Whether it may read tables that no known source has measured. */
    public boolean mayReadMore() {
        long measured = here.tableCount()
                + elsewhere().mapToLong(SourceLinks.LinkedModel::tableCount).sum();
        return measured < row.getOr(ModelBindingFields.TABLE_COUNT, Long.MAX_VALUE);
    }

    /** Whether no other source holds more of it, so that a finding about the whole model belongs here. */
    public boolean isMostlyHere() {
        return elsewhere().allMatch(other -> other.size() <= here.size());
    }

    public List<AdvisedTable> tables() {
        return tables;
    }

    public ModelLoad load() {
        List<ModelLoad.TableLoad> loads = tables.stream()
                .map(table -> new ModelLoad.TableLoad(
                        table.facts().id(),
                        NanMath.integer(table.files()),
                        NanMath.integer(table.rowGroups()),
                        NanMath.integer(table.liveRows())))
                .toList();
        return new ModelLoad(
                row.id(),
                name().label(),
                row.get(ModelBindingFields.SERVER_NAME),
                name().team(),
                sku(),
                size(),
                mayReadMore(),
                loads);
    }

    /** The ids of the items of which it may read more than its bindings show. */
    List<Long> partlyKnownItems() {
        return row.getOr(ModelBindingFields.PARTLY_KNOWN_SOURCES, List.of());
    }

    @Override
    public double storedSize() {
        return NanMath.ABSENT;
    }

    @Override
    public String path() {
        return "";
    }

    @Override
    public @Nullable String fabricId() {
        return row.get(ModelBindingFields.MODEL_ID);
    }

    @Override
    public TierShares tiers() {
        return TierShares.ALL_HOT;
    }

    private Stream<SourceLinks.LinkedModel> elsewhere() {
        return source().links().modelElsewhere(here.key()).stream();
    }
}
