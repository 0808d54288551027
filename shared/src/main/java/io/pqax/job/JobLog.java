package io.pqax.job;

/** Hears of what went wrong without stopping the job. Called from many threads. */
public interface JobLog {
    JobLog SILENT = new JobLog() {};

    default void warning(String message) {}

    /**
     * A source or an output has failed.
     *
     * @param what a sentence that says what was not done; the failure says why
     */
    default void failure(String what, RuntimeException cause) {}
}
