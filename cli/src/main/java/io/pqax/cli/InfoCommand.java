package io.pqax.cli;

import io.pqax.cli.options.Commands;
import io.pqax.cli.options.FootprintFile;
import io.pqax.format.FootprintReader;
import io.pqax.format.Manifest;
import io.pqax.format.Unknown;
import io.pqax.format.internal.json.JsonValues;
import io.pqax.measure.internal.TextTable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "info", description = "Show a footprint's manifest, parts and row counts.")
@SuppressWarnings("NullAway.Init")
final class InfoCommand implements Callable<Integer> {
    private static final List<String> OBFUSCATOR_MEMBERS =
            List.of("obfuscatorDictionaryId", "obfuscatorLib", "obfuscatorLibVersion");

    @Spec
    private CommandSpec spec;

    @Mixin
    private FootprintFile file;

    @Override
    public Integer call() {
        return file.read(reader -> {
            print("file: " + file.path());
            if (reader.embeddedPart() != null) {
                print("embedded part: " + reader.embeddedPart()
                        + (reader.isEmbeddedDeflated() ? ", deflated" : ", stored"));
            }
            printMembers(reader.manifest());
            printParts(reader);
            return Commands.FINE;
        });
    }

    private void printMembers(Manifest manifest) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>(manifest.members());
        print("format: " + members.remove("format"));
        print("formatVersion: " + members.remove("formatVersion"));
        StringJoiner collection = new StringJoiner(", ");
        if (members.remove("collection") instanceof Map<?, ?> values) {
            values.forEach((name, value) -> collection.add(name + " " + text(value)));
        }
        print("collection: " + collection);
        for (String name : OBFUSCATOR_MEMBERS) {
            Object value = members.remove(name);
            if (value != null) {
                print(name + ": " + text(value));
            }
        }
        members.remove("parts");
        if (!members.isEmpty()) {
            print("other members: " + String.join(", ", members.keySet()));
        }
    }

    private void printParts(FootprintReader reader) {
        List<Manifest.Part> parts = reader.manifest().parts();
        int width = parts.stream().mapToInt(part -> part.name().length()).max().orElse(0);
        Map<String, Long> totals = new LinkedHashMap<>();
        print("parts: " + parts.size());
        for (Manifest.Part part : parts) {
            FootprintReader.PartSize size = reader.partSize(part.name());
            String sizes = size == null
                    ? "missing from the archive"
                    : String.format(
                            Locale.US, "%,10d bytes in the zip, %,11d of JSON", size.compressed(), size.uncompressed());
            print("  " + part.name() + " ".repeat(width - part.name().length() + 2) + sizes + "  "
                    + counts(part.tables()));
            part.tables().forEach((table, rows) -> totals.merge(table, rows, Unknown::plus));
        }
        print("rows: " + counts(totals));
    }

    private static String counts(Map<String, Long> rowsByTable) {
        StringJoiner counts = new StringJoiner(", ");
        rowsByTable.forEach((table, rows) ->
                counts.add(table + " " + (Unknown.isKnown(rows) ? String.format(Locale.US, "%,d", rows) : "n/a")));
        return counts.toString();
    }

    private static String text(@Nullable Object value) {
        return value instanceof Map || value instanceof List ? JsonValues.toJson(value) : String.valueOf(value);
    }

    private void print(String line) {
        spec.commandLine().getOut().println(TextTable.printable(line));
    }
}
