package io.pqax.collect.internal.totals;

import io.pqax.collect.CollectOptions;
import io.pqax.collect.internal.work.FileUse;
import io.pqax.collect.internal.work.Fragment;
import io.pqax.collect.internal.work.Place;
import io.pqax.collect.internal.work.RowsCodec;
import io.pqax.collect.internal.work.Slice;
import io.pqax.collect.internal.work.SliceFooters;
import io.pqax.collect.internal.work.TableDraft;
import io.pqax.collect.internal.work.WorkPacker;
import io.pqax.format.Depth;
import io.pqax.format.PqaxTables;
import io.pqax.format.Row;
import io.pqax.format.Rows;
import io.pqax.format.TableSchema;
import io.pqax.format.Unknown;
import io.pqax.format.fields.FileFields;
import io.pqax.format.fields.IssueFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.TableFormat;
import io.pqax.internal.Workers;
import io.pqax.table.internal.Issue;
import io.pqax.table.internal.Snapshot;
import io.pqax.table.internal.parquet.Footer;
import io.pqax.table.internal.parquet.FooterDecoder;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.ListIterator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Completes a draft with its slices and their footers, one slice in memory at a time. */
public final class FragmentBuilder {
    private static final int DECODED_AT_A_TIME = 256 << 10;

    private final TableDraft draft;
    private final CollectOptions options;
    private final Details details;
    private final FileTotals files;
    private final FooterTotals footers;
    private final FooterDecoder decoder = new FooterDecoder();
    private final Consumer<byte[]> store;
    private long passingFailures;

    /** @param store takes each part of the fragment, in order */
    public FragmentBuilder(TableDraft draft, CollectOptions options, Consumer<byte[]> store) {
        this.draft = draft;
        this.options = options;
        this.store = store;
        this.details = new Details(options, store);
        this.files = new FileTotals(draft.rows());
        this.footers = new FooterTotals(draft, details);
    }

    /** The fragment of a table whose live files are unknown. */
    public static Fragment withoutFiles(Snapshot snapshot, CollectOptions options, WorkPacker work) {
        List<Place> parts = new ArrayList<>();
        TableDraft draft = new Drafter(snapshot, options, file -> null, 0).draft(null);
        Fragment.Facts facts =
                new FragmentBuilder(draft, options, part -> parts.add(work.add(part))).finish(FileUse.of(snapshot));
        return new Fragment(facts, parts, 0);
    }

    /** The footers are decoded ahead on another thread, if one is free. */
    public void add(Slice slice, SliceFooters read, Workers workers) {
        ListIterator<SliceFooters.Result> ahead = read.results().listIterator();
        ListIterator<SliceFooters.Result> behind = read.results().listIterator();
        workers.pipeline(ahead::hasNext, () -> decodeNext(ahead), decoded -> {
            for (Footer footer : decoded) {
                Row file = slice.files().row(slice.rowOf(behind.nextIndex()));
                Issue failure = behind.next().failure();
                if (footer != null) {
                    footers.add(file, footer);
                    footer.issues().forEach(issue -> report(issue, file));
                } else if (failure != null) {
                    report(failure, file);
                }
            }
        });
        files.add(slice.files());
        details.add(slice.files());
    }

    public Fragment.Facts finish(FileUse fileUse) {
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
        details.finish();
        store.accept(fileUse.encode());
        store.accept(RowsCodec.encode(draft.rows()));
        return facts(table, fileUse.hasOutsideFiles());
    }

    private List<@Nullable Footer> decodeNext(Iterator<SliceFooters.Result> results) {
        List<@Nullable Footer> decoded = new ArrayList<>();
        for (int bytes = 0; bytes < DECODED_AT_A_TIME && results.hasNext(); ) {
            byte[] footer = results.next().footer();
            decoded.add(footer == null ? null : decoder.decode(footer));
            bytes += footer == null ? 1 : footer.length;
        }
        return decoded;
    }

    private Fragment.Facts facts(Row table, boolean hasOutsideFiles) {
        Long outsideFiles = table.get(TableFields.RETAINED_OUTSIDE_FILE_COUNT);
        return new Fragment.Facts(
                TableFormat.of(table).orElseThrow(),
                draft.slices(),
                details.chunkCount(),
                table.getOr(TableFields.FOOTER_COUNT, 0L),
                draft.rows().rows(IssueFields.SCHEMA).size(),
                draft.slices() == 0 ? null : table.get(TableFields.TABLE_ID) + " " + draft.fingerprint(),
                hasOutsideFiles,
                outsideFiles == null ? null : outsideFiles > 0,
                outage());
    }

    /** A table counts as unread if a passing failure cost it its live files, or most of its footers. */
    private @Nullable String outage() {
        boolean isUnread = draft.slices() == 0 || passingFailures > footers.footerCount();
        return isUnread ? draft.issues().outage() : null;
    }

    private void report(Issue issue, Row file) {
        passingFailures += issue.isPassing() ? 1 : 0;
        draft.issues().add(new Issue(issue.code(), file.get(FileFields.PATH), issue.message(), issue.isPassing()));
    }
}
