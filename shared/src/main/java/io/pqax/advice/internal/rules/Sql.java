package io.pqax.advice.internal.rules;

import io.pqax.format.fields.TableFields;
import io.pqax.measure.MeasuredTable;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Names and values in Spark SQL, quoted so that they stay text. */
final class Sql {
    private Sql() {}

    static String identifier(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    static String literal(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
    }

    /** By its location, which means the same in every notebook whatever its default lakehouse. */
    static String deltaTable(MeasuredTable table) {
        String location = table.row().get(TableFields.LOCATION);
        return location == null ? name(table) : "delta." + identifier(location);
    }

    /** A call of one of Iceberg's procedures, which find a table only by its name in a catalog. */
    static String icebergCall(String catalog, String procedure, MeasuredTable table, String moreArguments) {
        return "CALL " + identifier(catalog) + ".system." + procedure + "(table => " + literal(name(table))
                + moreArguments + ")";
    }

    static String setProperty(String table, String key, String value) {
        return "ALTER TABLE " + table + " SET TBLPROPERTIES (" + literal(key) + " = " + literal(value) + ")";
    }

    private static String name(MeasuredTable table) {
        MeasuredTable.Place place = table.place();
        return Stream.concat(place.namespace().stream(), Stream.of(place.name()))
                .map(Sql::identifier)
                .collect(Collectors.joining("."));
    }
}
