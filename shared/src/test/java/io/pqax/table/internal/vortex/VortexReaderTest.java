package io.pqax.table.internal.vortex;

import static io.pqax.format.Unknown.UNKNOWN;
import static io.pqax.table.internal.vortex.VortexFixtures.load;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pqax.format.fields.labels.IssueCode;
import io.pqax.table.internal.ParseCache;
import io.pqax.table.internal.parquet.ColumnType;
import io.pqax.table.internal.parquet.FooterColumn;
import io.pqax.table.internal.parquet.FooterException;
import io.pqax.table.internal.parquet.MemoryCache;
import io.pqax.table.internal.parquet.MemoryFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class VortexReaderTest {
    private static final byte[] TYPES = load("types");

    private static VortexFooter read(byte[] bytes) {
        MemoryFile file = new MemoryFile(bytes);
        return new VortexReader(file, ParseCache.OFF).read(file.entry());
    }

    private static List<String> columnsOf(VortexFooter footer) {
        return footer.columns().stream()
                .map(column -> column.name() + " " + column.type().text())
                .toList();
    }

    @Test
    void typesHaveSparksNames() {
        assertThat(columnsOf(read(TYPES)))
                .containsExactly(
                        "tiny byte",
                        "unsigned decimal(20,0)",
                        "real double",
                        "money decimal(18,2)",
                        "text string",
                        "flag boolean",
                        "day date",
                        "instant timestamp",
                        "local timestamp_ntz",
                        "pair array<integer>",
                        "records array<struct<a:long>>",
                        "lookup map<string,long>",
                        "nothing void");
    }

    @Test
    void incompressibleColumnHoldsItsBytesAndTheSizesNearlyFillTheFile() {
        byte[] file = load("noise");
        VortexFooter footer = read(file);

        assertThat(footer.columns()).extracting(FooterColumn::isNullable).containsExactly(false, true);
        assertThat(footer.columnSizes().get(0)).isBetween(1L, 1000L);
        assertThat(footer.columnSizes().get(1)).isBetween(5000L, 7000L);
        assertThat(footer.dataSize())
                .isEqualTo(footer.columnSizes().get(0) + footer.columnSizes().get(1));
        assertThat(file.length - footer.dataSize() - footer.size())
                .as("magic numbers, trailer and padding")
                .isBetween(12L, 64L);
    }

    @Test
    void rowsOfManyChunksAreExact() {
        assertThat(read(load("ids")).rowCount()).isEqualTo(300_000);
    }

    @Test
    void validityOfNullRowsBelongsToNoColumn() {
        VortexFooter footer = read(load("null-rows"));
        int noise = columnsOf(footer).indexOf("noise binary");

        assertThat(footer.rowCount()).isEqualTo(51);
        assertThat(footer.columnSizes().get(noise)).isBetween(5000L, 7000L);
        assertThat(footer.columnSizes().get(0) + footer.columnSizes().get(1)).isLessThan(footer.dataSize());
    }

    @Test
    void fileOfPlainNumbersHasOneColumn() {
        VortexFooter footer = read(load("numbers"));

        assertThat(columnsOf(footer)).containsExactly("value long");
        assertThat(footer.columnSizes()).containsExactly(footer.dataSize());
    }

    @Test
    void unknownLayoutAboveTheColumnsLeavesOnlyTheirSizesUnknown() {
        String renamed = new String(load("noise"), ISO_8859_1).replace("vortex.struct", "vortex.future");
        VortexFooter footer = read(renamed.getBytes(ISO_8859_1));

        assertThat(footer.rowCount()).isEqualTo(50);
        assertThat(footer.dataSize()).isEqualTo(read(load("noise")).dataSize());
        assertThat(footer.columnSizes()).containsExactly(UNKNOWN, UNKNOWN);
    }

    @Test
    void fileCostsOneRequestAndThenNone() {
        MemoryFile file = new MemoryFile(TYPES);
        MemoryCache cache = new MemoryCache();

        VortexFooter cold = new VortexReader(file, cache).read(file.entry());

        assertThat(new VortexReader(file, cache).read(file.entry())).isEqualTo(cold);
        assertThat(file.requests()).hasSize(1);
    }

    @Test
    void laterVersionIsNotGuessedAt() {
        byte[] file = TYPES.clone();
        file[file.length - 8] = 2;

        assertThatThrownBy(() -> read(file)).hasMessageContaining("version 2");
    }

    @Test
    void layoutsThatShareTheirChildrenAreRefusedBeforeTheyMultiply() {
        // Each of 100 layouts has the next as both its children: a tree of 2^100.
        ByteBuffer bytes = ByteBuffer.allocate(2100).order(ByteOrder.LITTLE_ENDIAN);
        bytes.putInt(16).putShort((short) 12).putShort((short) 8).putInt(0);
        bytes.putShort((short) 0).putShort((short) 4);
        for (int level = 0; level < 100; level++) {
            bytes.putInt(bytes.position() - 4).putInt(4);
            bytes.putInt(level < 99 ? 2 : 0).putInt(8).putInt(4);
        }
        FlatTable layout = FlatTable.root(bytes.rewind());
        FooterColumn root = new FooterColumn("value", ColumnType.VOID, true);

        assertThatThrownBy(() -> new LayoutSizes(layout, layout, root))
                .hasMessageContaining("more than its bytes can hold");
    }

    @Property(tries = 5000, seed = "12")
    void anyMutationGivesAFooterOrAFooterIssue(@ForAll Random random) {
        byte[] file = TYPES.clone();
        for (int change = random.nextInt(8); change >= 0; change--) {
            file[file.length - 1 - random.nextInt(random.nextBoolean() ? 400 : 4000)] = (byte) random.nextInt();
        }
        try {
            VortexFooter footer = read(file);
            assertThat(footer.rowCount()).isNotNegative();
            assertThat(footer.dataSize()).isBetween(0L, (long) file.length);
            assertThat(footer.columnSizes()).hasSameSizeAs(footer.columns());
        } catch (FooterException refused) {
            assertThat(refused.code())
                    .isIn(IssueCode.FOOTER_INVALID, IssueCode.FOOTER_ENCRYPTED, IssueCode.FOOTER_NOT_READ);
        }
    }
}
