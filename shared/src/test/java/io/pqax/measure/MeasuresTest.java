package io.pqax.measure;

import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.format.CollectionInfo;
import io.pqax.format.FieldType;
import io.pqax.format.Row;
import io.pqax.format.RowSet;
import io.pqax.format.fields.Distribution;
import io.pqax.format.fields.TableFields;
import org.junit.jupiter.api.Test;

class MeasuresTest {
    private final RowSet summary = new RowSet();
    private final Row table = summary.add(TableFields.SCHEMA).set(TableFields.NAME, "t");

    private Row measure() {
        CollectionInfo collection = new CollectionInfo(null, null, null, null, null, null, 2L, null, null, null, null);
        return Measures.ofSummary(summary, collection).tables().get(0).measures();
    }

    @Test
    void theListingCapsWhatTheLogCallsNonLive() {
        table.set(TableFields.FILE_SIZE, 1000)
                .set(TableFields.ROW_COUNT, 10)
                .set(TableFields.DELETED_ROW_COUNT, 1)
                .set(TableFields.FOOTER_SIZE, 50)
                .set(TableFields.NON_LIVE_FILE_SIZE, 700)
                .set(TableFields.UNREFERENCED_FILE_SIZE, 300);
        Row measures = measure();
        assertThat(measures.get(TableMeasureFields.LIVE)).isEqualTo(850);
        assertThat(measures.get(TableMeasureFields.NON_LIVE)).isEqualTo(300);
        assertThat(measures.get(TableMeasureFields.WASTE)).isEqualTo(400);
        assertThat(measures.get(TableMeasureFields.TOTAL)).isEqualTo(1300);
    }

    @Test
    void unknownAndNegativeTotalsGiveNoMeasure() {
        table.set(TableFields.FILE_SIZE, -1);
        Row measures = measure();
        assertThat(TableMeasureFields.SCHEMA.fields())
                .filteredOn(field -> field.type() == FieldType.NUMBER)
                .isNotEmpty()
                .allMatch(field -> measures.get(field) == null);
    }

    @Test
    void withoutFilesTheShareOfSmallOnesIsALowerBound() {
        table.set(TableFields.FILE_SIZES, Distribution.of(new long[] {1, 1, 1, 9 << 20, 200 << 20, 200 << 20, 200 << 20
        }));
        Row measures = measure();
        assertThat(measures.get(TableMeasureFields.SMALL_FILE_COUNT)).isNull();
        assertThat(measures.get(TableMeasureFields.SMALL_FILE_SHARE)).isEqualTo(0.5);
        assertThat(measures.get(TableMeasureFields.TINY_FILE_SHARE)).isEqualTo(0.25);
    }
}
