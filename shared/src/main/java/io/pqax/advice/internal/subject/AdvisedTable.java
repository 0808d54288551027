package io.pqax.advice.internal.subject;

import io.pqax.advice.FindingSubject;
import io.pqax.format.Field;
import io.pqax.format.Row;
import io.pqax.format.fields.DeltaFields;
import io.pqax.format.fields.SourceFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.WriterFields;
import io.pqax.format.fields.labels.ItemKind;
import io.pqax.format.fields.labels.TableFormat;
import io.pqax.measure.MeasuredTable;
import io.pqax.measure.TierShares;
import io.pqax.measure.internal.Figures;
import io.pqax.measure.internal.NanMath;
import io.pqax.measure.internal.Upkeep;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the rules may ask about one table. A figure that is unknown is NaN, with which no comparison holds. */
public final class AdvisedTable extends Subject {
    private final MeasuredTable measured;
    private final Row facts;
    private final List<Row> writers;
    private final Upkeep upkeep;
    private final ItemKind itemKind;

    /** @param facts the table's row, with any maintenance facts that had to be worked out from its files */
    AdvisedTable(AdvisedSource source, MeasuredTable measured, Row facts, List<Row> writers) {
        super(source, nameOf(measured, source));
        this.measured = measured;
        this.facts = facts;
        this.writers = writers;
        this.upkeep = Upkeep.of(measured);
        this.itemKind = ItemKind.of(facts, measured.source());
    }

    private static FindingSubject nameOf(MeasuredTable table, AdvisedSource source) {
        Row row = table.row();
        return source.name(
                FindingSubject.Kind.TABLE,
                row.id(),
                table.place().sourceName(),
                table.label(),
                Links.address(row),
                row.get(TableFields.TABLE_ID));
    }

    public MeasuredTable measured() {
        return measured;
    }

    public Row facts() {
        return facts;
    }

    public List<Row> writers() {
        return writers;
    }

    public Upkeep upkeep() {
        return upkeep;
    }

    public ItemKind itemKind() {
        return itemKind;
    }

    public double total(Field<Long> field) {
        return NanMath.of(facts, field);
    }

    /** False also if the footprint does not say. */
    public boolean is(Field<Boolean> flag) {
        return facts.getOr(flag, false);
    }

    public String property(String key) {
        return Objects.requireNonNullElse(properties().get(key), "").strip();
    }

    public Map<String, String> properties() {
        return facts.getOr(TableFields.PROPERTIES, Map.of());
    }

    public boolean hasProperty(String key, String value) {
        return property(key).equalsIgnoreCase(value);
    }

    public boolean isDelta() {
        return TableFormat.DELTA.isFormatOf(facts);
    }

    public boolean isIceberg() {
        return TableFormat.ICEBERG.isFormatOf(facts);
    }

    public boolean hasLog() {
        return isDelta() || isIceberg();
    }

    public boolean areFilesKnown() {
        return upkeep.kind() != Upkeep.Kind.UNKNOWN && Upkeep.whyFilesAreUnknown(facts) == null;
    }

    /** Whether its bytes are billed to this source. Those of a shortcut or a shared table are not. */
    public boolean isStoredHere() {
        return !is(TableFields.IS_SHORTCUT) && itemKind != ItemKind.SHARE;
    }

    /** Whether our collector read it, and so left its {@code pqaz_} fields. */
    public boolean hasOwnFields() {
        return measured.row().get(TableFields.TARGET_FILE_SIZE) != null
                || measured.row().get(TableFields.RETENTION_CUTOFF) != null;
    }

    public double files() {
        return total(TableFields.FILE_COUNT);
    }

    public double liveSize() {
        return total(TableFields.FILE_SIZE);
    }

    public double liveRows() {
        return total(TableFields.ROW_COUNT) - NanMath.orElse(total(TableFields.DELETED_ROW_COUNT), 0);
    }

    public double rowGroups() {
        return files() == 0 ? 0 : Math.rint(total(TableFields.ROW_GROUP_COUNT) * footerScale());
    }

    /** The commits that a reader of a Delta table replays one by one. */
    public double commitsToReplay() {
        boolean hasCheckpoint =
                NanMath.isPresent(NanMath.member(facts, TableFields.DELTA, DeltaFields.CHECKPOINT_VERSION));
        return NanMath.orElse(
                NanMath.member(facts, TableFields.DELTA, DeltaFields.COMMITS_AFTER_CHECKPOINT),
                hasCheckpoint ? NanMath.ABSENT : total(TableFields.COMMIT_COUNT));
    }

    /** The share of its bytes that is V-Ordered, by the tags in its log or else by the footers read. */
    public double vOrderedShare() {
        double read = 0;
        double ordered = 0;
        for (Row writer : writers) {
            double bytes = NanMath.of(writer, WriterFields.FILE_SIZE);
            read += bytes;
            ordered += writer.getOr(WriterFields.IS_V_ORDERED, false) ? bytes : 0;
        }
        return NanMath.orElse(
                NanMath.ratio(total(TableFields.V_ORDERED_SIZE), liveSize()), NanMath.ratio(ordered, read));
    }

    /** What a total over the footers read is multiplied by to cover all files; NaN if none was read. */
    public double footerScale() {
        return files() == 0 ? 1 : NanMath.ratio(files(), total(TableFields.FOOTER_COUNT));
    }

    /** Words to put after a figure that comes from footers. */
    public String sampleNote() {
        return footerScale() > 1
                ? " Estimated from the footers of " + Figures.count(total(TableFields.FOOTER_COUNT)) + " of "
                        + Figures.count(files(), "file") + "."
                : "";
    }

    /** The tables of any known source that need files of this one, live or dead. */
    public List<FindingSubject> clones() {
        return Stream.concat(
                        facts.getOr(TableFields.NEEDED_BY, List.of()).stream()
                                .flatMap(id -> source().table(id).stream())
                                .map(Subject::name),
                        source().links().clonesOf(this).stream().map(source()::nameOf))
                .toList();
    }

    public DirectLakeUse directLake() {
        return new DirectLakeUse(this);
    }

    @Override
    public double storedSize() {
        return isStoredHere() ? total(TableFields.STORED_SIZE) : NanMath.ABSENT;
    }

    @Override
    public String path() {
        Row item = measured.source();
        String root = item == null ? "" : item.getOr(SourceFields.LOCATION, "");
        String location = facts.getOr(TableFields.LOCATION, "");
        return location.startsWith(root) && location.length() > root.length()
                ? location.substring(root.length()).replace('\\', '/').replaceFirst("^/", "")
                : "";
    }

    @Override
    public @Nullable String fabricId() {
        Row item = measured.source();
        return item == null ? null : item.get(SourceFields.ITEM_ID);
    }

    @Override
    public TierShares tiers() {
        return TierShares.of(measured.row());
    }
}
