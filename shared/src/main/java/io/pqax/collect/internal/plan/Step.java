package io.pqax.collect.internal.plan;

import io.pqax.storage.RetryPolicy;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One unit of a collection's work. It only names what to do, so it is small enough for an orchestration's history.
 *
 * @param name of the work file that has a batch of tables, or one large table
 * @param number of the part of the listing, or of the slice; for a batch, how many tables it has
 * @param only the positions of the tables to read in a batch; empty for all
 * @param outages how often the step has been put off, because storage was failing
 */
public record Step(Kind kind, String name, int number, List<Integer> only, int outages) {
    /** In the order of a collection. */
    public enum Kind {
        /** Lists a part of the source. The last such step also puts the tables into batches. */
        DISCOVER("Discover"),
        /** Reads a batch of tables, apart from the footers of a large one. */
        READ_TABLES("CollectTable"),
        /** Reads the footers of one slice of a large table. */
        READ_SLICE("ReadSlice"),
        /** Totals a large table. */
        FINISH_TABLE("FinishTable");

        private final String label;

        Kind(String label) {
            this.label = label;
        }

        /** Its name in logs. */
        public String label() {
            return label;
        }
    }

    /** The pauses before a step that was put off, in units of the longest wait between two tries of a request. */
    private static final List<Integer> PAUSES = List.of(1, 2, 4, 6, 12, 12, 12, 24, 24, 24);

    static final Step FIRST = of(Kind.DISCOVER, "", 0);

    public static Step of(Kind kind, String name, int number) {
        return new Step(kind, name, number, List.of(), 0);
    }

    /** Whether a passing failure is still worth coming back for. The pauses add up to just over ten minutes. */
    public boolean mayWait() {
        return outages < PAUSES.size();
    }

    public Step nextPart() {
        return new Step(kind, name, number + 1, only, outages);
    }

    public Step narrowedTo(List<Integer> tables) {
        return new Step(kind, name, number, tables, outages);
    }

    /** The positions in its batch of the tables that this step reads. */
    public List<Integer> tables() {
        return only.isEmpty() ? IntStream.range(0, number).boxed().toList() : only;
    }

    /** Asks for this step again after a pause. Only if it {@link #mayWait}. */
    public StepOutcome putOff(RetryPolicy retries, String cause) {
        long pause = retries.longestWait().toMillis() * PAUSES.get(outages);
        return new StepOutcome(List.of(new Step(kind, name, number, only, outages + 1)), 0, 0, pause, cause, null);
    }

    /**
     * What follows when this step broke off for good. The tables of a batch go on alone, so that one of them cannot
     * take the others with it. Assembly makes an issue of whatever stays unread.
     */
    public StepOutcome brokeOff(String cause) {
        if (kind == Kind.DISCOVER) {
            return StepOutcome.failed(cause);
        }
        boolean isShared = kind == Kind.READ_TABLES && tables().size() > 1;
        return isShared
                ? StepOutcome.then(tables().stream()
                        .map(table -> narrowedTo(List.of(table)))
                        .toList())
                : StepOutcome.NOTHING;
    }
}
