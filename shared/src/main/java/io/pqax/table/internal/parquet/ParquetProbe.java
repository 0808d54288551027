package io.pqax.table.internal.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.pqax.storage.Entry;
import io.pqax.storage.RangeReader;
import java.util.Arrays;
import java.util.Locale;
import java.util.Set;

/** Recognises Parquet files by name or, as Hive and Trino give them no suffix, by their last bytes. */
public final class ParquetProbe {
    private static final byte[] MAGIC = "PAR1".getBytes(US_ASCII);

    /** The magic at both ends, and the footer's length. */
    private static final int SMALLEST_FILE = 12;

    private static final Set<String> PARQUET_SUFFIXES = Set.of("parquet", "parq", "pqt", "pq");

    /** Suffixes that settle that a file is something else. */
    private static final Set<String> OTHER_SUFFIXES = Set.of(
            "7z",
            "arrow",
            "avro",
            "bak",
            "bin",
            "bmp",
            "bz2",
            "conf",
            "crc",
            "csv",
            "db",
            "doc",
            "docx",
            "feather",
            "gif",
            "gz",
            "htm",
            "html",
            "ipynb",
            "jar",
            "jpeg",
            "jpg",
            "js",
            "json",
            "jsonl",
            "lance",
            "log",
            "md",
            "mov",
            "mp3",
            "mp4",
            "ndjson",
            "npy",
            "onnx",
            "orc",
            "pbix",
            "pdf",
            "pkl",
            "png",
            "ppt",
            "pptx",
            "properties",
            "pt",
            "puffin",
            "py",
            "sh",
            "sql",
            "svg",
            "tar",
            "text",
            "tgz",
            "tif",
            "tiff",
            "tmp",
            "tsv",
            "txt",
            "vortex",
            "wav",
            "webp",
            "whl",
            "xls",
            "xlsx",
            "xml",
            "xz",
            "yaml",
            "yml",
            "zip",
            "zst");

    private ParquetProbe() {}

    public static boolean hasParquetSuffix(String name) {
        return PARQUET_SUFFIXES.contains(suffix(name));
    }

    /** Whether only its content can tell: the file is not hidden, has no known suffix, and is long enough. */
    public static boolean mayBeParquet(Entry file) {
        String name = file.name();
        String suffix = suffix(name);
        return file.size() >= SMALLEST_FILE
                && !name.startsWith(".")
                && !name.startsWith("_")
                && !PARQUET_SUFFIXES.contains(suffix)
                && !OTHER_SUFFIXES.contains(suffix);
    }

    /** Reads the file's last four bytes, in one request. A failure of storage is thrown. */
    public static boolean endsLikeParquet(RangeReader store, Entry file) {
        return Arrays.equals(MAGIC, store.read(file.path(), file.size() - MAGIC.length, MAGIC.length));
    }

    private static String suffix(String name) {
        int dot = name.lastIndexOf('.');
        return dot < 0 ? "" : name.substring(dot + 1).toLowerCase(Locale.ROOT);
    }
}
