package io.pqax.format.fields.own;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** What a file holds, as far as its name tells. */
public enum FileKind {
    PARQUET("parquet parq pqt pq"),
    /** The other binary formats of tables. */
    BINARY_TABLE("arrow avro db duckdb feather lance orc puffin sqlite vortex"),
    CSV("csv psv tsv"),
    JSON("json jsonl ndjson"),
    TEXT("conf htm html ipynb js log md properties py sh sql text txt xml yaml yml"),
    DOCUMENT("doc docx pbix pdf ppt pptx xls xlsb xlsm xlsx"),
    MEDIA("avi bmp gif heic jpeg jpg mkv mov mp3 mp4 png svg tif tiff wav webp"),
    ARCHIVE("7z bak bz2 gz jar lz4 rar snappy tar tgz whl xz zip zst"),
    OTHER("bin crc npy onnx pkl pt safetensors tmp"),
    /** No suffix, or one that is not known. */
    UNKNOWN("");

    private static final Set<String> COMPRESSIONS = Set.of("bz2", "gz", "lz4", "snappy", "xz", "zst");
    private static final Map<String, FileKind> BY_SUFFIX = new HashMap<>();

    static {
        for (FileKind kind : values()) {
            List.of(kind.suffixes.split(" ")).forEach(suffix -> BY_SUFFIX.put(suffix, kind));
        }
    }

    private final String suffixes;

    FileKind(String suffixes) {
        this.suffixes = suffixes;
    }

    /** Its key in a footprint, such as {@code binary-table}. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Compressed text, such as {@code orders.csv.gz}, is of the kind that it unpacks to. */
    public static FileKind of(String name) {
        int dot = name.lastIndexOf('.');
        String suffix = dot < 0 ? "" : name.substring(dot + 1).toLowerCase(Locale.ROOT);
        FileKind kind = BY_SUFFIX.getOrDefault(suffix, UNKNOWN);
        if (kind == ARCHIVE && COMPRESSIONS.contains(suffix)) {
            int before = name.lastIndexOf('.', dot - 1);
            FileKind unpacked = before < 0
                    ? kind
                    : BY_SUFFIX.get(name.substring(before + 1, dot).toLowerCase(Locale.ROOT));
            return unpacked == CSV || unpacked == JSON || unpacked == TEXT ? unpacked : kind;
        }
        return kind;
    }
}
