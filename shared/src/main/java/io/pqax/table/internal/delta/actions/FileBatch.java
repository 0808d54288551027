package io.pqax.table.internal.delta.actions;

import io.pqax.internal.BinaryReader;
import io.pqax.internal.BinaryWriter;
import java.util.ArrayList;
import java.util.List;

/** File actions in compact form, in which a log waits to be replayed and is cached. */
public final class FileBatch {
    /** Keeps each array small, so that a log of any size needs no large piece of the heap. */
    private static final int FULL_BYTES = 256 << 10;

    private final BinaryWriter out = new BinaryWriter();
    private List<String> statsColumns = List.of();

    public static List<FileAction> decode(byte[] batch) {
        BinaryReader in = new BinaryReader(batch);
        List<FileAction> actions = new ArrayList<>();
        List<String> statsColumns = List.of();
        while (in.hasMore()) {
            String path = in.readText();
            long size = in.readLong();
            DeletionVector vector = CompactValues.readOptional(in, DeletionVector::read);
            if (in.readFlag()) {
                AddFile add = new AddFile(
                        path,
                        size,
                        in.readLong(),
                        CompactValues.readMap(in),
                        FileStats.read(in, statsColumns),
                        vector,
                        in.readNullableText(),
                        in.readNullableFlag());
                statsColumns = add.stats().columns();
                actions.add(add);
            } else {
                actions.add(new RemoveFile(path, size, in.readLong(), vector));
            }
        }
        return actions;
    }

    void append(FileAction action) {
        out.writeText(action.path()).writeLong(action.size());
        CompactValues.writeOptional(out, action.vector(), DeletionVector::write);
        out.writeFlag(action instanceof AddFile);
        if (action instanceof AddFile add) {
            out.writeLong(add.modifiedAt());
            CompactValues.writeMap(out, add.partitionValues());
            add.stats().write(out, statsColumns);
            statsColumns = add.stats().columns();
            out.writeText(add.clusteringProvider()).writeFlag(add.isVOrdered());
        } else if (action instanceof RemoveFile remove) {
            out.writeLong(remove.removedAt());
        }
    }

    boolean isFull() {
        return out.size() >= FULL_BYTES;
    }

    byte[] toBytes() {
        return out.toBytes();
    }
}
