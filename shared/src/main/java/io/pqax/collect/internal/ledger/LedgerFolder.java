package io.pqax.collect.internal.ledger;

import io.pqax.collect.internal.listing.FolderPaths;
import io.pqax.collect.internal.listing.TierSizes;
import io.pqax.format.Row;
import io.pqax.format.fields.own.FileAge;
import io.pqax.format.fields.own.FileKind;
import io.pqax.format.fields.own.FolderFields;
import io.pqax.storage.Entry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A folder under its masked name, which may stand for many, with totals of the files directly in it. */
final class LedgerFolder {
    private static final List<String> KINDS =
            Arrays.stream(FileKind.values()).map(FileKind::label).toList();
    private static final List<String> AGES =
            Arrays.stream(FileAge.values()).map(FileAge::label).toList();

    private final @Nullable LedgerFolder parent;
    private final String path;
    private final Map<String, LedgerFolder> children = new TreeMap<>();

    /** By kind, and then by age. */
    private final long[] sizes = new long[KINDS.size() + AGES.size()];

    private final long[] files = new long[sizes.length];
    private long lastModifiedAt = Long.MIN_VALUE;
    private TierSizes tiers = TierSizes.NONE;
    private boolean isNotListed;
    private boolean isExcluded;
    private boolean isShortcut;
    private long totalSize;

    LedgerFolder(@Nullable LedgerFolder parent, String path) {
        this.parent = parent;
        this.path = path;
    }

    String path() {
        return path;
    }

    @Nullable
    LedgerFolder child(String name) {
        return children.get(name);
    }

    LedgerFolder addChild(String name) {
        LedgerFolder child = new LedgerFolder(this, FolderPaths.join(path, name));
        children.put(name, child);
        return child;
    }

    /** In order of name. */
    Collection<LedgerFolder> children() {
        return children.values();
    }

    List<LedgerFolder> subtree() {
        List<LedgerFolder> all = new ArrayList<>(List.of(this));
        for (int next = 0; next < all.size(); next++) {
            all.addAll(all.get(next).children());
        }
        return all;
    }

    void addWithParents(Set<LedgerFolder> chosen) {
        if (chosen.add(this) && parent != null) {
            parent.addWithParents(chosen);
        }
    }

    @SuppressWarnings("EnumOrdinal") // Maps would cost ten times the memory, for each of many folders.
    void addFile(Entry file, long listedAt) {
        int kind = FileKind.of(file.path()).ordinal();
        int age = KINDS.size() + FileAge.of(listedAt - file.modifiedAt()).ordinal();
        sizes[kind] += file.size();
        sizes[age] += file.size();
        files[kind]++;
        files[age]++;
        lastModifiedAt = Math.max(lastModifiedAt, file.modifiedAt());
    }

    void addTier(Entry file) {
        tiers = tiers.plus(TierSizes.of(file));
    }

    void setNotListed() {
        isNotListed = true;
    }

    void setExcluded() {
        isExcluded = true;
    }

    void setShortcut() {
        isShortcut = true;
    }

    boolean isNotListed() {
        return isNotListed;
    }

    /** Whether it stands for something that is not counted. */
    boolean isGap() {
        return isNotListed || isExcluded || isShortcut;
    }

    /** Whether there is nothing to say of it. That a selection left out all of it is not worth a row. */
    boolean isBlank() {
        return children.isEmpty() && total(files) == 0 && !isNotListed && tiers.equals(TierSizes.NONE);
    }

    /** Works out {@link #totalSize} here and below, and drops the folders of which there is nothing to say. */
    void addUp() {
        children().forEach(LedgerFolder::addUp);
        children().removeIf(child -> child.isBlank() && !child.isGap());
        totalSize = total(sizes)
                + tiers.softDeleted()
                + children().stream().mapToLong(LedgerFolder::totalSize).sum();
    }

    /** What it costs to keep, with the folders below it. */
    long totalSize() {
        return totalSize;
    }

    /** The row takes in the subfolders that get none of their own. */
    void writeTo(Row row, Set<LedgerFolder> kept, boolean knowsTiers) {
        List<LedgerFolder> small =
                children().stream().filter(child -> !kept.contains(child)).toList();
        LedgerFolder sum = new LedgerFolder(null, path);
        sum.takeIn(this);
        small.forEach(child -> child.subtree().forEach(sum::takeIn));
        row.set(FolderFields.PATH, path)
                .set(FolderFields.FILE_COUNT, total(sum.files))
                .set(FolderFields.STORED_SIZE, total(sum.sizes))
                .set(FolderFields.LAST_MODIFIED_AT, total(sum.files) == 0 ? null : (Long) sum.lastModifiedAt)
                .set(FolderFields.SMALL_FOLDER_COUNT, small.size())
                .set(FolderFields.SIZE_BY_KIND, sum.byLabel(sum.sizes, KINDS, 0))
                .set(FolderFields.FILES_BY_KIND, sum.byLabel(sum.files, KINDS, 0))
                .set(FolderFields.SIZE_BY_AGE, sum.byLabel(sum.sizes, AGES, KINDS.size()))
                .set(FolderFields.FILES_BY_AGE, sum.byLabel(sum.files, AGES, KINDS.size()))
                .set(FolderFields.IS_NOT_LISTED, sum.isNotListed ? true : null)
                .set(FolderFields.IS_EXCLUDED, sum.isExcluded ? true : null)
                .set(FolderFields.IS_SHORTCUT, isShortcut ? true : null);
        if (knowsTiers) {
            TierSizes parts = sum.tiers.within(total(sum.sizes));
            row.set(FolderFields.COOL_SIZE, parts.cool())
                    .set(FolderFields.COLD_SIZE, parts.cold())
                    .set(FolderFields.ARCHIVE_SIZE, parts.archive())
                    .set(FolderFields.SOFT_DELETED_SIZE, parts.softDeleted());
        }
    }

    private void takeIn(LedgerFolder other) {
        Arrays.setAll(sizes, index -> sizes[index] + other.sizes[index]);
        Arrays.setAll(files, index -> files[index] + other.files[index]);
        lastModifiedAt = Math.max(lastModifiedAt, other.lastModifiedAt);
        tiers = tiers.plus(other.tiers);
        isNotListed |= other.isNotListed;
        isExcluded |= other.isExcluded;
    }

    private @Nullable Map<String, String> byLabel(long[] numbers, List<String> labels, int offset) {
        Map<String, String> byLabel = new LinkedHashMap<>();
        for (int index = 0; index < labels.size(); index++) {
            if (files[offset + index] > 0) {
                byLabel.put(labels.get(index), Long.toString(numbers[offset + index]));
            }
        }
        return byLabel.isEmpty() ? null : byLabel;
    }

    private static long total(long[] numbers) {
        return Arrays.stream(numbers, 0, KINDS.size()).sum();
    }
}
