package io.pqax.table.internal.delta.actions;

import io.pqax.internal.BinaryReader;
import io.pqax.internal.BinaryWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Optional values, lists and maps in the compact form of parsed log files. */
final class CompactValues {
    private CompactValues() {}

    static <T> void writeOptional(BinaryWriter out, @Nullable T value, BiConsumer<T, BinaryWriter> write) {
        out.writeFlag(value != null);
        if (value != null) {
            write.accept(value, out);
        }
    }

    static <T> @Nullable T readOptional(BinaryReader in, Function<BinaryReader, T> read) {
        return in.readFlag() ? read.apply(in) : null;
    }

    static void writeTexts(BinaryWriter out, Collection<String> texts) {
        out.writeLong(texts.size());
        for (String text : texts) {
            out.writeText(text);
        }
    }

    static List<String> readTexts(BinaryReader in) {
        List<String> texts = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            texts.add(in.readText());
        }
        return texts;
    }

    static void writeMap(BinaryWriter out, Map<String, String> map) {
        out.writeLong(map.size());
        for (Map.Entry<String, String> entry : map.entrySet()) {
            out.writeText(entry.getKey()).writeText(entry.getValue());
        }
    }

    static Map<String, String> readMap(BinaryReader in) {
        int size = in.readInt();
        if (size == 0) {
            return Map.of();
        }
        Map<String, String> map = new LinkedHashMap<>();
        for (int entry = 0; entry < size; entry++) {
            map.put(in.readText(), in.readText());
        }
        return map;
    }
}
