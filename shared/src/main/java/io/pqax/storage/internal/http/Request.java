package io.pqax.storage.internal.http;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An HTTPS request that is safe to repeat.
 *
 * @param url already escaped
 * @param label what the request log calls it, since the URL can hold a signature or a partition value
 * @param longestBody in bytes; a longer successful answer is refused without being read
 */
@SuppressWarnings("ArrayRecordComponent") // Requests are never compared, and a body is not worth a copy.
public record Request(
        String method, String url, String label, Map<String, String> headers, byte @Nullable [] body, int longestBody) {
    /** For listings and other answers that are no file. */
    public static final int LONGEST_PAGE = 64 << 20;

    public static Request of(String method, String url, String label) {
        return new Request(method, url, label, Map.of(), null, LONGEST_PAGE);
    }

    /** Always by absolute positions: Azure answers a suffix range with the whole file. See {@link Reply#range}. */
    public static Request range(String url, String label, long offset, int length) {
        Map<String, String> headers = Map.of("Range", "bytes=" + offset + "-" + (offset + length - 1));
        return new Request("GET", url, label, headers, null, length);
    }

    public Request with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new Request(method, url, label, more, body, longestBody);
    }

    public Request withBody(byte[] content) {
        return new Request(method, url, label, headers, content, longestBody);
    }

    public Request allowing(int bodyBytes) {
        return new Request(method, url, label, headers, body, bodyBytes);
    }

    @Override
    public String toString() {
        return method + " " + label;
    }
}
