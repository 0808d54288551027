package io.pqax.functions.footprints;

import io.pqax.format.FootprintException;
import io.pqax.format.FootprintReader;
import io.pqax.functions.TempFile;
import io.pqax.report.Report;
import io.pqax.storage.Entry;
import io.pqax.storage.WritableStore;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Stores a footprint's HTML report beside it. */
final class ReportPage {
    private static final int EARLIER_FOOTPRINTS = 14;

    /** All are on the instance's 0.8 GB of disk at once. */
    private static final long EARLIER_BYTES = 128L << 20;

    private ReportPage() {}

    static void write(Landed landed) {
        WritableStore store = landed.catalog().store();
        List<TempFile> copies = new ArrayList<>();
        try (TempFile page = TempFile.named("report.html")) {
            for (String file : filesToShow(landed)) {
                copies.add(TempFile.copyOf(store, file));
            }
            Report.of(
                            withThoseBefore(copies.get(0).path(), copies),
                            landed.catalog().adviceSettings())
                    .write(page.path());
            store.delete(landed.reportFile());
            store.uploadIfAbsent(landed.reportFile(), page.path());
        } finally {
            copies.forEach(TempFile::close);
        }
    }

    /** The footprint itself, then the earlier ones that are still there and fit. */
    private static List<String> filesToShow(Landed landed) {
        Map<String, Long> sizes = landed.catalog().store().children("").stream()
                .filter(Entry::isFile)
                .collect(Collectors.toMap(Entry::name, Entry::size));
        List<String> files = new ArrayList<>(List.of(landed.file()));
        long bytes = 0;
        for (Landed earlier : landed.earlier()) {
            Long size = sizes.get(earlier.file());
            if (size != null && bytes + size <= EARLIER_BYTES && files.size() <= EARLIER_FOOTPRINTS) {
                files.add(earlier.file());
                bytes += size;
            }
        }
        return files;
    }

    /**
     * A report is about the newest of its files by their own times, and a dropped file may have none or a wrong one. An
     * earlier file that somebody has damaged costs its place in the trends, not the page.
     */
    private static List<Path> withThoseBefore(Path subject, List<TempFile> copies) {
        Long time = timeOf(subject);
        return copies.stream()
                .map(TempFile::path)
                .filter(copy ->
                        copy.equals(subject) || (time != null && Objects.requireNonNullElse(timeOf(copy), time) < time))
                .toList();
    }

    private static @Nullable Long timeOf(Path file) {
        try (FootprintReader footprint = FootprintReader.open(file)) {
            return footprint.manifest().collection().collectedAt();
        } catch (FootprintException damaged) {
            return null;
        }
    }
}
