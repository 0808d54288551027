package io.pqax.collect.internal.work;

import io.pqax.format.Field;
import io.pqax.format.Rows;
import io.pqax.format.TableSchema;
import io.pqax.format.fields.FileFields;
import io.pqax.internal.BinaryReader;
import io.pqax.internal.BinaryWriter;
import io.pqax.storage.Entry;
import io.pqax.table.internal.DataFile;
import org.jspecify.annotations.Nullable;

/**
 * Some of a table's live files: few enough that one activity reads their footers in a minute or two.
 *
 * @param files their rows, with what the table format says and masked paths
 * @param wanted the files among them whose footers are to be read, with their real paths
 */
public record Slice(Rows files, Rows wanted) {
    private static final TableSchema WANTED = new TableSchema("wanted");
    private static final Field<Long> ROW = WANTED.integer("row");
    private static final Field<String> PATH = WANTED.text("path");
    private static final Field<Long> SIZE = WANTED.integer("size");
    private static final Field<Long> VERSION = WANTED.integer("version");

    private static final int BYTES_A_FILE = 300;

    public static Slice empty() {
        return new Slice(new Rows(FileFields.SCHEMA), new Rows(WANTED));
    }

    /** Asks for the footer of a file, by the size that it is stored with. No request is made for one outside the table. */
    public void want(int row, DataFile file, long version) {
        wanted.add()
                .set(ROW, row)
                .set(PATH, file.isOutside() ? null : file.path())
                .set(SIZE, file.storedSize())
                .set(VERSION, version);
    }

    /** The position in {@link #files} of a wanted file. */
    public int rowOf(int index) {
        return (int) wanted.getLong(index, ROW);
    }

    /** A wanted file; null if it is outside the table. */
    @Nullable
    Entry entry(int index) {
        String path = wanted.get(index, PATH);
        long size = wanted.getLong(index, SIZE);
        return path == null ? null : new Entry(path, Entry.Kind.FILE, size, 0, wanted.getLong(index, VERSION));
    }

    public byte[] encode() {
        BinaryWriter out = new BinaryWriter(BYTES_A_FILE * files.size());
        RowsCodec.write(out, files);
        RowsCodec.write(out, wanted);
        return out.toBytes();
    }

    public static Slice decode(byte[] bytes) {
        BinaryReader in = new BinaryReader(bytes);
        return new Slice(RowsCodec.read(in, FileFields.SCHEMA), RowsCodec.read(in, WANTED));
    }
}
