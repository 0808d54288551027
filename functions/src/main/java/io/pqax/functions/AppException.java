package io.pqax.functions;

import io.pqax.PqaxException;
import io.pqax.collect.CollectException;
import io.pqax.format.FootprintException;
import io.pqax.storage.StorageException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A failure whose message is fit for a log, an event or an answer. */
public final class AppException extends PqaxException {
    private static final long serialVersionUID = 1;

    public AppException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /** Only our own messages are passed on: a library's can quote a path, a data value or a token. */
    public static String describe(Throwable failure) {
        if (failure instanceof PqaxException
                || failure instanceof StorageException
                || failure instanceof CollectException
                || failure instanceof FootprintException) {
            return String.valueOf(failure.getMessage());
        }
        String place = Arrays.stream(failure.getStackTrace())
                .filter(frame -> frame.getClassName().startsWith("io.pqax."))
                .findFirst()
                .map(frame -> " at " + frame.getFileName() + ":" + frame.getLineNumber())
                .orElse("");
        return "Unexpected " + failure.getClass().getName() + place + ".";
    }
}
