package io.pqax.table.internal.delta;

import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.stream.Collectors;

/** Actions as JSON, with single quotes for double ones. A backtick is a quote inside a string. */
final class TestLog {
    static final long NOW = Instant.parse("2026-10-05T08:00:00.500Z").toEpochMilli();
    static final long OLD = daysAgo(60);
    static final String PROTOCOL = "{'protocol':{'minReaderVersion':1,'minWriterVersion':2}}";
    static final String METADATA = metadata("", "", field("id"));

    /** The protocol's own example of a vector in a file, and that file. */
    static final String VECTOR_LOCATOR = "ab^-aqEH.-t@S}K{vb[*k^";

    static final String VECTOR_FILE = "ab/deletion_vector_d2c639aa-8816-431a-aaf6-d3fe2512ff61.bin";

    private TestLog() {}

    static long daysAgo(int days) {
        return NOW - Duration.ofDays(days).toMillis();
    }

    static String json(String quoted) {
        return quoted.replace('\'', '"').replace("`", "\\\"");
    }

    static String features(String readerFeatures) {
        return "{'protocol':{'minReaderVersion':3,'minWriterVersion':7,'readerFeatures':[%1$s],'writerFeatures':[%1$s]}}"
                .formatted(readerFeatures);
    }

    static String field(String name) {
        return field(name, "`long`", "");
    }

    static String field(String name, String type, String metadata) {
        return "{`name`:`%s`,`type`:%s,`nullable`:true,`metadata`:{%s}}".formatted(name, type, metadata);
    }

    static String struct(String... fields) {
        return "{`type`:`struct`,`fields`:[" + String.join(",", fields) + "]}";
    }

    static String metadata(String partitionColumns, String properties, String... fields) {
        return "{'metaData':{'id':'t','schemaString':'%s','partitionColumns':[%s],'configuration':{%s}}}"
                .formatted(struct(fields), partitionColumns, properties);
    }

    /** A file of 100 bytes; {@code members} add to it or override. */
    static String add(String path, String... members) {
        return "{'add':{'path':'%s','size':100,'modificationTime':%d%s}}".formatted(path, OLD, more(members));
    }

    static String remove(String path, String... members) {
        return "{'remove':{'path':'%s'%s}}".formatted(path, more(members));
    }

    static String removedAt(long time) {
        return "'deletionTimestamp':" + time;
    }

    static String rows(long count) {
        return "'stats':'{`numRecords`:" + count + "}'";
    }

    static String vector(String storage, String locator, int offset, long cardinality) {
        return "'deletionVector':{'storageType':'%s','pathOrInlineDv':'%s','offset':%d,'sizeInBytes':34,'cardinality':%d}"
                .formatted(storage, locator, offset, cardinality);
    }

    static String inlineVector(int cardinality) {
        return vector("i", "rows" + cardinality, 0, cardinality);
    }

    private static String more(String... members) {
        return Arrays.stream(members)
                .filter(member -> !member.isEmpty())
                .map(member -> "," + member)
                .collect(Collectors.joining());
    }
}
