package io.pqax.collect.internal.listing;

import io.pqax.internal.BinaryReader;
import io.pqax.internal.Workers;
import io.pqax.storage.Entry;
import io.pqax.storage.Tier;
import io.pqax.storage.internal.WorkFolder;
import io.pqax.table.internal.Listing;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads the packs of a listing. The last few stay in memory, as neighbouring tables share them. Safe for many threads. */
public final class Packs {
    private static final int KEPT = 8;

    private final WorkFolder store;
    private final Map<String, Pack> recent = new LinkedHashMap<>(KEPT, 1, true);
    private final Supplier<Map<Long, Set<String>>> readDiscarded;
    private @Nullable Map<Long, Set<String>> discarded;

    /** @param readDiscarded gives {@link ListingState#discarded}; asked when the first pack is read */
    Packs(WorkFolder store, Supplier<Map<Long, Set<String>>> readDiscarded) {
        this.store = store;
        this.readDiscarded = readDiscarded;
    }

    /** Passes on every block, with the name of its pack, from the caller's thread and in the order of the packs. */
    public void forEachBlock(List<String> packs, Workers workers, BiConsumer<String, Block> action) {
        for (int from = 0; from < packs.size(); from += KEPT) {
            List<String> names = packs.subList(from, Math.min(packs.size(), from + KEPT));
            List<List<Block>> fetched = workers.map(names, name -> pack(name).blocks());
            for (int index = 0; index < names.size(); index++) {
                String name = names.get(index);
                fetched.get(index).forEach(block -> action.accept(name, block));
            }
        }
    }

    /**
     * Passes on the files and shortcuts at and below a folder, with their tiers and with paths relative to the folder.
     *
     * @param isWanted asked of each subfolder's relative path, and of the empty one
     */
    public void forEachEntry(
            Collection<String> packs, int item, String folder, Predicate<String> isWanted, Consumer<Entry> action) {
        List<Block> blocks = new ArrayList<>();
        Map<String, Tier> tiers = new HashMap<>();
        for (String name : packs) {
            for (Block block : pack(name).atOrBelow(folder)) {
                String subfolder = FolderPaths.relative(folder, block.folder());
                if (block.item() == item && block.type() == Block.Type.FILES && isWanted.test(subfolder)) {
                    blocks.add(block);
                } else if (block.item() == item && block.type() == Block.Type.TIERS) {
                    block.forEachEntry(entry -> {
                        if (entry.isFile()) {
                            tiers.put(FolderPaths.join(subfolder, entry.path()), entry.tier());
                        }
                    });
                }
            }
        }
        for (Block block : blocks) {
            String subfolder = FolderPaths.relative(folder, block.folder());
            block.forEachEntry(entry -> {
                String path = FolderPaths.join(subfolder, entry.path());
                Tier tier = tiers.isEmpty() ? entry.tier() : tiers.getOrDefault(path, entry.tier());
                action.accept(new Entry(path, entry.kind(), entry.size(), entry.modifiedAt(), entry.version(), tier));
            });
        }
    }

    private synchronized Pack pack(String name) {
        Pack pack = recent.computeIfAbsent(name, Pack::new);
        if (recent.size() > KEPT) {
            recent.remove(recent.keySet().iterator().next());
        }
        return pack;
    }

    private synchronized Map<Long, Set<String>> discarded() {
        if (discarded == null) {
            discarded = readDiscarded.get();
        }
        return discarded;
    }

    /** Fetched by the first thread that needs it, while the others wait. */
    private final class Pack {
        private final String name;
        private @Nullable List<Block> blocks;
        private final NavigableMap<String, List<Block>> byFolder = new TreeMap<>();

        Pack(String name) {
            this.name = name;
        }

        synchronized List<Block> blocks() {
            if (blocks == null) {
                Map<Long, Set<String>> byChain = discarded();
                List<Block> read = new ArrayList<>();
                for (BinaryReader in = new BinaryReader(store.readFile(name)); in.hasMore(); ) {
                    Block block = Block.readFrom(in);
                    Set<String> folders = byChain.getOrDefault(block.chain(), Set.of());
                    if (!folders.contains("") && !Listing.isBelowAny(folders, block.folder() + "/")) {
                        read.add(block);
                    }
                }
                blocks = read;
            }
            return blocks;
        }

        synchronized List<Block> atOrBelow(String folder) {
            if (folder.isEmpty()) {
                return blocks();
            }
            if (byFolder.isEmpty()) {
                blocks().forEach(block -> byFolder.computeIfAbsent(block.folder(), unused -> new ArrayList<>())
                        .add(block));
            }
            List<Block> found = new ArrayList<>(byFolder.getOrDefault(folder, List.of()));
            // '0' follows '/', so the range ends just after the last path in the folder.
            byFolder.subMap(folder + "/", folder + "0").values().forEach(found::addAll);
            return found;
        }
    }
}
