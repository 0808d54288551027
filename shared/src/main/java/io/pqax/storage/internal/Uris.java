package io.pqax.storage.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** The text of URIs. Those in logs and folder names are not always valid, so nothing here refuses any. */
public final class Uris {
    private static final Pattern PASSWORD = Pattern.compile("://[^/@:]*+:[^/@]*+@");

    private Uris() {}

    /** For one name of a path, or a query's value: a slash is escaped too. */
    public static String escape(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    /** Undoes percent escapes, once. A plus stays a plus, and so does a percent sign that starts no escape. */
    public static String decode(String uri) {
        if (uri.indexOf('%') < 0) {
            return uri;
        }
        byte[] bytes = uri.getBytes(UTF_8);
        int length = 0;
        for (int from = 0; from < bytes.length; from++) {
            byte next = bytes[from];
            if (next == '%'
                    && from + 2 < bytes.length
                    && HexFormat.isHexDigit(bytes[from + 1])
                    && HexFormat.isHexDigit(bytes[from + 2])) {
                next = (byte) (HexFormat.fromHexDigit(bytes[from + 1]) << 4 | HexFormat.fromHexDigit(bytes[from + 2]));
                from += 2;
            }
            bytes[length++] = next;
        }
        return new String(bytes, 0, length, UTF_8);
    }

    /** A URL without its query, which may be a signature, and without a password before its host. */
    public static String withoutSecrets(String uri) {
        if ((uri.indexOf('?') < 0 && uri.indexOf('@') < 0) || !Locations.isUrl(uri)) {
            return uri;
        }
        int query = uri.indexOf('?');
        return PASSWORD.matcher(query < 0 ? uri : uri.substring(0, query)).replaceFirst("://");
    }
}
