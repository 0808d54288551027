package io.pqax.table.internal.iceberg;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import io.pqax.table.internal.StoredParts;
import io.pqax.table.internal.delta.MemoryTable;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/**
 * Any metadata file, manifest list or manifest gives a snapshot whose bytes add up. An input takes the place of the
 * file that it resembles, in the table that the kept inputs form.
 */
public final class IcebergFuzz {
    private static final String METADATA = "v9.metadata.json";
    private static final String LIST = "list.avro";
    private static final String MANIFEST = "manifest.avro";

    private IcebergFuzz() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        MemoryTable table = tableWith(input);
        StoredParts.assertAddUp(table.snapshot(), table.listing());
    }

    static MemoryTable tableWith(byte[] input) throws IOException {
        String text = new String(input, ISO_8859_1);
        String replaced = !text.startsWith("Obj") ? METADATA : text.contains("manifest_path") ? LIST : MANIFEST;
        MemoryTable table = new MemoryTable().store("data/a.parquet", "data/b.parquet", "data/orphan.parquet");
        for (String name : List.of(METADATA, LIST, MANIFEST)) {
            table.put("metadata/" + name, name.equals(replaced) ? input : keptInput(name));
        }
        return table;
    }

    static byte[] keptInput(String name) throws IOException {
        try (InputStream kept = requireNonNull(IcebergFuzz.class.getResourceAsStream("/fuzz/iceberg/" + name))) {
            return kept.readAllBytes();
        }
    }
}
