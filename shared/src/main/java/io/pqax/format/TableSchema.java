package io.pqax.format;

import io.pqax.format.Field.Trait;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A table and its fields, in the order of an export's columns. The methods named after a type each declare one field,
 * and are for the static initializer of the class that declares the table.
 */
public final class TableSchema {
    private final String name;
    private final List<Field<?>> fields = new ArrayList<>();
    private final Map<String, Field<?>> fieldsByName = new HashMap<>();
    private @Nullable Field<Long> idField;

    public TableSchema(String name) {
        this.name = name;
    }

    public String name() {
        return name;
    }

    /** Whether we added it. The format's own names never hold an underscore. */
    public boolean isExtension() {
        return name.contains("_");
    }

    public List<Field<?>> fields() {
        return Collections.unmodifiableList(fields);
    }

    public List<String> fieldNames() {
        return fields.stream().map(Field::name).toList();
    }

    public @Nullable Field<?> find(String fieldName) {
        return fieldsByName.get(fieldName);
    }

    /** Null for a table whose rows have no id. */
    public @Nullable Field<Long> idField() {
        return idField;
    }

    public Field<Long> id() {
        idField = declare("id", FieldType.ID, null, List.of(), Trait.REQUIRED);
        return idField;
    }

    public Field<Long> reference(String field, String target, Trait... traits) {
        return declare(field, FieldType.REFERENCE, target, List.of(), traits);
    }

    public Field<List<Long>> references(String field, String target) {
        return declare(field, FieldType.REFERENCE_LIST, target, List.of());
    }

    public Field<Long> integer(String field, Trait... traits) {
        return plain(field, FieldType.INTEGER, traits);
    }

    public Field<Long> timestamp(String field) {
        return plain(field, FieldType.TIMESTAMP);
    }

    public Field<Long> date(String field) {
        return plain(field, FieldType.DATE);
    }

    public Field<Double> number(String field) {
        return plain(field, FieldType.NUMBER);
    }

    public Field<Boolean> flag(String field) {
        return plain(field, FieldType.BOOLEAN);
    }

    public Field<String> text(String field, Trait... traits) {
        return plain(field, FieldType.TEXT, traits);
    }

    public Field<List<String>> texts(String field, Trait... traits) {
        return plain(field, FieldType.TEXT_LIST, traits);
    }

    public Field<Map<String, String>> map(String field, Trait... traits) {
        return plain(field, FieldType.TEXT_MAP, traits);
    }

    public Field<Map<String, Object>> object(String field, TableSchema members) {
        return declare(field, FieldType.OBJECT, null, members.fields());
    }

    private <T> Field<T> plain(String field, FieldType type, Trait... traits) {
        return declare(field, type, null, List.of(), traits);
    }

    private <T> Field<T> declare(
            String field, FieldType type, @Nullable String target, List<Field<?>> members, Trait... traits) {
        Field<T> declared = new Field<>(fields.size(), field, type, Set.of(traits), target, members);
        fields.add(declared);
        fieldsByName.put(field, declared);
        return declared;
    }

    @Override
    public String toString() {
        return name;
    }
}
