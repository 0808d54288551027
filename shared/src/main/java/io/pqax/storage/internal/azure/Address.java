package io.pqax.storage.internal.azure;

import io.pqax.storage.Entry;
import io.pqax.storage.internal.StorePaths;
import io.pqax.storage.internal.Uris;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A folder in Azure.
 *
 * @param host in lower case, with its port if it has one
 * @param isEmulator whether the account is named in the path, as on Azurite
 * @param isFlat whether folders are only prefixes of names, to be listed through the Blob API
 * @param container the container or workspace, unescaped; empty for the account itself
 * @param folder unescaped; empty for the container itself
 */
public record Address(String host, boolean isEmulator, boolean isFlat, String container, String folder) {
    /** Azurite's well-known account. No real host has a port, so no real container is mistaken for it. */
    private static final String EMULATOR_ACCOUNT = "devstoreaccount1";

    private static final String HOST = "(?<host>[a-z0-9.-]+(?::\\d{1,5})?)(?<path>/.*)?";
    private static final Pattern HTTPS = Pattern.compile("(?is)https://" + HOST);
    private static final Pattern ABFSS = Pattern.compile("(?is)(?:abfs|wasb)s?://(?<container>[^/]+)@" + HOST);

    private static final Pattern SHOWN_NAME =
            Pattern.compile("_last_checkpoint|[^=]*\\.(parquet|vortex|json|avro|crc|pqax)");

    /** The message of a refusal never quotes the location, which may hold a signature. */
    public static Address parse(String location) {
        Matcher https = HTTPS.matcher(location);
        Matcher form = https.matches() ? https : ABFSS.matcher(location);
        if (!form.matches()) {
            throw new IllegalArgumentException("A location in Azure must be https://host/container/folder or"
                    + " abfss://container@host/folder. Plain http is refused, because a token would travel over it.");
        }
        String host = form.group("host").toLowerCase(Locale.ROOT).replaceFirst(":443$", "");
        String path = (https.matches() ? "" : form.group("container")) + "/"
                + (form.group("path") == null ? "" : form.group("path"));
        if (path.matches("(?s).*\\?(.*&)?sig=.*")) {
            throw new IllegalArgumentException(
                    "The location holds a shared access signature. Remove it: access is by identity only.");
        }
        if (StorePaths.climbs(path)) {
            throw new IllegalArgumentException("A location in Azure must not hold '..'.");
        }
        path = (path + "/").replaceAll("/+", "/").replaceFirst("^/", "");
        boolean isEmulator = host.contains(":") && path.startsWith(EMULATOR_ACCOUNT + "/");
        String[] parts = path.substring(isEmulator ? EMULATOR_ACCOUNT.length() + 1 : 0)
                .replaceFirst("/$", "")
                .split("/", 2);
        return new Address(
                host, isEmulator, isEmulator || host.contains(".blob."), parts[0], parts.length > 1 ? parts[1] : "");
    }

    Address at(String path) {
        return new Address(host, isEmulator, isFlat, container, StorePaths.below(folder, path));
    }

    /** The same folder through the Blob API. */
    Address flat() {
        return new Address(blobHost(), isEmulator, true, container, folder);
    }

    boolean isOneLake() {
        return host.endsWith(".fabric.microsoft.com");
    }

    /** A host that is neither this nor OneLake, such as a proxy, could be either. */
    boolean isStorageAccount() {
        return isEmulator || host.contains(".core.") || host.endsWith(".storage.azure.net");
    }

    /** Whether the host is known to be OneLake, a storage account, or a stand-in for them on this machine. */
    public boolean isKnownStorage() {
        return isOneLake() || isStorageAccount() || host.matches("(127\\.0\\.0\\.1|localhost):\\d+");
    }

    public String endpoint() {
        return "https://" + host + (isEmulator ? "/" + EMULATOR_ACCOUNT : "");
    }

    /** The same account's host for the Blob API, which alone can create a whole file in one step. */
    public String blobEndpoint() {
        return flat().endpoint();
    }

    private String blobHost() {
        return isOneLake() || isStorageAccount() ? host.replace(".dfs.", ".blob.") : host;
    }

    String containerUrl() {
        return endpoint() + "/" + escape(container);
    }

    String url() {
        return containerUrl() + "/" + escape(folder);
    }

    public String location() {
        String root = isEmulator ? endpoint() + "/" + container : "abfss://" + container + "@" + host;
        return folder.isEmpty() ? root : root + "/" + folder;
    }

    /** For the request log: the last name alone, and only if it is that of a table's file or one of ours. */
    String label() {
        String name = Entry.nameOf(folder);
        return SHOWN_NAME.matcher(name).matches() ? name : "file";
    }

    /** For a path or a query's value; slashes stay. */
    public static String escape(String text) {
        return Uris.escape(text).replace("%2F", "/");
    }
}
