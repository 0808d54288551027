package io.pqax.export;

import io.pqax.format.TableSchema;
import java.nio.file.Path;

/** One footprint's rows of a table, complete in a scratch file. */
record StagedTable(TableSchema schema, Path file, long rowCount) {
    String name() {
        return schema.name();
    }

    long size() {
        return file.toFile().length();
    }
}
