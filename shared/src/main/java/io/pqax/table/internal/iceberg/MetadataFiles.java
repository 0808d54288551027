package io.pqax.table.internal.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pqax.storage.Entry;
import io.pqax.table.internal.MetadataFolders;
import io.pqax.table.internal.TableScan;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a table's current metadata file without its catalog, from the names in its folder and the version hint. */
final class MetadataFiles {
    static final String FOLDER = MetadataFolders.ICEBERG;
    static final String HINT = FOLDER + "/version-hint.text";

    private static final int LONGEST_HINT = 1024;
    private static final int MAX_RIVALS = 4;
    private static final Pattern SUFFIX = Pattern.compile("(\\.gz)?\\.metadata\\.json(\\.gz)?$");
    private static final Pattern VERSION = Pattern.compile("v?(\\d{1,18})[-.]");
    private static final Pattern FILE_SYSTEM_NAME = Pattern.compile("v\\d+");

    /**
     * @param isGuessed nothing confirms that this file was committed
     * @param hinted the file that the version hint names
     */
    record Current(Entry file, boolean isGuessed, @Nullable Entry hinted) {}

    private MetadataFiles() {}

    static List<Entry> all(TableScan scan) {
        return scan.listing().below(FOLDER).stream()
                .filter(file -> MetadataFolders.isIcebergMetadataFile(file.name())
                        && file.path().equals(FOLDER + "/" + file.name()))
                .toList();
    }

    /** The version in a name such as {@code v7.metadata.json} or {@code 00007-<uuid>.metadata.json}, else -1. */
    static long version(String name) {
        Matcher version = VERSION.matcher(name);
        return version.lookingAt() ? Long.parseLong(version.group(1)) : -1;
    }

    /** A hint is written after its commit and can lag, so it only confirms the newest file or settles a tie. */
    static @Nullable Current current(TableScan scan) {
        List<Entry> files = all(scan);
        if (files.isEmpty()) {
            return null;
        }
        String hint = readHint(scan);
        Entry hinted =
                files.stream().filter(file -> names(hint, file)).findFirst().orElse(null);
        Entry newest = files.stream()
                .max(Comparator.comparingLong((Entry file) -> version(file.name()))
                        .thenComparing(file -> file.equals(hinted))
                        .thenComparingLong(Entry::modifiedAt)
                        .thenComparing(Entry::path))
                .orElseThrow();
        if (hinted == null) {
            return new Current(newest, true, null);
        }
        if (version(hinted.name()) < 0) {
            return new Current(hinted, false, hinted);
        }
        // Without a catalog, creating the file vN is itself the commit.
        return new Current(
                newest,
                !newest.equals(hinted)
                        && !FILE_SYSTEM_NAME.matcher(stem(newest.name())).matches(),
                hinted);
    }

    /**
     * The few files that could be the newest of another table in this folder. A table that is created where one was
     * dropped counts from the start again, so its files repeat a version, end below a gap, or are newer than the one
     * with the highest version. An ordinary history has none of these.
     */
    static List<Entry> possibleRivals(TableScan scan, Current current) {
        List<Entry> files = all(scan);
        Map<Long, Long> counts =
                files.stream().collect(Collectors.groupingBy(file -> version(file.name()), Collectors.counting()));
        Stream<Entry> ends = files.stream()
                .filter(file -> !file.equals(current.file()))
                .filter(file -> {
                    long version = version(file.name());
                    return counts.getOrDefault(version, 0L) > 1 || !counts.containsKey(version + 1);
                })
                .sorted(Comparator.comparingLong((Entry file) -> version(file.name()))
                        .reversed())
                .limit(MAX_RIVALS);
        Stream<Entry> newer = files.stream()
                .filter(file -> file.modifiedAt() > current.file().modifiedAt())
                .max(Comparator.comparingLong(Entry::modifiedAt).thenComparingLong(file -> version(file.name())))
                .stream();
        return Stream.of(ends, newer, Stream.ofNullable(current.hinted()))
                .flatMap(Function.identity())
                .filter(file -> !file.equals(current.file()))
                .distinct()
                .toList();
    }

    private static boolean names(String hint, Entry file) {
        String stem = stem(file.name());
        return stem.equals(hint) || stem.equals("v" + hint);
    }

    private static String stem(String name) {
        return SUFFIX.matcher(name).replaceFirst("");
    }

    /** The stem that the hint holds, or the empty text. */
    private static String readHint(TableScan scan) {
        Entry file = scan.listing().find(HINT);
        if (file == null || file.size() > LONGEST_HINT) {
            return "";
        }
        try {
            byte[] hint = MetadataParsing.bytes(
                    scan, "iceberg-hint-1", file, () -> scan.store().read(HINT));
            return stem(new String(hint, UTF_8).replace("\uFEFF", "").strip());
        } catch (NotReadException unreadable) {
            // The table is still read, and its metadata file counts as guessed.
            return "";
        }
    }
}
