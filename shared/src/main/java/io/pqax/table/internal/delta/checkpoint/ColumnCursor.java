package io.pqax.table.internal.delta.checkpoint;

import static io.pqax.format.Unknown.UNKNOWN;

import io.pqax.table.internal.delta.actions.LogException;
import io.pqax.table.internal.delta.actions.LogJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.Type;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/** Reads one column chunk forwards, by row. A value of another type reads as absent. */
final class ColumnCursor {
    private static final PrimitiveConverter UNUSED = new PrimitiveConverter() {};

    private final CheckpointField leaf;
    private final ColumnReader reader;
    private long valuesLeft;
    private long row;

    ColumnCursor(CheckpointField leaf, PageReader pages) {
        Type type = Objects.requireNonNull(leaf.type());
        PrimitiveType primitive = new PrimitiveType(
                Repetition.OPTIONAL,
                type == Type.BYTE_ARRAY ? PrimitiveTypeName.BINARY : PrimitiveTypeName.valueOf(type.name()),
                "");
        ColumnDescriptor column = new ColumnDescriptor(new String[0], primitive, leaf.repetition(), leaf.definition());
        this.leaf = leaf;
        this.reader = new ColumnReaderImpl(column, pages, UNUSED, null);
        this.valuesLeft = pages.getTotalValueCount();
    }

    /** Moves on to the first value of a row. */
    ColumnCursor at(long wanted) {
        while (row < wanted) {
            advance();
        }
        if (valuesLeft <= 0) {
            throw new LogException("A column has fewer rows than its row group.");
        }
        return this;
    }

    int definition() {
        return reader.getCurrentDefinitionLevel();
    }

    @Nullable
    String text() {
        return has(Type.BYTE_ARRAY) ? reader.getBinary().toStringUsingUTF8() : null;
    }

    long number() {
        if (has(Type.INT64)) {
            return reader.getLong();
        }
        return has(Type.INT32) ? reader.getInteger() : UNKNOWN;
    }

    @Nullable
    Boolean flag() {
        return has(Type.BOOLEAN) ? reader.getBoolean() : null;
    }

    /** The row's entries of a list or map. It leaves the row, so it can be asked only once. */
    List<@Nullable String> texts() {
        if (definition() < leaf.entryDefinition()) {
            return List.of();
        }
        List<@Nullable String> texts = new ArrayList<>();
        for (long current = row; row == current; advance()) {
            if (texts.size() == LogJson.MAX_VALUES) {
                throw new LogException("A list or map has more than " + LogJson.MAX_VALUES + " entries.");
            }
            texts.add(text());
        }
        return texts;
    }

    private boolean has(Type type) {
        return leaf.type() == type && definition() == leaf.definition();
    }

    private void advance() {
        if (definition() == leaf.definition()) {
            reader.skip();
        }
        reader.consume();
        valuesLeft--;
        if (reader.getCurrentRepetitionLevel() == 0) {
            row++;
        }
    }
}
