package io.pqax.collect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.advice.AdviceSettings;
import io.pqax.advice.Advisor;
import io.pqax.format.FootprintReader;
import io.pqax.format.fields.IssueFields;
import io.pqax.fuzz.Scratch;
import io.pqax.storage.LocalStore;
import io.pqax.table.internal.parquet.ParquetFuzz;
import java.io.IOException;

/**
 * What the parsers accept, however absurd, ends in a valid footprint and its advice. An input is a commit, a zero byte
 * and the footer of {@code a.parquet}, whose size the commit may give as {@code $SIZE}.
 */
public final class CollectionFuzz {
    private CollectionFuzz() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        String[] parts = new String(input, ISO_8859_1).split("\0", 2);
        byte[] file = ParquetFuzz.fileWith(parts[parts.length - 1].getBytes(ISO_8859_1));
        try (Scratch scratch = Scratch.create()) {
            LocalStore table = new LocalStore(scratch.folder().resolve("table"));
            table.put("a.parquet", file);
            table.put(
                    "_delta_log/%020d.json".formatted(0),
                    parts[0].replace("$SIZE", String.valueOf(file.length)).getBytes(ISO_8859_1));

            TestRun.Result result = new TestRun(scratch.folder(), new Source.Folder(table.path(""))).collect();

            assertThat(result.values(IssueFields.SCHEMA, IssueFields.CODE)).doesNotContain("TableNotRead");
            try (FootprintReader footprint =
                    FootprintReader.open(scratch.folder().resolve("footprint.pqax"))) {
                Advisor.advise(footprint, AdviceSettings.DEFAULT).json().toText();
            }
        }
    }
}
