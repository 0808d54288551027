package io.pqax.collect.internal.discover;

import io.pqax.collect.internal.work.RowsCodec;
import io.pqax.internal.BinaryReader;
import io.pqax.internal.BinaryWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * A table that discovery found, or a folder on the way to one.
 *
 * @param folder relative to the item
 * @param names the namespace, then the table's own name
 */
public record TableRef(Item item, String folder, List<String> names, Role role, boolean isShortcut) {
    public static final Comparator<TableRef> ORDER = Comparator.comparing((TableRef table) -> table.item.name())
            .thenComparing(table -> table.item.location())
            .thenComparing(table -> table.namespace().toArray(String[]::new), Arrays::compare)
            .thenComparing(TableRef::name);

    /** What to make of the folder if its listing shows no table format's metadata. */
    enum Role {
        /** Discovery saved a request by not looking inside, so it may yet be a schema. */
        PRESUMED,
        /** A table whose log is missing. */
        LOGGED,
        /** A table whose log is missing, unless its files are laid out as no Delta table's leftovers would be. */
        IN_SCHEMA,
        /** A folder of data files or of partitions. Its other subfolders are searched on their own. */
        DATA_FOLDER
    }

    public List<String> namespace() {
        return names.subList(0, names.size() - 1);
    }

    public String name() {
        return names.get(names.size() - 1);
    }

    public String label() {
        return String.join(".", names);
    }

    public String location() {
        return folder.isEmpty() ? item.location() : item.location() + "/" + folder;
    }

    TableRef as(Role newRole) {
        return new TableRef(item, folder, names, newRole, isShortcut);
    }

    TableRef child(String name, boolean isChildShortcut) {
        List<String> childNames = new ArrayList<>(names);
        childNames.add(name);
        String childFolder = folder.isEmpty() ? name : folder + "/" + name;
        return new TableRef(item, childFolder, childNames, role, isShortcut || isChildShortcut);
    }

    public void writeTo(BinaryWriter out) {
        item.writeTo(out);
        out.writeText(folder);
        RowsCodec.writeValue(out, names);
        out.writeText(role.name()).writeFlag(isShortcut);
    }

    public static TableRef readFrom(BinaryReader in) {
        return new TableRef(
                Item.readFrom(in), in.readText(), RowsCodec.readTexts(in), Role.valueOf(in.readText()), in.readFlag());
    }
}
