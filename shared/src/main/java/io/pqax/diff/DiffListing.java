package io.pqax.diff;

import io.pqax.format.FootprintReader;
import io.pqax.measure.JsonObject;
import io.pqax.measure.TableOrder;
import java.io.PrintWriter;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A comparison as {@code pqax diff} and the HTTP API show it.
 *
 * @param top how many changes are shown; null for all
 */
public record DiffListing(
        Input older,
        Input newer,
        Comparison comparison,
        TableOrder order,
        @Nullable Integer top) {
    /** A footprint is shown under the name {@code file}. */
    public record Input(String file, FootprintReader footprint) {}

    public static DiffListing of(Input older, Input newer, TableOrder order, @Nullable Integer top) {
        return new DiffListing(older, newer, Comparison.of(older.footprint(), newer.footprint()), order, top);
    }

    /** Each starts with the name of its file. */
    public List<String> warnings() {
        return Stream.concat(
                        comparison.older().warnings().stream().map(warning -> older.file() + ": " + warning),
                        comparison.newer().warnings().stream().map(warning -> newer.file() + ": " + warning))
                .toList();
    }

    public void print(PrintWriter out) {
        DiffText.print(this, out);
    }

    public JsonObject json() {
        return DiffJson.of(this);
    }

    List<TableChange> shown() {
        return comparison.changes(order).stream()
                .limit(top == null ? Integer.MAX_VALUE : top)
                .toList();
    }
}
