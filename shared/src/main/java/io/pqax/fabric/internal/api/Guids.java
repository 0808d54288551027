package io.pqax.fabric.internal.api;

import java.util.Locale;
import java.util.regex.Pattern;

/** Fabric's ids, which are kept and compared in lower case. */
public final class Guids {
    private static final Pattern GUID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private Guids() {}

    public static boolean isGuid(String text) {
        return GUID.matcher(text).matches();
    }

    public static String lowerCase(String id) {
        return id.toLowerCase(Locale.ROOT);
    }

    /** Ids from an answer become parts of URLs and of SQL, so nothing else may pass for one. */
    static String checked(String id) {
        if (!isGuid(id)) {
            throw FabricException.malformed();
        }
        return lowerCase(id);
    }
}
