package io.pqax.collect;

import io.pqax.fabric.FabricOptions;
import io.pqax.format.Depth;
import io.pqax.table.ReadOptions;

/**
 * What a collection reads and keeps.
 *
 * @param partitionValues whether partition values are recorded, and paths left unmasked
 * @param chunkBudget the most column chunks that the footprint keeps, past which the largest tables keep only their row
 *     groups; 0 for no limit
 * @param filesPerSlice a table with more files is split into slices, each a step of its own
 * @param coolFooters whether footers are read from the cool and cold tiers too, where a read costs far more
 */
public record CollectOptions(
        Depth depth,
        ReadOptions read,
        boolean partitionValues,
        long chunkBudget,
        Selection selection,
        int filesPerSlice,
        boolean coolFooters,
        FabricOptions fabric,
        FolderOptions folders) {
    /** At 32 requests in flight and 40 ms each, these take under half a minute. */
    public static final int FILES_PER_SLICE = 20_000;

    public static final CollectOptions DEFAULT =
            new CollectOptions(Depth.COLUMN_CHUNKS, ReadOptions.DEFAULT, false, 0, Selection.EVERYTHING);

    public CollectOptions {
        if (chunkBudget < 0) {
            throw new IllegalArgumentException("The budget of column chunks must be 0 or more.");
        }
        if (filesPerSlice < 1) {
            throw new IllegalArgumentException("A slice must have room for at least one file.");
        }
    }

    public CollectOptions(
            Depth depth, ReadOptions read, boolean partitionValues, long chunkBudget, Selection selection) {
        this(depth, read, partitionValues, chunkBudget, selection, FILES_PER_SLICE);
    }

    public CollectOptions(
            Depth depth,
            ReadOptions read,
            boolean partitionValues,
            long chunkBudget,
            Selection selection,
            int filesPerSlice) {
        this(
                depth,
                read,
                partitionValues,
                chunkBudget,
                selection,
                filesPerSlice,
                false,
                FabricOptions.DEFAULT,
                FolderOptions.DEFAULT);
    }

    public CollectOptions withSelection(Selection other) {
        return new CollectOptions(
                depth, read, partitionValues, chunkBudget, other, filesPerSlice, coolFooters, fabric, folders);
    }

    public CollectOptions withCoolFooters(boolean areRead) {
        return new CollectOptions(
                depth, read, partitionValues, chunkBudget, selection, filesPerSlice, areRead, fabric, folders);
    }

    public CollectOptions withFabric(FabricOptions other) {
        return new CollectOptions(
                depth, read, partitionValues, chunkBudget, selection, filesPerSlice, coolFooters, other, folders);
    }

    public CollectOptions withFolders(FolderOptions other) {
        return new CollectOptions(
                depth, read, partitionValues, chunkBudget, selection, filesPerSlice, coolFooters, fabric, other);
    }

    public boolean allows(long chunks) {
        return chunkBudget == 0 || chunks <= chunkBudget;
    }
}
