package io.pqax.internal;

import io.pqax.PqaxException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Objects;

/** Words for a failure on one of the user's own files. The JDK gives the cause in a class name, and a path as message. */
public final class FileFailures {
    private FileFailures() {}

    public static PqaxException cannotWrite(Object what, IOException failure) {
        return new PqaxException("Cannot write " + what + ": " + cause(failure), failure);
    }

    public static String cause(IOException failure) {
        if (failure instanceof AccessDeniedException) {
            return "this user has no permission for it";
        }
        if (failure instanceof NoSuchFileException) {
            return "there is no such file or folder";
        }
        if (failure instanceof FileAlreadyExistsException || failure instanceof NotDirectoryException) {
            return "the file " + ((FileSystemException) failure).getFile() + " is in the way";
        }
        String cause = failure instanceof FileSystemException refusal ? refusal.getReason() : failure.getMessage();
        return Objects.requireNonNullElse(cause, "the system gave no reason");
    }
}
