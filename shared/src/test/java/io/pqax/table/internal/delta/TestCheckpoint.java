package io.pqax.table.internal.delta;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.pqax.table.internal.parquet.ParquetCodecs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.parquet.schema.Type;

/** Writes actions as a Parquet checkpoint, with parquet-java. */
final class TestCheckpoint {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String MAP =
            "(MAP) { repeated group key_value { required binary key; optional binary value; } }";
    private static final String LIST = "(LIST) { repeated group list { optional binary element; } }";
    private static final String VECTOR = """
            optional group deletionVector {
              optional binary storageType; optional binary pathOrInlineDv; optional int32 offset;
              optional int32 sizeInBytes; optional int64 cardinality;
            }""";
    private static final String TEMPLATE = """
            message checkpoint {
              optional group txn { optional binary appId; }
              optional group add {
                optional binary path; optional group partitionValues $MAP optional int64 size;
                optional int64 modificationTime; optional group tags $MAP $VECTOR optional binary stats;
                optional group stats_parsed {
                  optional int64 numRecords;
                  optional group minValues { optional binary id; }
                  optional group nullCount { optional group nested { optional int64 x; } optional int64 id; }
                }
              }
              optional group remove { optional binary path; optional int64 deletionTimestamp; optional int64 size; $VECTOR }
              optional group metaData {
                optional binary id; optional binary schemaString; optional group partitionColumns $LIST
                optional group configuration $MAP
              }
              optional group protocol {
                optional int32 minReaderVersion; optional int32 minWriterVersion;
                optional group readerFeatures $LIST optional group writerFeatures $LIST
              }
              optional group domainMetadata { optional binary domain; optional binary configuration; optional boolean removed; }
              optional group sidecar { optional binary path; }
            }""".replace("$MAP", MAP).replace("$LIST", LIST);

    static final MessageType SCHEMA = MessageTypeParser.parseMessageType(TEMPLATE.replace("$VECTOR", VECTOR));
    static final MessageType BEFORE_VECTORS = MessageTypeParser.parseMessageType(TEMPLATE.replace("$VECTOR", ""));

    private TestCheckpoint() {}

    static byte[] of(String... actions) {
        return of(SCHEMA, writer -> writer, List.of(actions));
    }

    static byte[] of(MessageType schema, UnaryOperator<ExampleParquetWriter.Builder> options, List<String> actions) {
        try {
            Path file = Files.createTempFile("checkpoint", ".parquet");
            try (ParquetWriter<Group> writer = options.apply(ExampleParquetWriter.builder(new LocalOutputFile(file))
                            .withConf(new PlainParquetConfiguration())
                            .withCodecFactory(new ParquetCodecs())
                            .withWriteMode(ParquetFileWriter.Mode.OVERWRITE)
                            .withType(schema))
                    .build()) {
                for (String action : actions) {
                    Group row = new SimpleGroup(schema);
                    fill(row, JSON.readTree(TestLog.json(action)));
                    writer.write(row);
                }
            }
            byte[] bytes = Files.readAllBytes(file);
            Files.delete(file);
            return bytes;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static void fill(Group group, JsonNode value) {
        if (group.getType().containsField("list")) {
            value.forEach(element -> set(group.addGroup("list"), "element", element));
        } else if (group.getType().containsField("key_value")) {
            value.forEachEntry((key, entry) -> set(group.addGroup("key_value").append("key", key), "value", entry));
        } else {
            value.forEachEntry((name, member) -> set(group, name, member));
        }
    }

    private static void set(Group group, String name, JsonNode value) {
        Type type = group.getType().getType(name);
        if (value.isNull()) {
            return;
        }
        if (!type.isPrimitive()) {
            fill(group.addGroup(name), value);
            return;
        }
        switch (type.asPrimitiveType().getPrimitiveTypeName()) {
            case INT32 -> group.add(name, value.asInt());
            case INT64 -> group.add(name, value.asLong());
            case BOOLEAN -> group.add(name, value.asBoolean());
            default -> group.add(name, value.asText());
        }
    }
}
