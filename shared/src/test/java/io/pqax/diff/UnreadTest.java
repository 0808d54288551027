package io.pqax.diff;

import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.format.CollectionInfo;
import io.pqax.format.Row;
import io.pqax.format.RowSet;
import io.pqax.format.fields.IssueFields;
import io.pqax.format.fields.SourceFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.measure.CollectionMeasureFields;
import io.pqax.measure.Measures;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class UnreadTest {
    private static final CollectionInfo COLLECTION =
            new CollectionInfo(null, null, null, null, 0L, 0L, 2L, null, null, null, null);

    private final RowSet older = new RowSet();
    private final RowSet newer = new RowSet();

    private static Row table(RowSet night, String item, String folder) {
        String location = "abfss://ws@onelake/" + item + ".Lakehouse";
        Row source = night.add(SourceFields.SCHEMA)
                .set(SourceFields.KIND, "OneLake lakehouse")
                .set(SourceFields.NAME, item)
                .set(SourceFields.LOCATION, location);
        return night.add(TableFields.SCHEMA)
                .set(TableFields.SOURCE, source.id())
                .set(TableFields.NAME, folder.replace('/', '.'))
                .set(TableFields.LOCATION, location + "/Tables/" + folder);
    }

    private static void read(RowSet night, String item, String folder, long size) {
        table(night, item, folder).set(TableFields.TABLE_ID, item + folder).set(TableFields.FILE_SIZE, size);
    }

    private static Row issue(RowSet night, IssueCode code, @Nullable String path) {
        return night.add(IssueFields.SCHEMA).set(IssueFields.CODE, code.label()).set(IssueFields.PATH, path);
    }

    private Comparison compare() {
        return Comparison.of(Measures.ofSummary(older, COLLECTION), Measures.ofSummary(newer, COLLECTION));
    }

    private List<String> unread() {
        return compare().unread().stream()
                .map(each -> each.table().label() + " in " + each.unreadIn())
                .toList();
    }

    @Test
    void oneItemDeniedYesterdayAndAnotherTodayIsNoChangeWhileARealRemovalShows() {
        read(older, "B", "b", 100);
        read(older, "C", "gone", 7);
        read(older, "C", "grown", 10);
        issue(older, IssueCode.ACCESS_DENIED, "A/Tables/");
        read(newer, "A", "a", 1000);
        read(newer, "C", "grown", 30);
        issue(newer, IssueCode.ACCESS_DENIED, "B/Tables/");

        assertThat(compare().counts()).isEqualTo(new Comparison.Counts(0, 1, 1, 1));
        assertThat(compare().delta(CollectionMeasureFields.FOOTPRINT)).isEqualTo(13.0);
        assertThat(unread()).containsExactly("a in older", "b in newer");
    }

    @Test
    void aDeniedSchemaHidesOnlyItsOwnTables() {
        read(older, "A", "hr/pay", 1);
        read(older, "A", "hr2/pay", 2);
        read(older, "AB", "hr/pay", 4);
        issue(newer, IssueCode.FOLDER_NOT_LISTED, "A/Tables/hr/");

        assertThat(unread()).containsExactly("hr.pay in newer");
        assertThat(compare().counts().removed()).isEqualTo(2);
    }

    @Test
    void aFolderOfAnotherFormatHidesNothingButIssuesThatWereNotKeptHideAll() {
        read(older, "A", "t", 1);
        issue(newer, IssueCode.FORMAT_UNKNOWN, "A/Tables/");
        assertThat(compare().counts().removed()).isEqualTo(1);

        issue(newer, IssueCode.ISSUES_TRUNCATED, null);
        assertThat(compare().counts().removed()).isZero();
    }

    @Test
    void aTableWithAMaskedNameIsRecognisedAlthoughItsMaskIsUnknown() {
        read(older, "A", "tenant=#1a2b/t", 5);
        long id = table(newer, "A", "tenant=#0/t").id();
        issue(newer, IssueCode.ACCESS_DENIED, null).set(IssueFields.TABLE, id);

        assertThat(compare().counts()).isEqualTo(new Comparison.Counts(0, 0, 0, 0));
        assertThat(unread()).containsExactly("tenant=#1a2b.t in newer");
    }

    @Test
    void aTableThatWasFoundButNotReadIsNeitherChangedNorCounted() {
        read(older, "A", "t", 500);
        long id = table(newer, "A", "t").set(TableFields.METADATA_SIZE, 3).id();
        issue(newer, IssueCode.TABLE_NOT_READ, null).set(IssueFields.TABLE, id);
        read(older, "A", "same", 9);
        read(newer, "A", "same", 9);

        assertThat(compare().counts()).isEqualTo(new Comparison.Counts(0, 0, 1, 0));
        assertThat(compare().delta(CollectionMeasureFields.FOOTPRINT)).isEqualTo(0.0);
        assertThat(unread()).containsExactly("t in newer");
    }
}
