package io.pqax.storage.internal.http;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.pqax.storage.StorageException;
import io.pqax.storage.StorageException.Reason;
import io.pqax.storage.internal.StorePaths;
import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An answer with its whole body. */
public final class Reply {
    /** Makes sense of an answer. */
    public interface Reader<T> {
        /** Throws an {@link IOException} if the answer is garbled, in which case the request is repeated. */
        T read(Reply reply) throws IOException;
    }

    private static final Pattern ERROR_CODE =
            Pattern.compile("(?:\"(?:code|errorCode)\"\\s*:\\s*\"|<Code>)(\\w{1,80})[\"<]");

    private final int status;
    private final HttpHeaders headers;
    private final byte[] body;

    Reply(int status, HttpHeaders headers, byte[] body) {
        this.status = status;
        this.headers = headers;
        this.body = body;
    }

    public int status() {
        return status;
    }

    public boolean isSuccess() {
        return status / 100 == 2;
    }

    public @Nullable String header(String name) {
        return headers.get(name);
    }

    public byte[] body() {
        return body;
    }

    /** The body of a successful answer to {@link Request#range}, after checking that it is the part asked for. */
    public byte[] range(long offset, int length) throws IOException {
        String range = headers.get(HttpHeaderNames.CONTENT_RANGE);
        boolean startsRight = status == 206 ? range != null && range.startsWith("bytes " + offset + "-") : offset == 0;
        if (!startsRight) {
            throw new StorageException(Reason.FAILED, "The server did not send the range of bytes that was asked for.");
        }
        if (body.length == length) {
            return body;
        }
        if (range != null && !range.contains("-" + (offset + body.length - 1) + "/")) {
            throw new EOFException();
        }
        throw StorePaths.tooShort();
    }

    /** The exception for an answer that is no success; {@code cure} is appended to its message. */
    public StorageException failure(String cure) {
        String message = ("The server answered " + describe() + ". " + cure).strip();
        if (status == 416) {
            return StorePaths.tooShort();
        }
        return new StorageException(
                reason(), status / 100 == 3 ? message + " Redirects are not followed." : message, status, errorCode());
    }

    /** OneLake answers 404 for everything on a paused capacity. */
    public boolean isFromPausedCapacity() {
        return errorCode().equals("CapacityNotActive");
    }

    private Reason reason() {
        if (isFromPausedCapacity()) {
            return Reason.UNAVAILABLE;
        }
        return switch (status) {
            case 401, 403 -> Reason.DENIED;
            case 404 -> Reason.MISSING;
            default -> Reason.FAILED;
        };
    }

    /** Azure's name for the error, or nothing. The error's text is never used, because it quotes paths. */
    public String errorCode() {
        String code = header("x-ms-error-code");
        if (code != null) {
            return code.matches("\\w{1,80}") ? code : "";
        }
        Matcher inBody = ERROR_CODE.matcher(new String(body, StandardCharsets.UTF_8));
        return inBody.find() ? inBody.group(1) : "";
    }

    String describe() {
        return (status + " " + errorCode()).strip();
    }

    public Iterable<Map.Entry<String, String>> headers() {
        return headers;
    }
}
