package io.pqax.format.fields.labels;

import io.pqax.format.Row;
import io.pqax.format.fields.SourceFields;
import io.pqax.format.fields.TableFields;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a table lies in, which decides who may maintain it. */
public enum ItemKind {
    LAKEHOUSE("OneLake lakehouse", "lakehouse"),
    WAREHOUSE("OneLake warehouse", "warehouse", "datawarehouse"),
    MIRRORED_DATABASE("OneLake mirrored database", "mirroreddatabase", "mountedrelationaldatabase"),
    SQL_DATABASE("OneLake SQL database", "sqldatabase", "sqldbnative"),
    /** A Fabric item of any other kind, or one whose kind its address does not tell. */
    OTHER_ITEM("OneLake item"),
    /** Plain storage, outside any Fabric item. */
    STORAGE("Storage folder"),
    SHARE("Delta Sharing");

    private static final String GUID = "\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}";

    /** A folder with a suffix or an id for its name, and then one of the two folders that items keep their data in. */
    private static final Pattern ITEM_FOLDER =
            Pattern.compile("(?i)/([^/]+\\.[a-z]+|" + GUID + ")(?=/(tables|files)(?:/|$))");

    private static final Pattern ONELAKE =
            Pattern.compile("(?i)(?:abfss://[^/]+@[^/]+|https://[^/]+)\\.fabric\\.microsoft\\.com(?::\\d+)?/.*");

    private final String label;
    private final Pattern suffixes;

    ItemKind(String label, String... suffixes) {
        this.label = label;
        this.suffixes = Pattern.compile("(?is).+\\.(" + String.join("|", suffixes) + ")");
    }

    /** Its text in {@code sources.kind} and {@code pqaz_itemKind}. */
    public String label() {
        return label;
    }

    /** The kind of a table's item, also in a footprint that does not record it. What nothing tells is another item. */
    public static ItemKind of(Row table, @Nullable Row source) {
        ItemKind ofSource =
                ofLabel(source == null ? null : source.get(SourceFields.KIND)).orElse(OTHER_ITEM);
        return ofLabel(table.get(TableFields.ITEM_KIND))
                .orElseGet(() -> ofSource == STORAGE ? ofLocation(table.getOr(TableFields.LOCATION, "")) : ofSource);
    }

    public static Optional<ItemKind> ofLabel(@Nullable String label) {
        return Arrays.stream(values()).filter(kind -> kind.label.equals(label)).findFirst();
    }

    /** The kind of an item by the name of its folder, such as {@code Sales.Lakehouse}. */
    public static ItemKind ofFolder(String name) {
        return Arrays.stream(values())
                .filter(kind -> kind.suffixes.matcher(name).matches())
                .findFirst()
                .orElse(OTHER_ITEM);
    }

    /** The kind of the item that a table's full path or URL leads through, or plain storage if there is none. */
    public static ItemKind ofLocation(String location) {
        boolean isOneLake = ONELAKE.matcher(location).matches();
        Matcher item = ITEM_FOLDER.matcher(location.replace('\\', '/').replaceFirst("^\\w+://[^/]*", ""));
        while (item.find()) {
            ItemKind kind = ofFolder(item.group(1));
            // Unity Catalog has "<id>/tables" too, so an unknown folder counts only before Fabric's own spelling.
            if (kind != OTHER_ITEM || item.group(2).equals("Tables")) {
                return kind;
            }
        }
        return isOneLake ? OTHER_ITEM : STORAGE;
    }
}
