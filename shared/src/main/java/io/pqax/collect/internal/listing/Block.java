package io.pqax.collect.internal.listing;

import io.pqax.internal.BinaryReader;
import io.pqax.internal.BinaryWriter;
import io.pqax.storage.Entry;
import io.pqax.storage.Tier;
import java.util.function.Consumer;

/**
 * What the listing learnt about one folder. A folder can have many blocks, in any packs.
 *
 * @param item the item's position in {@link ListingState#items}
 * @param folder relative to the item
 * @param chain the id of the recursive listing that it came from, or {@link PageChain#NONE}
 */
@SuppressWarnings({"ArrayRecordComponent", "EnumOrdinal"}) // Blocks are never compared, and last for one run.
public record Block(int item, String folder, long chain, Type type, byte[] encodedEntries) {
    private static final Type[] TYPES = Type.values();
    private static final Entry.Kind[] KINDS = Entry.Kind.values();
    private static final Tier[] TIERS = Tier.values();

    public enum Type {
        /** Files and shortcuts directly in the folder. Without any, it says that the folder exists. */
        FILES,
        /** The folder's soft-deleted files, and a second time those of its files that are in a cool tier. */
        TIERS,
        /** The folder has a table format's metadata. */
        TABLE,
        /** The folder was left out on purpose. */
        SKIPPED
    }

    /** Each entry has its name for a path. */
    public void forEachEntry(Consumer<Entry> action) {
        for (BinaryReader in = new BinaryReader(encodedEntries); in.hasMore(); ) {
            action.accept(new Entry(
                    in.readText(),
                    KINDS[in.readInt()],
                    in.readLong(),
                    in.readLong(),
                    in.readLong(),
                    TIERS[in.readInt()]));
        }
    }

    static void writeEntry(BinaryWriter out, String name, Entry entry) {
        out.writeText(name)
                .writeLong(entry.kind().ordinal())
                .writeLong(entry.size())
                .writeLong(entry.modifiedAt())
                .writeLong(entry.version())
                .writeLong(entry.tier().ordinal());
    }

    void writeTo(BinaryWriter out) {
        out.writeLong(item)
                .writeText(folder)
                .writeLong(chain)
                .writeLong(type.ordinal())
                .writeBytes(encodedEntries);
    }

    static Block readFrom(BinaryReader in) {
        return new Block(in.readInt(), in.readText(), in.readLong(), TYPES[in.readInt()], in.readBytes());
    }
}
