package io.pqax.internal;

import io.pqax.PqaxException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.function.Supplier;

/** What users are told of a failure. A library's message can quote a data value or a token, so it is never shown. */
public final class Failures {
    private static final String OUR_CODE = "io.pqax.";

    private Failures() {}

    public static String describe(Throwable failure) {
        if (failure instanceof PqaxException || isWordedByUs(failure)) {
            return String.valueOf(failure.getMessage());
        }
        // The stores word their own failures, so this is a file that the user named or that we write.
        Throwable unwrapped = failure instanceof UncheckedIOException wrapper ? wrapper.getCause() : failure;
        if (unwrapped instanceof FileSystemException refusal) {
            return "Cannot use " + refusal.getFile() + ": " + FileFailures.cause(refusal);
        }
        String place = Arrays.stream(failure.getStackTrace())
                .filter(frame -> frame.getClassName().startsWith(OUR_CODE))
                .findFirst()
                .map(frame -> " at " + frame.getFileName() + ":" + frame.getLineNumber())
                .orElse("");
        return "Unexpected " + failure.getClass().getName() + place + ". This is a fault in pqax; please report it.";
    }

    /** Makes a full heap the failure of this work alone, so that a caller with other work can go on. */
    public static <T> T withinHeap(Supplier<T> work) {
        return Memory.orElse(work, () -> {
            throw new PqaxException("It does not fit the heap. Give pqax more memory, or collect at a lower depth.");
        });
    }

    /** The stack trace with its causes, and without their messages. */
    public static String trace(Throwable failure) {
        StringBuilder text = new StringBuilder();
        Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Throwable each = failure; each != null && seen.add(each); each = each.getCause()) {
            text.append(seen.size() == 1 ? "" : "\nCaused by: ")
                    .append(each.getClass().getName());
            for (StackTraceElement frame : each.getStackTrace()) {
                text.append("\n\tat ").append(frame);
            }
        }
        return text.toString();
    }

    /** Our own checks of arguments and files use the JDK's exceptions, as callers of a library expect. */
    private static boolean isWordedByUs(Throwable failure) {
        StackTraceElement[] frames = failure.getStackTrace();
        return (failure instanceof IllegalArgumentException || failure instanceof UncheckedIOException)
                && frames.length > 0
                && frames[0].getClassName().startsWith(OUR_CODE)
                && failure.getMessage() != null
                && !failure.getMessage().equals(String.valueOf(failure.getCause()));
    }
}
