package io.pqax.collect.internal.discover;

import io.pqax.collect.internal.listing.Block;
import io.pqax.collect.internal.listing.FolderNames;
import io.pqax.collect.internal.listing.FolderPaths;
import io.pqax.collect.internal.listing.ListingState.Failure;
import io.pqax.collect.internal.listing.TierSizes;
import io.pqax.format.fields.own.FileKind;
import io.pqax.storage.Entry;
import io.pqax.table.internal.TableFormats;
import io.pqax.table.internal.parquet.ParquetProbe;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A listed folder, with totals of the files directly in it and none of their names. A folder with a table format's
 * metadata takes in all that is below it, so that a table's partitions cost no memory.
 */
final class FolderNode {
    private final String path;
    private @Nullable Map<String, FolderNode> children;
    private Collection<String> packs = List.of();
    private long fileCount;
    private long size;
    private long digest;
    private TierSizes tiers = TierSizes.NONE;
    private boolean exists;
    private boolean hasDataFile;
    private boolean hasUnknownFile;
    private boolean isMarked;
    private boolean isShortcut;
    private boolean isSkipped;
    private boolean isIncomplete;
    private @Nullable Failure failure;
    private boolean holdsFiles;
    private boolean holdsData;
    private boolean holdsMarked;
    private boolean isWorthSearching;

    FolderNode(String path) {
        this.path = path;
    }

    void add(String pack, Block block) {
        FolderNode node = descend(block.folder(), block.type() != Block.Type.TIERS);
        switch (block.type()) {
            case FILES -> node.addFiles(pack, block);
            case TIERS -> node.addTiers(pack, block);
            case TABLE -> node.mark();
            case SKIPPED -> {
                node.isIncomplete = true;
                node.isSkipped |= node.path.equals(block.folder());
            }
        }
    }

    void addFailure(Failure gap) {
        FolderNode node = descend(gap.place().folder(), true);
        node.isIncomplete = true;
        node.failure = node.failure == null ? gap : node.failure;
    }

    void addShortcut(String folder) {
        FolderNode node = descend(folder, true);
        node.isShortcut |= node.path.equals(folder);
    }

    /** Works out what each folder holds at any depth. Call it on the root once all is added. */
    void summarise() {
        holdsFiles = fileCount > 0 || failure != null;
        holdsData = hasDataFile || hasUnknownFile;
        holdsMarked = isMarked;
        isWorthSearching = holdsData || isMarked || failure != null;
        for (FolderNode child : allChildren()) {
            child.summarise();
            if (!child.isSkipped && !FolderNames.isScratch(child.name())) {
                holdsMarked |= child.holdsMarked;
                isWorthSearching |= child.isWorthSearching;
                if (!child.isShortcut && !FolderNames.isHidden(child.name())) {
                    holdsFiles |= child.holdsFiles;
                    holdsData |= child.holdsData;
                }
            }
        }
    }

    /** Relative to the item. */
    String path() {
        return path;
    }

    String name() {
        return Entry.nameOf(path);
    }

    /** In order of name, without those that were skipped or have only deleted files. */
    List<FolderNode> children() {
        return allChildren().stream()
                .filter(child -> child.exists && !child.isSkipped)
                .toList();
    }

    List<FolderNode> skippedChildren() {
        return allChildren().stream().filter(child -> child.isSkipped).toList();
    }

    @Nullable
    FolderNode child(String name) {
        return children == null ? null : children.get(name);
    }

    /** This folder and those below it, but for the ones that are cut off and for what is behind a shortcut. */
    List<FolderNode> subtree(Predicate<FolderNode> isCutOff) {
        List<FolderNode> nodes = new ArrayList<>(List.of(this));
        for (int next = 0; next < nodes.size(); next++) {
            nodes.get(next).allChildren().stream()
                    .filter(child -> !child.isShortcut && !isCutOff.test(child))
                    .forEach(nodes::add);
        }
        return nodes;
    }

    /** The totals of some folders; null if one of them was not listed whole. */
    static @Nullable ListedFiles total(List<FolderNode> nodes, int item, long listedAt, boolean knowsTiers) {
        FolderNode sum = new FolderNode("");
        nodes.forEach(sum::takeIn);
        return sum.isIncomplete
                ? null
                : new ListedFiles(
                        item,
                        listedAt,
                        sum.fileCount,
                        sum.size,
                        sum.digest,
                        List.copyOf(sum.packs),
                        knowsTiers ? sum.tiers.within(sum.size) : null);
    }

    Collection<String> packs() {
        return packs;
    }

    boolean hasFiles() {
        return fileCount > 0;
    }

    /** Whether a file directly in it is named as Parquet or Vortex files are. */
    boolean hasDataFile() {
        return hasDataFile;
    }

    /** Whether a file directly in it is or may be a data file. */
    boolean mayHaveDataFile() {
        return hasDataFile || hasUnknownFile;
    }

    /** Whether it has a table format's metadata. */
    boolean isMarked() {
        return isMarked;
    }

    boolean isShortcut() {
        return isShortcut;
    }

    boolean isSkipped() {
        return isSkipped;
    }

    @Nullable
    Failure failure() {
        return failure;
    }

    /** Whether it or a visible folder below it has a file, or could not be listed. */
    boolean holdsFiles() {
        return holdsFiles;
    }

    /** Whether it or a visible folder below it may have a data file. */
    boolean holdsData() {
        return holdsData;
    }

    boolean holdsMarked() {
        return holdsMarked;
    }

    /** False if neither a table nor a failure is to be found in it. */
    boolean isWorthSearching() {
        return isWorthSearching;
    }

    private Collection<FolderNode> allChildren() {
        return children == null ? List.of() : children.values();
    }

    /** The node of a folder below this one, or that of the table that it lies in. */
    private FolderNode descend(String folder, boolean isExisting) {
        FolderNode node = this;
        node.exists |= isExisting;
        for (String segment : FolderPaths.segments(folder)) {
            // A flat account allows a folder without a name. It counts as hidden.
            String name = segment.isEmpty() ? "." : segment;
            if (node.isMarked) {
                break;
            }
            if (node.children == null) {
                node.children = new TreeMap<>();
            }
            String parent = node.path;
            node = node.children.computeIfAbsent(name, unused -> new FolderNode(FolderPaths.join(parent, name)));
            node.exists |= isExisting;
        }
        return node;
    }

    private void addFiles(String pack, Block block) {
        addPack(pack);
        long folderHash = hash(0, block.folder());
        block.forEachEntry(entry -> {
            digest += digestOf(folderHash, entry);
            if (entry.isFile()) {
                fileCount++;
                size += entry.size();
                if (!isMarked && !hasDataFile) {
                    FileKind kind = FileKind.of(entry.path());
                    hasDataFile = (kind == FileKind.PARQUET || kind == FileKind.BINARY_TABLE)
                            && TableFormats.isDataFile(entry.path());
                    hasUnknownFile |= kind == FileKind.UNKNOWN && ParquetProbe.mayBeParquet(entry);
                }
            }
        });
    }

    private void addTiers(String pack, Block block) {
        addPack(pack);
        long folderHash = hash(1, block.folder());
        block.forEachEntry(entry -> {
            tiers = tiers.plus(TierSizes.of(entry));
            digest += entry.isFile() ? digestOf(folderHash, entry) : 0;
        });
    }

    private void mark() {
        List<FolderNode> all = subtree(child -> false);
        all.subList(1, all.size()).forEach(this::takeIn);
        children = null;
        isMarked = true;
        // Files that come after the mark are not looked at, so those before it must not count either.
        hasDataFile = false;
        hasUnknownFile = false;
    }

    private void takeIn(FolderNode other) {
        fileCount += other.fileCount;
        size += other.size;
        digest += other.digest;
        tiers = tiers.plus(other.tiers);
        isIncomplete |= other.isIncomplete;
        other.packs.forEach(this::addPack);
    }

    /** Nearly every folder is in one pack, which needs no set. */
    private void addPack(String pack) {
        if (packs.isEmpty()) {
            packs = List.of(pack);
        } else if (!packs.contains(pack)) {
            packs = packs instanceof Set ? packs : new LinkedHashSet<>(packs);
            packs.add(pack);
        }
    }

    /** These are added up, so that the order of the listing does not matter. */
    private static long digestOf(long folderHash, Entry entry) {
        long facts = mix(mix(mix(hash(folderHash, entry.path()), entry.size()), entry.modifiedAt()), entry.version());
        return mix(mix(facts, entry.tier().name().hashCode()), entry.isFile() ? 1 : 0);
    }

    private static long hash(long seed, String text) {
        long hash = seed;
        for (int index = 0; index < text.length(); index++) {
            hash = (hash ^ text.charAt(index)) * 0x100000001b3L;
        }
        return mix(hash, text.length());
    }

    private static long mix(long hash, long value) {
        long mixed = (hash ^ value) * 0x9E3779B97F4A7C15L;
        return mixed ^ (mixed >>> 32);
    }
}
