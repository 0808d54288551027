package io.pqax.measure;

import io.pqax.format.Row;
import io.pqax.format.RowSet;
import io.pqax.format.fields.IssueFields;
import io.pqax.format.fields.SourceFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.format.fields.own.FolderFields;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The items and folders that a collection could not look into. A table that another footprint has there may still
 * exist, so its absence is no removal.
 */
public final class UnlistedPlaces {
    private static final Set<String> CODES = Stream.of(
                    IssueCode.ACCESS_DENIED,
                    IssueCode.FOLDER_NOT_LISTED,
                    IssueCode.FOLDER_TOO_DEEP,
                    IssueCode.ISSUES_TRUNCATED)
            .map(IssueCode::label)
            .collect(Collectors.toUnmodifiableSet());

    private final Set<String> paths = new TreeSet<>();

    private final Set<String> excluded = new HashSet<>();

    /** Some were not named, as when there were too many issues to keep. Any table may lie in those. */
    private boolean hasUnnamed;

    public UnlistedPlaces(RowSet summary) {
        for (Row issue : summary.rows(IssueFields.SCHEMA)) {
            if (issue.get(IssueFields.TABLE) == null && CODES.contains(issue.getOr(IssueFields.CODE, ""))) {
                String path = issue.getOr(IssueFields.PATH, "").replaceFirst("/$", "");
                if (path.isEmpty()) {
                    hasUnnamed = true;
                } else {
                    paths.add(path);
                }
            }
        }
        Map<Long, List<Row>> sources = Measures.group(summary.rows(SourceFields.SCHEMA), SourceFields.ID);
        for (Row folder : summary.rows(FolderFields.SCHEMA)) {
            // A row that also stands for small subfolders may be marked for one of those alone.
            if (folder.getOr(FolderFields.IS_EXCLUDED, false)
                    && folder.getOr(FolderFields.SMALL_FOLDER_COUNT, 0L) == 0) {
                for (Row source : sources.getOrDefault(folder.getLong(FolderFields.SOURCE), List.of())) {
                    String path = source.getOr(SourceFields.NAME, "") + "/" + folder.getOr(FolderFields.PATH, "");
                    excluded.add(path.replaceFirst("/$", ""));
                }
            }
        }
    }

    private UnlistedPlaces(List<String> storedForm) {
        paths.addAll(storedForm);
        hasUnnamed = paths.remove("");
    }

    /** Reads {@link #storedForm()} back. */
    public static UnlistedPlaces of(List<String> storedForm) {
        return new UnlistedPlaces(storedForm);
    }

    public boolean isEmpty() {
        return paths.isEmpty() && !hasUnnamed;
    }

    /** Each is an item's name, followed by the folder within the item. */
    public List<String> paths() {
        return List.copyOf(paths);
    }

    /** The paths and the excluded folders, with an empty path that stands for those that were not named. */
    public List<String> storedForm() {
        return Stream.of(hasUnnamed ? Set.of("") : Set.<String>of(), paths, excluded)
                .flatMap(Set::stream)
                .toList();
    }

    /** Whether a table of another footprint lies in one of these places, or in a folder that was excluded. */
    public boolean hide(MeasuredTable table) {
        return hide(pathsOf(table));
    }

    /**
     * Whether something of another footprint lies in one of these places.
     *
     * @param spellings of the path of a table or folder; none if it is not known where it lies
     */
    public boolean hide(List<String> spellings) {
        return (hasUnnamed || spellings.isEmpty())
                ? !isEmpty()
                : spellings.stream().anyMatch(this::hide);
    }

    /** A table's path as an issue may spell it: below its item's name, or below its item's folder. */
    public static List<String> pathsOf(MeasuredTable table) {
        Row source = table.source();
        if (source == null) {
            return List.of();
        }
        String itemLocation = source.getOr(SourceFields.LOCATION, "");
        String location = table.row().getOr(TableFields.LOCATION, "");
        String folder = location.startsWith(itemLocation) ? location.substring(itemLocation.length()) : "";
        String itemFolder = itemLocation.substring(itemLocation.lastIndexOf('/') + 1);
        return List.of(source.getOr(SourceFields.NAME, "") + folder, itemFolder + folder);
    }

    private boolean hide(String path) {
        for (int end = path.length(); end > 0; end = path.lastIndexOf('/', end - 1)) {
            String above = path.substring(0, end);
            if (paths.contains(above) || excluded.contains(above)) {
                return true;
            }
        }
        return false;
    }
}
