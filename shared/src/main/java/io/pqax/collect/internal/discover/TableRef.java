package io.pqax.collect.internal.discover;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.pqax.collect.internal.listing.FolderNames;
import io.pqax.collect.internal.listing.Item;
import io.pqax.format.fields.labels.ItemKind;
import io.pqax.table.internal.Listing;
import io.pqax.table.internal.TableFormats.Unmarked;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A table that discovery found. It can be kept as JSON.
 *
 * @param folder relative to the item
 * @param names the namespace, then the table's own name; not masked
 * @param unmarked what it is if its listing shows no table format's metadata
 * @param others the subfolders of a dataset that are no part of it, and were searched on their own
 * @param excluded the paths within a dataset that the selection leaves out
 * @param footerSample the most footers to read; 0 if its place sets no limit
 * @param listed null if some of its folder was not listed, so that it has to be listed on its own
 */
public record TableRef(
        Item item,
        String folder,
        Site site,
        List<String> names,
        Unmarked unmarked,
        Set<String> others,
        Set<String> excluded,
        int footerSample,
        @Nullable ListedFiles listed) {
    public static final Comparator<TableRef> ORDER = Comparator.comparing((TableRef table) -> table.item.name())
            .thenComparing(table -> table.item.location())
            .thenComparing(table -> table.namespace().toArray(String[]::new), Arrays::compare)
            .thenComparing(TableRef::name);

    /**
     * Where a table is. Nothing takes it to be below its item, so a catalog could give each table a place of its own.
     *
     * @param address what opens it
     * @param location as a footprint shows it, before masking
     */
    public record Site(String address, String location, ItemKind itemKind, Item.Shortcuts shortcuts) {}

    public List<String> namespace() {
        return names.subList(0, names.size() - 1);
    }

    public String name() {
        return names.get(names.size() - 1);
    }

    /** For logs and progress: without mail addresses and the values of {@code name=value} folders. */
    public String label() {
        return names.stream()
                .map(name -> FolderNames.isPrivate(name) ? FolderNames.maskPrivate(name) : name)
                .collect(Collectors.joining("."));
    }

    /** The same table, to be listed on its own. */
    public TableRef withoutListing() {
        return new TableRef(item, folder, site, names, unmarked, others, excluded, footerSample, null);
    }

    public String location() {
        return site.location;
    }

    /** Whether it is a OneLake shortcut, or lies below one. */
    @JsonIgnore
    public boolean isShortcut() {
        return site.shortcuts == Item.Shortcuts.BEHIND_ONE;
    }

    /** False only if its whole listing shows that it has no table format's metadata. */
    public boolean mayHaveLog() {
        return unmarked == Unmarked.MISSING_LOG || listed == null;
    }

    /** Whether the files directly in a subfolder, or for the empty path in its own folder, belong to it. */
    public boolean owns(String subfolder) {
        return !isSearchedApart(subfolder) && !Listing.isBelowAny(excluded, subfolder + "/");
    }

    public boolean isSearchedApart(String subfolder) {
        return Listing.isBelowAny(others, subfolder + "/");
    }
}
