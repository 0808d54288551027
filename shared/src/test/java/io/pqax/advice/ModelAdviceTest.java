package io.pqax.advice;

import static io.pqax.advice.TestLake.GIB;
import static io.pqax.advice.TestLake.MIB;
import static io.pqax.advice.TestLake.files;
import static io.pqax.advice.TestLake.named;
import static io.pqax.advice.TestLake.of;
import static io.pqax.advice.TestLake.only;
import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.format.Row;
import io.pqax.format.fields.ColumnBindingFields;
import io.pqax.format.fields.ModelBindingFields;
import io.pqax.format.fields.SourceFields;
import io.pqax.format.fields.TableBindingFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.own.NoteFields;
import io.pqax.format.fields.own.WorkspaceFields;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Advice from the semantic models and capacities that a footprint records. */
class ModelAdviceTest {
    private final Path folder;
    private TestLake lake;

    ModelAdviceTest(@TempDir Path folder) {
        this.folder = folder;
        lake = new TestLake(folder);
    }

    private Row workspace(String sku) {
        return lake.summary
                .add(WorkspaceFields.SCHEMA)
                .set(WorkspaceFields.WORKSPACE_ID, "w")
                .set(WorkspaceFields.NAME, "Retail")
                .set(WorkspaceFields.SKU, sku)
                .set(WorkspaceFields.HAS_ALL_MODELS, true);
    }

    private Row model(String name, String sku, long tableCount) {
        return lake.summary
                .add(ModelBindingFields.SCHEMA)
                .set(ModelBindingFields.MODEL_NAME, name)
                .set(ModelBindingFields.MODEL_ID, name)
                .set(ModelBindingFields.SKU, sku)
                .set(ModelBindingFields.TABLE_COUNT, tableCount);
    }

    private void bind(Row model, Row table, Row... columns) {
        Row binding = lake.summary
                .add(TableBindingFields.SCHEMA)
                .set(TableBindingFields.MODEL_BINDING, model.id())
                .set(TableBindingFields.MODEL_TABLE, "T" + table.id())
                .set(TableBindingFields.TABLE, table.id());
        for (Row column : columns) {
            lake.summary
                    .add(ColumnBindingFields.SCHEMA)
                    .set(ColumnBindingFields.TABLE_BINDING, binding.id())
                    .set(ColumnBindingFields.MODEL_COLUMN, "C" + column.id())
                    .set(ColumnBindingFields.COLUMN, column.id());
        }
    }

    private Row manyFiles(String name) {
        return lake.delta(name, files(1200, MIB));
    }

    @Test
    void guardrailsAreThoseOfTheSmallestCapacityOfTheModelsThatReadATable() {
        workspace("F64");
        Row table = manyFiles("fires").set(TableFields.V_ORDERED_SIZE, 0);
        bind(model("Large", "F128", 1), table);
        bind(model("Small", "F2", 1), table);
        manyFiles("unread").set(TableFields.V_ORDERED_SIZE, 0);
        Advice advice = lake.advise();
        assertThat(only(Rule.GUARDRAIL_FILES, advice).evidence()).contains("that F2 allows");
        only(Rule.V_ORDER, advice);
        assertThat(of(Rule.GUARDRAIL_FILES, lake.advise("{'sku': 'F64'}"))).isEmpty();
        assertThat(advice.models().get(1).tables())
                .containsExactly(new ModelLoad.TableLoad(table.id(), 1200L, 1200L, 2_400_000_000L));
    }

    @Test
    void aWarehouseTableThatAModelReadsHasItsGuardrailsCheckedWithoutSql() {
        lake.source.set(SourceFields.KIND, "OneLake warehouse");
        bind(model("Sales", "F2", 1), manyFiles("fires"));
        Finding finding = only(Rule.GUARDRAIL_FILES, lake.advise());
        assertThat(finding.sql()).isEmpty();
        assertThat(finding.remedy().whyNoSql()).contains("warehouse");
    }

    @Test
    void aModelsSizeIsSummedOverSourcesAndReportedWhereMostOfItLies() {
        bind(model("fires", "F8", 2), lake.delta("facts", files(7, GIB)));
        TestLake larger = lake;
        assertThat(larger.advise().findings()).isEmpty();
        assertThat(larger.advise().models().get(0).isAtLeast()).isTrue();

        lake = new TestLake(folder);
        bind(model("fires", "F8", 2), lake.delta("dimensions", files(4, GIB)));
        Finding finding = only(Rule.GUARDRAIL_MODEL_SIZE, larger.advise("{}", AdviceMemory.NONE, 0, lake.links()));
        assertThat(finding.severity()).isEqualTo(Severity.CRITICAL);
        assertThat(finding.evidence()).contains("hold 11.0 GB", "10.0 GB that F8 allows");
        assertThat(lake.advise("{}", AdviceMemory.NONE, 0, larger.links()).findings())
                .isEmpty();
        assertThat(larger.advise("{'sku': 'F64'}", AdviceMemory.NONE, 0, lake.links())
                        .findings())
                .isEmpty();
    }

    @Test
    void columnsThatNoModelReadsAreReportedUnlessAModelIsOnlyPartlyKnown() {
        Row table = lake.delta("fires", files(4, GIB));
        bind(model("One", "F64", 1), table, lake.column(table, "key", GIB));
        bind(model("Two", "F64", 1), table, lake.column(table, "amount", GIB));
        lake.column(table, "payload", 2 * GIB);
        lake.column(lake.delta("noModel", files(4, GIB)), "payload", 4 * GIB);
        Finding finding = only(Rule.UNUSED_COLUMNS, lake.advise());
        assertThat(finding.evidence()).contains("reads: payload.", "\"One\", \"Two\"");
        assertThat(finding.gain()).isEqualTo(new Gain(2 * GIB, Gain.Unit.BYTES, true));
        assertThat(finding.sql()).isEmpty();
        assertThat(lake.advise("{'thresholds': {'unusedColumnSize': '3 GiB'}}").findings())
                .isEmpty();

        model("Unseen", "F64", 0).set(ModelBindingFields.PARTLY_KNOWN_SOURCES, List.of(lake.source.id()));
        assertThat(lake.advise().findings()).isEmpty();
        assertThat(lake.advise().verdicts().get(0).unchecked()).contains(Rule.UNUSED_COLUMNS);
    }

    @Test
    void aVacuumNamesTheModelsToReframe() {
        bind(model("Bound", "F64", 1), lake.neglected("fires"));
        model("Related", "F64", 0).set(ModelBindingFields.PARTLY_KNOWN_SOURCES, List.of(lake.source.id()));
        Finding finding = only(Rule.RECLAIMABLE_BYTES, lake.advise());
        assertThat(finding.cautions().get(0)).contains("\"Bound\", \"Related\"");
        assertThat(finding.sql()).isNotEmpty();
    }

    @Test
    void anOutageOfTheApiRaisesNoFindingOnATableThatNoModelReadLately() {
        String settings = "{\"sku\": \"F2\"}";
        TestLake.FileGroup tooManyRows = new TestLake.FileGroup(1, 11, GIB, 30_000_000, 0);
        workspace("F2");
        lake.delta("unread", tooManyRows);
        AdviceMemory known = lake.advise(settings, AdviceMemory.NONE, 0).memory();

        lake = new TestLake(folder);
        lake.delta("unread", tooManyRows);
        lake.summary.add(NoteFields.SCHEMA).set(NoteFields.CODE, "Refused");
        Advice refused = lake.advise(settings, known, 1);

        assertThat(refused.findings()).isEmpty();
        assertThat(lake.advise(settings, refused.memory(), 7).findings()).isEmpty();
        assertThat(named(lake.advise(settings, refused.memory(), 8).findings()))
                .containsExactly("unread guardrail-rows");
    }

    @Test
    void whatNeededTheModelsStaysOpenWithoutThemAndIsResolvedOnceTheyAreKnownToBeGone() {
        workspace("F2");
        bind(model("Sales", "F2", 1), lake.delta("fires", new TestLake.FileGroup(1, 11, GIB, 30_000_000, 0)));
        Advice first = lake.advise();
        assertThat(named(first.findings())).containsExactly("Sales guardrail-model-size", "fires guardrail-rows");

        lake = new TestLake(folder);
        Row table = lake.delta("fires", new TestLake.FileGroup(1, 11, GIB, 30_000_000, 0));
        lake.summary.add(NoteFields.SCHEMA).set(NoteFields.CODE, "Refused");
        Advice refused = lake.advise("{}", first.memory(), 1);
        assertThat(refused.resolved()).isEmpty();
        assertThat(named(refused.findings())).isEqualTo(named(first.findings()));

        bind(model("Another", "F256", 1), table);
        assertThat(lake.advise("{}", first.memory(), 1).resolved()).isEmpty();
        workspace("F2");
        assertThat(lake.advise("{}", first.memory(), 1).resolved()).hasSize(2);
    }
}
