package io.pqax.collect.internal.totals;

import io.pqax.collect.CollectOptions;
import io.pqax.collect.internal.work.Fragment;
import io.pqax.collect.internal.work.Slice;
import io.pqax.collect.internal.work.SliceFooters;
import io.pqax.collect.internal.work.TableDraft;
import io.pqax.collect.internal.work.WorkFiles;
import io.pqax.format.Depth;
import io.pqax.format.PqaxTables;
import io.pqax.format.Row;
import io.pqax.format.Rows;
import io.pqax.format.TableSchema;
import io.pqax.format.Unknown;
import io.pqax.format.fields.FileFields;
import io.pqax.format.fields.IssueFields;
import io.pqax.format.fields.TableFields;
import io.pqax.table.internal.Issue;
import io.pqax.table.internal.Snapshot;
import io.pqax.table.internal.parquet.Footer;
import io.pqax.table.internal.parquet.FooterDecoder;

/** Completes a draft with its slices and their footers, one slice in memory at a time. */
public final class FragmentBuilder {
    private final TableDraft draft;
    private final CollectOptions options;
    private final Details details;
    private final FileTotals files;
    private final FooterTotals footers;
    private final FooterDecoder decoder = new FooterDecoder();

    public FragmentBuilder(TableDraft draft, CollectOptions options, WorkFiles work) {
        this.draft = draft;
        this.options = options;
        // A draft and its footers fix every piece, so a repeat of this step writes the same bytes.
        this.details = new Details(options, (piece, number) -> work.putPiece(draft.attempt(), number, piece));
        this.files = new FileTotals(draft.rows());
        this.footers = new FooterTotals(draft, details);
    }

    public void add(Slice slice, SliceFooters read) {
        for (int index = 0; index < read.results().size(); index++) {
            SliceFooters.Result result = read.results().get(index);
            Row file = slice.files().row(slice.rowOf(index));
            if (result.footer() != null) {
                Footer footer = decoder.decode(result.footer());
                footers.add(file, footer);
                footer.issues().forEach(issue -> report(issue, file));
            } else if (result.failure() != null) {
                report(result.failure(), file);
            }
        }
        files.add(slice.files());
        details.add(slice.files());
    }

    public Fragment finish() {
        Row table = draft.table();
        boolean areFilesKnown = draft.slices() > 0;
        Depth depth = areFilesKnown ? Depth.FILES : Depth.SUMMARY;
        if (areFilesKnown) {
            files.finish(table);
        }
        int level = options.read().level().number();
        if (areFilesKnown && level > 1 && (footers.footerCount() > 0 || files.fileCount() == 0)) {
            footers.finish();
            table.set(TableFields.COLLECTED_LEVEL, level);
            depth = Depth.COLUMN_CHUNKS;
        } else if (areFilesKnown || table.get(TableFields.METADATA_FILE_COUNT) != null) {
            // The reader of a format without Parquet footers has set its own.
            table.set(TableFields.COLLECTED_LEVEL, Unknown.orElse(table.getLong(TableFields.COLLECTED_LEVEL), 1))
                    .set(TableFields.FOOTER_COUNT, Unknown.orElse(table.getLong(TableFields.FOOTER_COUNT), 0));
        }
        table.set(TableFields.DETAIL_DEPTH, depth.atMost(options.depth()).label());
        draft.issues().appendTo(draft.rows().rows(IssueFields.SCHEMA), Snapshot.TABLE_ID);
        for (TableSchema detail : PqaxTables.DETAIL_TABLES) {
            details.add(draft.rows().rows(detail));
            draft.rows().put(new Rows(detail));
        }
        return Fragment.of(draft, details.finish(), details.chunkCount());
    }

    private void report(Issue issue, Row file) {
        draft.issues().add(new Issue(issue.code(), file.get(FileFields.PATH), issue.message()));
    }
}
