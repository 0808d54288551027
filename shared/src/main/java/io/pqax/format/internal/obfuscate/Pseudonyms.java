package io.pqax.format.internal.obfuscate;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Replaces names by keyed hashes: equal under one key, unrelated under another. For one thread. */
public final class Pseudonyms {
    private static final String ALGORITHM = "HmacSHA256";
    private static final int TOKEN_BYTES = 8;

    private static final Pattern SCHEME = Pattern.compile("(abfss?|wasbs?|https?|file|s3a?|gs):");
    private static final Pattern MASK = Pattern.compile("#[0-9]*");
    private static final Pattern EXTENSION = Pattern.compile("\\.(parquet|orc|avro|vortex|puffin|bin|json)$");

    private static final String TYPE_PARAMETER = " ?(?:[0-9]{1,4}|millis|micros|nanos|utc|local|signed|unsigned)";
    /** A type of Delta, Iceberg or Parquet where a type can stand, or else (group 1) any text between separators. */
    private static final Pattern TYPE_OR_NAME = Pattern.compile(
            " ?(?:(?:decimal|time|timestamp|integer|variant|logical|varchar|char|fixed)"
                    + "[(\\[]" + TYPE_PARAMETER + "(?:," + TYPE_PARAMETER + ")?[)\\]]"
                    + "|(?:time|timestamp|timestamptz)(?:_(?:ntz|ns|millis|micros))?|u?int_?(?:8|16|32|64|96)?"
                    + "|struct|array|list|map|map_key_value|boolean|byte|short|integer|long|float|float16|double|decimal"
                    + "|string|utf8|binary|date|interval|uuid|enum|json|bson|variant|void|unknown|geometry|geography"
                    + ")(?=[<>,]|$)|([^<>,:]+)",
            Pattern.CASE_INSENSITIVE);

    private final Mac mac;

    public Pseudonyms(byte[] key) {
        try {
            mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(key, ALGORITHM));
        } catch (GeneralSecurityException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    /** Tells keys apart without giving them away. It hashes bytes that no name has in UTF-8. */
    public String keyId() {
        return hash(new byte[] {(byte) 0xFF});
    }

    public String name(String name) {
        return name.isEmpty() ? name : "n" + hash(name.getBytes(UTF_8));
    }

    /** Keeps what says nothing about its owner: the depth, a scheme, masks, and a data file's extension. */
    public String path(String path) {
        String[] segments = path.split("/", -1);
        for (int i = 0; i < segments.length; i++) {
            if (i > 0 || !SCHEME.matcher(segments[i]).matches()) {
                segments[i] = segment(segments[i]);
            }
        }
        return String.join("/", segments);
    }

    /** Replaces the field names in a type such as {@code struct<a:long>}, and any word that is no known type. */
    public String type(String type) {
        return TYPE_OR_NAME.matcher(type).replaceAll(word -> word.group(1) == null ? word.group() : name(word.group()));
    }

    private String segment(String segment) {
        int equals = segment.indexOf('=');
        String column = equals < 0 ? "" : name(segment.substring(0, equals)) + "=";
        String rest = segment.substring(equals + 1);
        if (MASK.matcher(rest).matches()) {
            return column + rest;
        }
        Matcher extension = EXTENSION.matcher(rest);
        // A value is hashed with its column, so that it cannot be matched with a name or another column's value.
        return column + name(segment) + (extension.find() ? extension.group() : "");
    }

    private String hash(byte[] bytes) {
        return HexFormat.of().formatHex(mac.doFinal(bytes), 0, TOKEN_BYTES);
    }
}
