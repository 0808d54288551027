package io.pqax.collect.internal.discover;

import io.pqax.collect.internal.listing.FolderNames;
import io.pqax.collect.internal.listing.FolderPaths;
import io.pqax.collect.internal.listing.Item;
import io.pqax.collect.internal.listing.TierSizes;
import io.pqax.format.Row;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.ItemKind;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Writes what discovery knows of each table of one footprint into its row.
 *
 * <p>A mail address or the value of a {@code name=value} folder above a table is replaced by a token that is made from
 * the table's id. It stays the same from night to night, and no list of likely values can be tried against it. A table
 * without an id is numbered instead.
 */
public final class TableNames {
    private static final int TOKEN_LENGTH = 8;

    private final boolean keepsValues;
    private final Map<String, Integer> uses = new HashMap<>();

    public TableNames(boolean keepsValues) {
        this.keepsValues = keepsValues;
    }

    /** The row must already have the table's id, if there is one. */
    public void write(TableRef table, Row row) {
        List<String> names = table.names();
        String location = table.location();
        boolean isMasked = !keepsValues
                && table.item().kind() != ItemKind.SHARE
                && FolderPaths.segments(table.folder()).stream().anyMatch(FolderNames::isPrivate);
        if (isMasked) {
            String token = token(table, row.get(TableFields.TABLE_ID));
            names = mask(names, token);
            location =
                    table.item().location() + "/" + String.join("/", mask(FolderPaths.segments(table.folder()), token));
        }
        row.set(TableFields.NAMESPACE, names.subList(0, names.size() - 1))
                .set(TableFields.NAME, names.get(names.size() - 1))
                .set(TableFields.LOCATION, location)
                .set(TableFields.IS_NAME_MASKED, isMasked ? true : null)
                .set(TableFields.ITEM_KIND, table.site().itemKind().label())
                .set(TableFields.IS_SHORTCUT, table.isShortcut() ? true : null)
                .set(TableFields.MAY_BE_SHORTCUT, table.site().shortcuts() == Item.Shortcuts.NOT_SHOWN ? true : null);
        TierSizes tiers = table.listed() == null ? null : table.listed().tiers();
        if (tiers != null) {
            row.set(TableFields.COOL_SIZE, tiers.cool())
                    .set(TableFields.COLD_SIZE, tiers.cold())
                    .set(TableFields.ARCHIVE_SIZE, tiers.archive())
                    .set(TableFields.SOFT_DELETED_SIZE, tiers.softDeleted());
        }
    }

    /** Copies of a table have its id, so they are numbered too. */
    private String token(TableRef table, @Nullable String tableId) {
        String hash = tableId == null
                ? ""
                : UUID.nameUUIDFromBytes(tableId.getBytes(StandardCharsets.UTF_8))
                        .toString()
                        .substring(0, TOKEN_LENGTH);
        int earlier = uses.merge(table.item().location() + "/" + table.label() + "/" + hash, 1, Integer::sum) - 1;
        return hash.isEmpty() ? String.valueOf(earlier) : earlier == 0 ? hash : hash + "-" + earlier;
    }

    private static List<String> mask(List<String> names, String token) {
        return names.stream()
                .map(name -> FolderNames.isPrivate(name) ? FolderNames.maskPrivate(name) + token : name)
                .toList();
    }
}
