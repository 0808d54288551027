package io.pqax.table.internal.folder;

import static io.pqax.format.Unknown.UNKNOWN;

import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.TableFormat;
import io.pqax.storage.Entry;
import io.pqax.table.Level;
import io.pqax.table.ReadOptions;
import io.pqax.table.internal.Issue;
import io.pqax.table.internal.Snapshot;
import io.pqax.table.internal.TableScan;
import io.pqax.table.internal.parquet.FooterException;
import io.pqax.table.internal.parquet.SchemaMerge;
import io.pqax.table.internal.vortex.VortexFooter;
import io.pqax.table.internal.vortex.VortexReader;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;

/** A folder of Vortex files, plain or partitioned in Hive's way. Its snapshot comes with the totals of its footers. */
public final class VortexFolder {

    private final TableScan scan;
    private final Snapshot snapshot = new Snapshot(TableFormat.VORTEX);
    private final DataFolder folder;
    private final VortexReader reader;

    private VortexFolder(TableScan scan) {
        this.scan = scan;
        this.folder = new DataFolder(scan, TableFormat.VORTEX, file -> isDataFile(file.name()), file -> true);
        this.reader = new VortexReader(scan.store(), scan.cache());
    }

    public static boolean isDataFile(String name) {
        return DataFolder.isVisible(name) && name.toLowerCase(Locale.ROOT).endsWith(".vortex");
    }

    public static Snapshot read(TableScan scan) {
        VortexFolder table = new VortexFolder(scan);
        table.snapshot.setColumns(Snapshot.Columns.DECLARED);
        table.snapshot.table().set(TableFields.COLLECTED_LEVEL, 1).set(TableFields.FOOTER_COUNT, 0);
        if (scan.options().level() == Level.METADATA) {
            table.readNewestSchema();
        } else {
            table.readFooters();
        }
        return table.snapshot;
    }

    private void readNewestSchema() {
        VortexFooter newest = folder.readNewest(reader::read, snapshot.issues()::add);
        if (newest != null) {
            SchemaMerge.addColumnLists(snapshot.rows(), List.of(newest.columns()), snapshot.issues()::add);
        }
        folder.addFiles(snapshot, index -> UNKNOWN);
    }

    private void readFooters() {
        List<Entry> files = folder.oldestFirst();
        List<Integer> sample = sample(scan.options(), files.size());
        long[] rowCounts = new long[files.size()];
        Arrays.fill(rowCounts, UNKNOWN);
        Issue[] failures = new Issue[files.size()];
        VortexTotals totals = new VortexTotals();
        scan.workers().forEach(sample.size(), step -> {
            int index = sample.get(step);
            if (!scan.mayOpen(files.get(index))) {
                return;
            }
            try {
                VortexFooter footer = reader.read(files.get(index));
                rowCounts[index] = footer.rowCount();
                totals.add(index, footer);
            } catch (FooterException failure) {
                failures[index] = failure.toIssue(files.get(index).path());
            }
        });
        Arrays.stream(failures).filter(Objects::nonNull).forEach(snapshot.issues()::add);
        SchemaMerge.addColumnLists(snapshot.rows(), totals.schemasNewestFirst(), snapshot.issues()::add);
        if (totals.footerCount() > 0 || files.isEmpty()) {
            totals.writeTo(snapshot);
        }
        folder.addFiles(snapshot, index -> rowCounts[index]);
    }

    /** Positions among the files, always with the newest. */
    private static List<Integer> sample(ReadOptions options, int fileCount) {
        return options.maxFooters() == 1 && fileCount > 0
                ? List.of(fileCount - 1)
                : options.sample(IntStream.range(0, fileCount).boxed().toList());
    }
}
