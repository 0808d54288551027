package io.pqax.storage.internal.http;

import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpStatusClass;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.LastHttpContent;
import io.pqax.storage.StorageException;
import io.pqax.storage.StorageException.Reason;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** An answer as it arrives. It copies each buffer once, and believes a large declared length only once a part has come. */
final class Arrival {
    private static final int LONGEST_ERROR = 1 << 20;
    private static final int LARGEST_FIRST_BUFFER = 8 << 20;

    private final Request request;
    private final CompletableFuture<Reply> reply = new CompletableFuture<>();
    private @Nullable HttpResponse head;
    private int longest;
    private long declared;
    private byte[] body = {};
    private int size;

    Arrival(Request request) {
        this.request = request;
    }

    CompletableFuture<Reply> reply() {
        return reply;
    }

    boolean keepsAlive() {
        return head != null && HttpUtil.isKeepAlive(head);
    }

    /** Gives the answer once it is whole. An interim one, such as 100 Continue, is passed over. */
    @Nullable
    Reply add(HttpObject part) {
        if (part instanceof HttpResponse start && start.status().codeClass() != HttpStatusClass.INFORMATIONAL) {
            head = start;
            longest = start.status().codeClass() == HttpStatusClass.SUCCESS ? request.longestBody() : LONGEST_ERROR;
            declared = request.method().equals("HEAD") ? 0 : HttpUtil.getContentLength(start, 0L);
            body = new byte[(int) Math.min(declared, Math.min(longest, LARGEST_FIRST_BUFFER))];
        }
        if (head == null || !(part instanceof HttpContent content)) {
            return null;
        }
        append(content.content());
        return part instanceof LastHttpContent
                ? new Reply(
                        head.status().code(), head.headers(), size == body.length ? body : Arrays.copyOf(body, size))
                : null;
    }

    private void append(ByteBuf part) {
        long needed = (long) size + part.readableBytes();
        if (Math.max(needed, declared) > longest) {
            throw new StorageException(
                    Reason.FAILED, "The server's answer is longer than the " + longest + " bytes allowed for it.");
        }
        if (needed > body.length) {
            body = Arrays.copyOf(body, (int) (declared >= needed ? declared : Math.min(longest, needed + size)));
        }
        part.readBytes(body, size, part.readableBytes());
        size = (int) needed;
    }
}
