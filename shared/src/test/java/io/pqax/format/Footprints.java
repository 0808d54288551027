package io.pqax.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** Small footprints for tests: written by our writer, or typed out and zipped by the JDK. */
public final class Footprints {
    static final CollectionInfo COLLECTION =
            new CollectionInfo("test", "1", null, null, 0L, 1000L, 2L, true, true, 3L, null);
    public static final ObjectMapper JACKSON = new ObjectMapper();

    private Footprints() {}

    static Path write(Path file, RowSet rows) {
        try (FootprintWriter writer = new FootprintWriter(file)) {
            writer.finish(COLLECTION, rows);
        }
        return file;
    }

    /** A valid footprint of one table with two files of one chunk each. Single quotes stand for double ones. */
    static Map<String, String> typed() {
        Map<String, String> entries = new LinkedHashMap<>();
        entries.put("manifest.json", """
                {'format':'pqax','formatVersion':'0.2','collection':{'level':2},'parts':[
                {'name':'summary.json','tables':{'tables':1,'columns':1,'physicalSchemas':1,'physicalColumns':1}},
                {'name':'files.json','tables':{'files':2}},{'name':'groups','tables':{'rowGroups':2}},
                {'name':'chunks','tables':{'columnChunks':2}}]}""");
        entries.put("summary.json", """
                {'tables':{'id':[1],'name':['t'],'format':['Delta'],'detailDepth':['Column chunks'],'fileCount':[2],
                'fileSize':[30],'rowGroupCount':[2],'compressedSize':[11],'createdAt':['2026-10-05T08:15:30.000Z']},
                'columns':{'id':[1],'table':[1],'name':['c'],'dataType':['long'],'compressedSize':[ 11 ]},
                'physicalSchemas':{'id':[1],'table':[1]},'physicalColumns':{'id':[1],'physicalSchema':[1],
                'ordinal':[0],'path':[['c']],'physicalType':['INT64'],'column':[1]}}""");
        entries.put("files.json", "{'files':{'id':[1,2],'table':[1,1],'fileSize':[10,20]}}");
        entries.put("groups", "{'rowGroups':{'id':[1,2],'file':[1,2],'ordinal':[0,0],'rowCount':[4,4]}}");
        entries.put("chunks", """
                {'columnChunks':{'rowGroup':[1,2],'physicalColumn':[1,1],'compressedSize':[5,6],
                'uncompressedSize':[7,8],'encodings':[['PLAIN'],['PLAIN']]}}""");
        return entries;
    }

    static Map<String, String> typed(String entry, String text, String replacement) {
        Map<String, String> entries = typed();
        assertThat(entries.get(entry)).contains(text);
        entries.put(entry, entries.get(entry).replace(text, replacement));
        return entries;
    }

    static Path zip(Path file, Map<String, String> entries) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            for (Map.Entry<String, String> entry : entries.entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue().replace('\'', '"').getBytes(UTF_8));
            }
        }
        return file;
    }

    static Path embed(Path file, String name, byte[] content) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            zip.putNextEntry(new ZipEntry(name));
            zip.write(content);
        }
        return file;
    }

    static Map<String, String> unzip(Path file) throws IOException {
        Map<String, String> entries = new LinkedHashMap<>();
        try (ZipFile zip = new ZipFile(file.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                entries.put(
                        entry.getName(), new String(zip.getInputStream(entry).readAllBytes(), UTF_8));
            }
        }
        return entries;
    }

    static List<String> codes(Path file) {
        return Validator.check(file).issues().stream()
                .map(Violation::code)
                .distinct()
                .toList();
    }

    /** A valid footprint with one row in every table and a value in every field. */
    @SuppressWarnings("unchecked")
    static RowSet filled(Function<String, String> textOfField) {
        RowSet rows = new RowSet();
        for (TableSchema table : PqaxTables.TABLES) {
            Row row = rows.add(table);
            for (Field<?> field : table.fields()) {
                row.set((Field<Object>) field, value(field, table.name() + "." + field.name(), textOfField));
            }
        }
        return rows;
    }

    private static Object value(Field<?> field, String place, Function<String, String> textOfField) {
        String text = textOfField.apply(place);
        return switch (field.type()) {
            case BOOLEAN -> true;
            case TEXT -> text;
            case TEXT_LIST -> List.of(text);
            case TEXT_MAP -> Map.of(text, text);
            case REFERENCE_LIST -> List.of(1L);
            case OBJECT ->
                field.members().stream()
                        .collect(Collectors.toMap(
                                Field::name, member -> value(member, place + "." + member.name(), textOfField)));
            default -> 1L;
        };
    }
}
