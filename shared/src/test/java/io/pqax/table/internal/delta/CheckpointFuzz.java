package io.pqax.table.internal.delta;

/** Any Parquet checkpoint gives a snapshot, at worst one with issues. */
public final class CheckpointFuzz {
    private CheckpointFuzz() {}

    public static void fuzzerTestOneInput(byte[] checkpoint) {
        new MemoryTable()
                .put(MemoryTable.logFile(1, "checkpoint.parquet"), checkpoint)
                .commit(1, "{'commitInfo':{}}")
                .snapshot();
    }
}
