package io.pqax.export.internal;

import io.pqax.format.TableSchema;
import java.nio.file.Path;

/** One footprint's rows of a table, complete in a scratch file. */
public record StagedTable(TableSchema schema, Path file, long rowCount) {
    public String name() {
        return schema.name();
    }

    public long size() {
        return file.toFile().length();
    }
}
