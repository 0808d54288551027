package io.pqax.table.internal.delta.actions;

import static io.pqax.format.Unknown.UNKNOWN;
import static io.pqax.format.Unknown.isKnown;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.pqax.internal.BinaryReader;
import io.pqax.internal.BinaryWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What we use of a file's statistics: its rows, and the nulls of its top-level columns. Bounds are never kept. */
public final class FileStats {
    private long rowCount = UNKNOWN;
    private boolean isDamaged;
    private List<String> columns = new ArrayList<>();
    private long[] nullCounts = new long[8];

    private FileStats() {}

    /** From the {@code stats} of an add action, else from a checkpoint's {@code stats_parsed}. */
    public static FileStats of(Struct add) {
        FileStats stats = new FileStats();
        String json = add.text("stats");
        if (json == null || json.isEmpty()) {
            Struct parsed = add.child("stats_parsed");
            if (parsed != null) {
                stats.copy(parsed);
            }
            return stats;
        }
        try (JsonParser parser = LogJson.FACTORY.createParser(json)) {
            stats.parse(parser);
            return stats;
        } catch (IOException damaged) {
            FileStats none = new FileStats();
            none.isDamaged = true;
            return none;
        }
    }

    /** @param previousColumns of the statistics read before these */
    static FileStats read(BinaryReader in, List<String> previousColumns) {
        FileStats stats = new FileStats();
        stats.rowCount = in.readLong();
        stats.isDamaged = in.readFlag();
        stats.columns = in.readFlag() ? previousColumns : CompactValues.readTexts(in);
        stats.nullCounts = new long[stats.columns.size()];
        for (int column = 0; column < stats.nullCounts.length; column++) {
            stats.nullCounts[column] = in.readLong();
        }
        return stats;
    }

    /** Files in a row nearly always have the same columns, which are then not repeated. */
    void write(BinaryWriter out, List<String> previousColumns) {
        boolean isRepeat = columns.equals(previousColumns);
        out.writeLong(rowCount).writeFlag(isDamaged).writeFlag(isRepeat);
        if (!isRepeat) {
            CompactValues.writeTexts(out, columns);
        }
        for (int column = 0; column < columns.size(); column++) {
            out.writeLong(nullCounts[column]);
        }
    }

    public long rowCount() {
        return rowCount;
    }

    public boolean isDamaged() {
        return isDamaged;
    }

    /** The physical names of the columns that have a null count. */
    public List<String> columns() {
        return columns;
    }

    public long nullCount(int column) {
        return nullCounts[column];
    }

    private void copy(Struct parsed) {
        rowCount = parsed.count("numRecords");
        Struct nulls = parsed.child("nullCount");
        if (nulls != null) {
            for (String column : nulls.names()) {
                addNullCount(column, nulls.count(column));
            }
        }
    }

    private void parse(JsonParser parser) throws IOException {
        if (parser.nextToken() != JsonToken.START_OBJECT) {
            throw new IOException("The statistics are no object.");
        }
        for (String name; (name = parser.nextFieldName()) != null; ) {
            if (parser.nextToken() == JsonToken.START_OBJECT && name.equals("nullCount")) {
                for (String column; (column = parser.nextFieldName()) != null; ) {
                    parser.nextToken();
                    addNullCount(column, count(parser));
                }
            } else if (name.equals("numRecords")) {
                rowCount = count(parser);
            } else {
                parser.skipChildren();
            }
        }
        if (parser.nextToken() != null) {
            throw new IOException("Something follows the statistics.");
        }
    }

    private static long count(JsonParser parser) throws IOException {
        boolean isLong = parser.skipChildren().currentToken() == JsonToken.VALUE_NUMBER_INT
                && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER;
        return isLong ? Struct.countOrUnknown(parser.getLongValue()) : UNKNOWN;
    }

    private void addNullCount(String column, long nulls) {
        if (isKnown(nulls)) {
            if (columns.size() == nullCounts.length) {
                nullCounts = Arrays.copyOf(nullCounts, 4 * nullCounts.length);
            }
            nullCounts[columns.size()] = nulls;
            columns.add(column);
        }
    }
}
