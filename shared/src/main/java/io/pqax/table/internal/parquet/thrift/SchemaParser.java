package io.pqax.table.internal.parquet.thrift;

import io.pqax.table.internal.parquet.FileSchema;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Parses the schemas of one table's footers. A file nearly always has the schema of the one before, byte for byte,
 * which then costs one comparison. Safe for many threads.
 */
public final class SchemaParser {
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Seen(byte[] thrift, FileSchema schema) {}

    private volatile @Nullable Seen last;

    @Nullable
    FileSchema parseOr(ThriftReader in, @Nullable FileSchema fallback) {
        Seen seen = last;
        if (seen != null && in.passList(seen.thrift())) {
            return seen.schema();
        }
        int start = in.position();
        int count = in.enterStructs();
        if (count < 0) {
            return fallback;
        }
        List<SchemaElement> elements = new ArrayList<>();
        while (elements.size() < count) {
            elements.add(SchemaElement.parse(in));
        }
        FileSchema schema = new FileSchema(elements);
        last = new Seen(in.bytesFrom(start), schema);
        return schema;
    }
}
